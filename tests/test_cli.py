import csv
import gzip
import io
import json
import os
import runpy
import signal
import subprocess
import sys
import tracemalloc
from pathlib import Path

import openpyxl
import pytest

import linksift
from file_makers import PNG, one_of_each, xlsx
from linksift._cli import main
from linksift._kinds import OPTIONS
from shared_data import SHARED, needs_shared

TEXT = """https://b.example.com/1 https://a.example.org/ www.example.net
https://a.example.org/ https://b.example.com/2?utm_source=x https://ann:pw@example.com/
jörg@example.com, +1 202-555-0143
"""
URLS = [
    "https://b.example.com/1",
    "https://a.example.org/",
    "www.example.net",
    "https://b.example.com/2?utm_source=x",
    "https://ann:pw@example.com/",
]
posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals and terminals")


@pytest.fixture
def command(tmp_path, monkeypatch, capsysbinary):
    """Run the command in an empty folder, and return its status, output and messages."""
    monkeypatch.chdir(tmp_path)

    def run(*words, stdin=TEXT):
        data = stdin.encode() if isinstance(stdin, str) else stdin
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data)))
        try:
            status = main(list(map(str, words)))
        except SystemExit as stop:
            status = stop.code
        out, err = capsysbinary.readouterr()
        return status, out.decode(), err.decode()

    return run


def start(*words, env=(), **pipes):
    home = str(Path(linksift.__file__).parents[1])
    streams = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE) | pipes
    environment = {**os.environ, "PYTHONPATH": home, **dict(env)}
    return subprocess.Popen([sys.executable, "-m", "linksift", *words], env=environment, **streams)


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("", [0, 1, 2, 3, 4]),
        ("urls -", [0, 1, 2, 3, 4]),
        ("--no-www urls", [0, 1, 3, 4]),
        ("--contains B.EX --contains /2", [3]),
        ("--excludes /1 --excludes www", [1, 3, 4]),
        ("--domain example.org --domain example.net", [1, 2]),
        ("--exclude-domain example.com", [1, 2]),
        ("--flagged only", [4]),
        ("--flagged hide --sort az", [1, 0, 3, 2]),
        ("--sort count", [1, 0, 2, 3, 4]),
        ("--group", [0, 3, 1, 2, 4]),
    ],
)
def test_choosing_and_ordering(command, words, expected):
    assert command("-q", *words.split()) == (0, "".join(URLS[at] + "\n" for at in expected), "")


def test_nothing_found_is_success(command):
    assert command(stdin="no links") == (0, "", "")
    assert command("-f", "commas", stdin="") == (0, "", "")


def test_every_option_has_a_flag(command):
    help = command("--help")[1]
    assert [o.name for o in OPTIONS if "--" + o.name.replace("_", "-") not in help] == []


def test_all_gives_each_kind_its_own_options(command):
    out = command("all", "--e164", "--registrable", "--strip-tracking", "-f", "json")[1]
    items = {(item["kind"], item["value"]): item for item in json.loads(out)["items"]}
    assert items["url", "https://b.example.com/2"]["original"] == URLS[3]
    assert items["email", "jörg@example.com"]["line"] == 3
    assert items["domain", "example.org"]["count"] == 2
    assert ("phone", "+12025550143") in items


def test_only_a_csv_file_has_a_byte_order_mark(command):
    out = command("emails", "--format", "csv")[1]
    assert next(csv.DictReader(io.StringIO(out)))["value"] == "jörg@example.com"
    assert command("emails", "-o", "out.CSV") == (0, "", "")
    assert Path("out.CSV").read_bytes() == out.encode("utf-8-sig")


def test_a_workbook(command):
    assert command("phones", "-o", "out.xlsx")[0] == 0
    assert openpyxl.load_workbook("out.xlsx").active["A2"].value == "+1 202-555-0143"


def test_top_hosts(command):
    assert command("--top-hosts", 2)[1] == "2\tb.example.com\n2\ta.example.org\n"
    assert command("--top-hosts", 1, "-f", "csv")[1] == "host,count\r\nb.example.com,2\r\n"
    hosts = json.loads(command("all", "--top-hosts", 9, "-f", "json")[1])["hosts"]
    assert {"host": "example.com", "count": 2} in hosts


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("email", "did you mean 'linksift emails'"),
        ("emails --no-www", "--www is for urls, not for emails"),
        ("phones --region XX", "unknown region"),
        ("phones --domain example.com", "no domain"),
        ("--encoding klingon", "unknown encoding"),
        ("--form json", "unrecognized"),
        ("--top-hosts 0", "above 0"),
        ("--top-hosts 1 -f commas", "two columns"),
        ("-o missing/out.txt", "no such folder"),
        ("a.txt -o ./a.txt", "overwrite an input"),
    ],
)
def test_wrong_use(command, words, message):
    Path("a.txt").write_text("text")
    status, out, err = command(*words.split())
    assert (status, out) == (2, "")
    assert message in err


