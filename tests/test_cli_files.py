"""The command's folders, wildcards and output file."""

import csv
import io
import os
import signal
import stat
import subprocess
import sys
import time
from contextlib import redirect_stdout
from email.message import EmailMessage
from pathlib import Path

import pytest

import test_cli
from file_makers import PNG
from linksift._cli.feeding import Files
from linksift._cli.terminal import Terminal
from linksift._kinds import Options
from test_cli import posix, start

command = test_cli.command
LINK = "https://example.com/\n"


def write(files):
    for name, content in files.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_bytes(content.encode() if isinstance(content, str) else content)


def places(out):
    rows = csv.DictReader(io.StringIO(out))
    return [(row["value"], Path(row["file"]).as_posix(), row["line"]) for row in rows]


def refusing(monkeypatch, function, name):
    """Permissions do not stop root, so the refusal is staged."""
    real = getattr(os, function)

    def refuse(path, *others):
        if os.path.basename(path).startswith(name):
            raise PermissionError(13, "Permission denied")
        return real(path, *others)

    monkeypatch.setattr(os, function, refuse)


def test_a_folder_is_read_in_order_and_each_file_under_its_path(command):
    names = ["in/.notes", "in/B.txt", "in/a/deep/z.txt", "in/a/y.txt", "in/a b.txt", "in/a.txt"]
    write({name: f"\n{number}@example.com" for number, name in reversed([*enumerate(names)])})
    status, out, err = command("emails", "in", "-f", "csv")
    assert places(out) == [(f"{at}@example.com", name, "2") for at, name in enumerate(names)]
    assert (status, err) == (0, "")


def test_ignored_files_and_version_control_are_passed_over_in_silence(command):
    ignored = [".git/config", "b/.svn/entries", ".DS_Store", "Thumbs.db", "b/._a.txt", "~$a.docx"]
    write({"in/a.txt": LINK} | {f"in/{name}": "https://example.org/" for name in ignored})
    assert command("in") == (0, LINK, "")
    assert command("in/.git") == (0, "https://example.org/\n", "")


@posix
def test_links_loops_and_pipes_in_a_folder_are_not_followed(command):
    write({"in/a.txt": LINK, "out/private.txt": "https://example.org/"})
    links = {
        "dir": "../out",
        "file": "../out/private.txt",
        "loop": ".",
        "same": "a.txt",
        "me": "me",
    }
    for name, target in links.items():
        Path("in", name).symlink_to(target)
    os.mkfifo("in/pipe")
    Path("named").symlink_to("in")
    status, out, err = command("named", "-f", "csv")
    assert (status, [row[:2] for row in csv.reader(out.splitlines()[1:])]) == (
        0,
        [[LINK[:-1], "1"]],
    )
    assert err == "linksift: named/dir: a link out of the folder, not followed (and 1 more)\n"


def test_files_with_no_text_are_one_line_and_no_error(command):
    mail = EmailMessage()
    mail["From"] = "ana@example.com"
    mail.set_content(LINK)
    for name in ("a.png", "b.png"):
        mail.add_attachment(PNG, maintype="image", subtype="png", filename=name)
    write({f"in/photos/{number}.png": PNG for number in range(30)} | {"in/a.eml": bytes(mail)})
    summary = "linksift: {}: pictures and other files with no text were left out: {}\n".format
    assert command("in") == (0, LINK, summary("in", 32))
    assert command("in/photos") == (0, "", summary("in/photos", 30))


def test_a_bad_file_or_subfolder_costs_only_itself(command, monkeypatch):
    write({"in/a.docx": b"PK\3\4cut", "in/locked/b.txt": "www.example.org", "in/z.txt": LINK})
    refusing(monkeypatch, "scandir", "locked")
    status, out, err = command("in", "-q")
    assert (status, out) == (1, LINK)
    assert err.replace(os.sep, "/").splitlines() == [
        "linksift: in/a.docx: the file is damaged or incomplete",
        "linksift: in/locked: Permission denied",
    ]
    assert command("in/locked") == (1, "", "linksift: in/locked: Permission denied\n")


def test_a_folder_with_nothing_to_read_says_so(command):
    write({"bad/a.docx": b"PK\3\4cut", "empty/.DS_Store": ""})
    assert command("empty") == (0, "", "linksift: empty: the folder has no files to read\n")
    refusal = "linksift: bad: no file in the folder could be read\n"
    status, out, err = command("bad", "-q", "-f", "json")
    assert (status, out, err.endswith(refusal)) == (1, "", True)
    assert command("dedupe", "bad") == (1, "", "linksift: bad: a folder: name the files in it\n")


def test_the_output_in_a_folder_is_not_read(command):
    write({"in/a.txt": LINK})
    assert command("in", "-o", "in/list.txt") == (0, "", "")
    assert Path("in/list.txt").read_text() == LINK

    write({"in/list.txt": "https://example.org/old\n"})
    with open("in/list.txt", "ab") as appended:
        start("in", stdout=appended).communicate()
    assert Path("in/list.txt").read_text() == "https://example.org/old\n" + LINK


@pytest.mark.parametrize(
    "words",
    [
        "a.txt --not-in in/deep/b.txt",
        "a.txt --also-in in/deep/b.txt",
        "a.txt --not-in in",
        "a.txt --not-in in/*/?.txt",
        "in",
        "in/deep/..",
        ".",
    ],
)
def test_the_output_overwrites_nothing_that_would_be_read(command, words):
    write({"a.txt": LINK, "in/deep/b.txt": "kept"})
    status, _, err = command(*words.split(), "-o", "in/deep/b.txt")
    assert (status, "would overwrite an input" in err) == (2, True)
    assert Path("in/deep/b.txt").read_text() == "kept"


@posix
def test_nor_through_a_link_or_standard_input(command):
    write({"in/a.txt": "kept", "in/.git/list.txt": "old"})
    os.symlink("in/a.txt", "link.txt")
    assert command("in", "-o", "link.txt")[0] == 2
    with open("in/a.txt") as given:
        assert start("-o", "in/a.txt", stdin=given).wait() == 2
    assert Path("in/a.txt").read_text() == "kept"
    assert command("in", "-o", "in/.git/list.txt")[0] == 0  # which is never read


@pytest.mark.parametrize("words", [["urls"], ["contacts"], ["--each"], ["dedupe"]])
def test_a_closed_standard_output_is_an_error(command, words):
    with redirect_stdout(None):
        status, _, err = command(*words, "-q")
    assert (status, err) == (1, "linksift: cannot write to standard output: it is closed\n")


@posix
@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP"])
def test_a_signal_leaves_no_draft(command, name):
    write({"list.txt": "old"})
    number = getattr(signal, name)
    inherited = signal.signal(number, signal.SIG_DFL)  # under nohup it would be ignored
    running = start("--each", "-o", "list.txt")
    signal.signal(number, inherited)
    with running:
        running.stdin.write(LINK.encode())
        running.stdin.flush()
        while len(os.listdir()) == 1:
            assert running.poll() is None
            time.sleep(0.01)
        running.send_signal(number)
        assert running.wait() == -number
    assert (os.listdir(), Path("list.txt").read_text()) == (["list.txt"], "old")


def test_a_list_that_is_written_during_the_walk_is_not_read(command):
    write({"in/a.txt": LINK, "in/z/b.txt": LINK})
    terminal, found = Terminal(), []
    tables = Files(["in"], [Options("url", {})], None, terminal).tables()
    lines = (found.extend(matches.values) or LINK.encode() * 1000 for (matches,) in tables)
    terminal.write(lines, "in/z/list.txt")
    assert len(found) == 2


def test_what_is_written_shows_before_more_is_read(command):
    write({"a.txt": LINK, "b.txt": LINK})
    with open("shown", "w") as shown, redirect_stdout(shown):
        terminal = Terminal()
        steps = Files(["a.txt", "b.txt"], [], None, terminal).tables()
        terminal.write(b"%d;" % os.path.getsize("shown") for _ in steps)
    assert Path("shown").read_text() == "0;2;"


def test_wildcards_that_no_shell_expanded(command):
    write({f"{name}.txt": f"{name[0]}@example.com\n" for name in ("b", "a", "c[1]")})
    assert command("emails", "?.txt")[1].split() == ["a@example.com", "b@example.com"]
    assert command("dedupe", "c[1].*")[1] == "c@example.com\n"
    assert command("*.pdf") == (1, "", "linksift: *.pdf: no file matches\n")
    assert "would overwrite an input" in command("*.txt", "-o", "a.txt")[2]