def test_a_bad_file_does_not_stop_the_others(command):
    Path("a.png").write_bytes(PNG)
    Path("-b.txt").write_text("\nann@example.com")
    status, out, err = command("emails", "-f", "csv", "a.png", "gone\x1b.txt", "--", "-b.txt")
    assert (status, out.splitlines()[1:]) == (1, ["ann@example.com,1,'-b.txt,2,,email,,,,,,"])
    assert err.splitlines() == [
        "linksift: a.png: an image, not text",
        "linksift: gone\\u001b.txt: No such file or directory",
    ]


def test_unreadable_input_gives_no_empty_list(command):
    Path("old.json").write_text("kept")
    assert command("-f", "json", stdin=PNG)[:2] == (1, "")
    assert command("-o", "old.json", stdin=PNG)[0] == 1
    assert Path("old.json").read_text() == "kept"


def test_a_cut_log_gives_only_whole_values(command):
    links = [f"https://example.com/{number}/end" for number in range(40_000)]
    status, out, err = command("all", stdin=gzip.compress("\n".join(links).encode())[:-999])
    *listed, domain = out.split()
    assert (status, listed, domain) == (1, links[: len(listed)], "example.com")
    assert "parts of the file are damaged" in err


def test_notices(command):
    data = "иван@example.com".encode("cp1251")
    assert "--encoding" in command("emails", stdin=data)[2]
    assert command("emails", "--encoding", "cp1251", stdin=data)[1] == "иван@example.com\n"
    assert (
        "line 2: could not read ana@example,com" in command("emails", stdin="\nana@example,com")[2]
    )
    assert "--region" in command("phones", stdin="It is 02079460958")[2]
    assert "--region" not in command("phones", stdin="It is 020 7946 0958")[2]
    for each in [], ["--each"]:
        assert "--region GB" in command("phones", "--e164", *each, stdin="It is 020 7946 0958")[2]
    assert "1 to check" in command()[2]


@pytest.mark.parametrize("name", one_of_each())
def test_every_format(command, name):
    assert command("emails", stdin=one_of_each()[name])[:2] == (0, "ann@example.com\n")


@pytest.mark.parametrize("title", ["", "Contacts in March\n\n"])
@pytest.mark.parametrize("separator", [",", ";", "\t"])
@pytest.mark.parametrize(
    ("codec", "line_end"), [("utf-8", "\n"), ("utf-16", "\r\n"), ("cp1252", "\r")]
)
def test_a_table_gives_the_same_however_it_is_saved(command, title, separator, codec, line_end):
    rows = "Site|Phone|Mail|State\nhttps://example.com/é|2025550143|jörg@example.org|new\n"
    data = (title + rows).replace("|", separator).replace("\n", line_end).encode(codec)
    assert command("all", stdin=data)[1].split() == [
        "https://example.com/é",
        "jörg@example.org",
        "example.com",
        "example.org",
        "2025550143",
    ]


def test_a_phone_column_is_known_in_rows_with_empty_ends(command):
    cell = '<c t="str"><v>{}</v></c>'.format
    rows = [["Order", "Phone", "Remark"], ["2025550100", "2025550143"]]
    data = xlsx("".join(f"<row>{''.join(map(cell, row))}</row>" for row in rows))
    assert command("phones", stdin=data)[1] == "2025550143\n"


@needs_shared
def test_the_shared_files(command, tmp_path):
    runpy.run_path(str(SHARED / "inputs" / "files.py"))["write"](tmp_path)
    files = json.loads((tmp_path / "expected.json").read_text(encoding="utf-8"))
    assert files
    for name, expected in files.items():
        for kind in ("url", "email"):
            status, out, err = command(f"{kind}s", name)
            if "error" in expected:
                assert (status, out) == (1, ""), name
                assert name in err
                assert expected["error"] in err
            else:
                assert (status, out.splitlines()) == (0, expected[kind]), name


def test_memory_does_not_follow_the_size_of_a_log(command):
    block = ("a line of a log " * 60 + "https://example.com/\n") * 1000
    Path("big.gz").write_bytes(gzip.compress(block.encode()) * 60)
    tracemalloc.start()
    try:
        out = command("big.gz", "-f", "csv", "--jobs", 1)[1]
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert "https://example.com/,60000," in out
    assert peak < len(block) * 30