@posix
def test_a_name_with_a_star_in_it_is_that_file(command):
    write({"*.txt": LINK, "a.txt": "https://example.org/"})
    assert command("*.txt") == (0, LINK, "")


@pytest.mark.parametrize("name", ["list.xls", "list.ODS", "list.docx", "list.pdf", "list.csv.gz"])
def test_an_ending_of_a_format_that_is_not_written(command, name):
    status, _, err = command("-o", name)
    assert (status, os.listdir()) == (2, [])
    assert "files are not written; end the name in .csv" in err
    assert command("-o", name, "-f", "lines", stdin=LINK)[0] == 0
    assert Path(name).read_text() == LINK


@pytest.mark.parametrize("name", ["list", "list.txt", "list.log", "example.com"])
def test_any_other_ending_gets_lines(command, name):
    assert command("-o", name, stdin=LINK)[0] == 0
    assert Path(name).read_text() == LINK


@pytest.mark.parametrize("old", [{}, {"list.txt": "old"}])
@pytest.mark.parametrize("stop", [KeyboardInterrupt(), OSError(28, "No space left on device")])
def test_a_write_that_is_cut_short_leaves_the_folder_as_it_was(command, monkeypatch, old, stop):
    def cut_short(*_, **__):
        yield LINK.encode() * 10_000
        raise stop

    write(old)
    monkeypatch.setattr("linksift._cli.extracting.export_lines", cut_short)
    assert command("-o", "list.txt")[0] == (1 if isinstance(stop, OSError) else 130)
    assert {path.name: path.read_text() for path in Path().iterdir()} == old


@posix
def test_the_output_keeps_its_permissions_and_its_link(command):
    write({"lists/real.txt": "old", "usual": ""})
    os.chmod("lists/real.txt", 0o640)
    Path("link.txt").symlink_to("lists/real.txt")
    for name in ("link.txt", "new.txt"):
        assert command("-o", name, stdin=LINK)[0] == 0
    assert Path("link.txt").is_symlink()
    assert Path("lists/real.txt").read_text() == LINK
    assert stat.S_IMODE(os.stat("link.txt").st_mode) == 0o640
    assert os.stat("new.txt").st_mode == os.stat("usual").st_mode


def test_a_read_only_output_stays(command, monkeypatch):
    write({"list.txt": "old"})
    monkeypatch.setattr(os, "access", lambda path, _: not path.endswith("list.txt"))
    assert command("-q", "-o", "list.txt")[::2] == (
        1,
        "linksift: cannot write to list.txt: Permission denied\n",
    )
    assert Path("list.txt").read_text() == "old"


def test_an_output_that_cannot_be_renamed_over_is_still_written(command, monkeypatch):
    write({"list.txt": "old"})
    refusing(monkeypatch, "replace", "")
    assert command("-o", "list.txt", stdin=LINK)[0] == 0
    assert {path.name: path.read_text() for path in Path().iterdir()} == {"list.txt": LINK}


@posix
def test_streams_are_written_and_never_replaced(command):
    assert start("-o", "/dev/stdout").communicate(LINK.encode()) == (LINK.encode(), b"")
    with open("redirected", "w+b") as file:
        start("-o", "/dev/stdout", stdout=file).communicate(LINK.encode())
        file.seek(0)
        assert file.read() == LINK.encode()
    os.mkfifo("pipe")
    with open(os.open("pipe", os.O_RDONLY | os.O_NONBLOCK), "rb") as pipe:
        assert command("-o", "pipe", stdin=LINK)[0] == 0
        assert pipe.read() == LINK.encode()


@posix
@pytest.mark.parametrize("module", ["argparse", "linksift._document", "linksift._results.tally"])
def test_ctrl_c_during_the_imports_is_quiet(module):
    program = f"""
import runpy, signal, sys
signal.signal(signal.SIGINT, signal.default_int_handler)
interrupt = lambda: signal.raise_signal(signal.SIGINT)
sys.addaudithook(lambda event, about: event == "import" and about[0] == {module!r} and interrupt())
runpy.run_module("linksift", run_name="__main__")
"""
    done = subprocess.run([sys.executable, "-c", program], input=b"", capture_output=True)
    assert (done.returncode, done.stderr) == (128 + signal.SIGINT, b"")