def test_companion_tools(command):
    assert command("dedupe", "--trim", "--count", stdin="a\r\n a\nb")[1] == "2\ta\n1\tb\n"
    source = '<html xmlns="é">\n'
    assert (
        command("decode-entities", stdin=command("encode-entities", stdin=source)[1])[1] == source
    )
    status, out, err = command("parse-url", "-f", "json", stdin="www.example.com:81\nhttp://\n")
    assert (status, json.loads(out)["urls"][0]["port"]) == (1, 81)
    assert err == "linksift: http://: the host is missing\n"
    assert "\x1b" not in command("parse-url", "http://a.example/?a=%1b")[1]


def test_any_locale():
    ascii_only = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    process = start("emails", "--contains", "ö", env=ascii_only)
    assert process.communicate(TEXT.encode()) == ("jörg@example.com\n".encode(), b"")


@posix
def test_a_closed_pipe_is_quiet():
    process = start()
    process.stdout.close()
    assert process.communicate(TEXT.encode())[1] == b""
    assert process.returncode == 0


@posix
def test_ctrl_c_is_quiet():
    process = start(preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL))
    process.stdin.write(b"more than a pipe holds\n" * 100_000)  # so the command is reading
    process.stdin.flush()
    process.send_signal(signal.SIGINT)
    assert process.communicate() == (b"", b"")
    assert process.returncode == 130


@posix
def test_a_terminal_shows_progress_and_counts(tmp_path):
    (tmp_path / "a.log").write_text("see https://example.com/ now\n" * 40_000)
    screen, terminal = os.openpty()
    start(str(tmp_path / "a.log"), stderr=terminal).communicate()
    os.set_blocking(screen, False)  # fail, never hang, if the counts are missing
    shown = ""
    while "removed" not in shown:
        shown += os.read(screen, 9999).decode()
    os.close(screen)
    os.close(terminal)
    assert "%, 1 found" in shown
    assert "urls: 1 found, 39,999 repeats removed" in shown


def test_a_domain_filter_takes_an_address_and_names_what_it_cannot_read(command):
    text = "ana@example.com bo@example.com"
    status, out, err = command("emails", "--exclude-domain", "ana@example.com;acme", stdin=text)
    assert (status, out.split()) == (0, ["bo@example.com"])
    assert "acme is not a domain, a link or an email address" in err


def test_suggestions_are_offered_and_repair_keeps_the_original(command):
    text = "ana@gmial.com bo@example,com"
    _, out, err = command("emails", stdin=text)
    assert out.split() == ["ana@gmial.com"]
    assert "2 with a suggestion; --repair takes them" in err
    rows = csv.DictReader(io.StringIO(command("emails", "--repair", "-f", "csv", stdin=text)[1]))
    assert [(row["value"], row["notes"], row["original"]) for row in rows] == [
        ("ana@gmail.com", "repaired", "ana@gmial.com"),
        ("bo@example.com", "repaired", "bo@example,com"),
    ]


@pytest.mark.parametrize("more", [(), ("--each",)])
def test_links_with_no_scheme_get_a_hint(command, more):
    text = "See github.com/org/tool, gitlab.com/a/b and example.com.\n"
    hint = "linksift: 2 with no scheme, such as github.com/org/tool; --bare lists them\n"
    assert command(*more, stdin=text) == (0, "", hint)
    assert command("--bare", *more, stdin=text)[2] == command("domains", stdin=text)[2] == ""


@pytest.mark.parametrize(
    "words", [["all"], ["all", "--each"], ["all", "-f", "defanged"], ["contacts"]]
)
@pytest.mark.parametrize("at", ["%40", "@"])
def test_the_recipient_in_a_safe_link_is_not_listed(command, words, at):
    text = (
        "https://nam02.safelinks.protection.outlook.com/?url=https%3A%2F%2Fexample.com%2Fa"
        f"&data=05%7C02%7Cann.lima{at}corp.org%7Cabc&sdata=x&reserved=0\nBo Lund <bo@example.net>\n"
    )
    status, out, err = command(*words, stdin=text)
    assert status == 0 and "example" in out
    assert "lima" not in out + err and "corp" not in out + err


@pytest.mark.parametrize("more", [(), ("--each",)])
def test_the_summary_says_how_defanged_results_are_made_live(command, more):
    text = "It fetched hxxps://example[.]com/a and hxxp://example[.]org/b today.\n"
    said = "linksift: 2 defanged, and listed that way; --repair makes them live\n"
    assert command(*more, stdin=text)[2] == said
    assert "defanged" not in command("--repair", *more, stdin=text)[2]
