"""`--each` on a pipe that pauses, and on more values than memory should hold."""

import csv
import gzip
import json
import os
import random
import signal
import threading
import tracemalloc
from pathlib import Path

import pytest

import test_cli
from context import test_chunks as texts
from file_makers import one_of_each
from linksift._cli import feeding, pipe, running_report
from linksift._context import chunks
from linksift._results.scan import Scanner
from test_cli import posix, start

command = test_cli.command
PAUSE = b""
QUOTED_PRINTABLE = "Hi\nContent-Transfer-Encoding: quoted-printable\n\n"
FILLER = "Some words that are here only to fill the overlap.\n" * 200


@pytest.fixture
def piped(command, monkeypatch, capsysbinary):
    """Run `--each` with a pause after each chunk. Give what was out at each, and the messages."""

    def run(chunks, *words):
        outs, errs = [], []

        def arrivals(_):
            for chunk in chunks:
                yield from (chunk.encode() if isinstance(chunk, str) else chunk, PAUSE)
                out, err = capsysbinary.readouterr()
                outs.append(out.decode())
                errs.append(err.decode())

        with monkeypatch.context() as patch:
            patch.setattr(feeding, "is_pipe", lambda _: True)
            patch.setattr(feeding, "arrivals", arrivals)
            status, out, err = command("--each", *words)
        assert status == 0
        return [*outs, out], "".join(errs) + err

    return run


@pytest.fixture
def following():
    """Start the command on a pipe that stays open. One that hangs is ended, which fails a read."""
    started = []

    def follow(*words, **settings):
        process = start(*words, **settings)
        started.append((process, watchdog := threading.Timer(60, process.kill)))
        watchdog.start()
        return process

    yield follow
    for process, watchdog in started:
        watchdog.cancel()
        with process:
            process.kill()


def send(process, text):
    process.stdin.write(text.encode())
    process.stdin.flush()


@pytest.mark.parametrize(
    ("words", "first", "rows"),
    [
        ("--each", "https://example.com/\n", ["-:1:https://example.com/"]),
        ("--each", "Date: today www.example.com\r\n", ["-:1:www.example.com"]),
        ("all --each", "a@b.de +12025550143\n", ["-:1:a@b.de", "-:1:b.de", "-:1:+12025550143"]),
    ],
)
def test_a_row_comes_while_the_pipe_is_open(following, words, first, rows):
    process = following(*words.split())
    send(process, first)
    assert [process.stdout.readline().decode().strip() for _ in rows] == rows
    send(process, "\nsee https://example.org/b\n")
    assert process.stdout.readline() == b"-:3:https://example.org/b\n"


@posix
def test_a_closed_pipe_ends_it_quietly_while_the_input_is_open(following):
    process = following("--each")
    process.stdout.close()
    send(process, "https://example.com/\n")
    assert (process.wait(), process.stderr.read()) == (0, b"")


@posix
def test_ctrl_c_ends_it_quietly_while_it_waits(following):
    process = following("--each", preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL))
    send(process, "https://example.com/\n")
    assert process.stdout.readline()
    process.send_signal(signal.SIGINT)
    assert (process.wait(), process.stderr.read()) == (130, b"")


def test_a_trickle_that_never_stops_has_pauses():
    reader, writer = os.pipe()
    done = threading.Event()

    def trickle():
        for _ in range(6000):
            if not done.wait(0.005):
                os.write(writer, b"a\n")
        os.close(writer)

    threading.Thread(target=trickle).start()
    with open(reader, "rb") as file:
        chunks = pipe.arrivals(file)
        first = next(filter(None, chunks))
        after = next(chunks, None)
        done.set()
        assert (set(first + b"".join(chunks)), after) == (set(b"a\n"), PAUSE)


def test_a_fast_pipe_gives_what_the_file_gives(command, following):
    rng = random.Random(1)
    data = "".join(make(rng) for make in [texts.prose, texts.table, texts.mail] * 11).encode()
    assert len(data) > chunks.CHUNK
    words = "all", "--each", "-q"
    out = following(*words).communicate(data)[0]
    assert out.decode() == command(*words, stdin=data)[1] != ""


@pytest.mark.parametrize("format", ["lines", "jsonl", "csv", "json", "defanged", "commas"])
def test_each_format_is_written_as_found(piped, command, format):
    lines = ["https://example.com/first\n", "https://example.com/second\n"]
    outs, _ = piped(lines, "-f", format)
    assert ("/first" in outs[0], "/second" in outs[1]) == (True, True)
    assert outs[0].endswith("\n") or format in ("json", "commas")
    assert "".join(outs) == command("--each", "-f", format, stdin="".join(lines))[1]


@pytest.mark.parametrize("codec", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_a_pause_after_every_byte_changes_nothing(piped, codec, line_end):
    text = "It starts here.\nhttps://example.com/é😀/a\n\nsee www.example.org/页"
    data = text.replace("\n", line_end).encode(codec)
    outs, err = piped([data[at : at + 1] for at in range(len(data))])
    assert "".join(outs[:-1]) == "-:2:https://example.com/é😀/a\n"
    assert (outs[-1], "read as" in err) == ("-:4:www.example.org/页\n", False)


@pytest.mark.parametrize(
    "line",
    [
        "GET https://example.com/?token=YQ==\n",
        "INFO: https://example.com/a \n",
        '<a href="https://example.com/a">\n',
        "a < b https://example.com/a\n",
        f"https://example.com/{'a' * 20_000}\n",
    ],
    ids=lambda line: line[:20],
)
@pytest.mark.parametrize("opening", ["Log\n", "<log>\n", FILLER], ids=["log", "xml", "long"])
def test_a_line_that_no_syntax_continues_is_not_held(piped, opening, line):
    outs, _ = piped([opening, *[PAUSE] * 3, line])
    assert (outs[-2].count("https://example.com/"), outs[-1]) == (1, "")


@pytest.mark.parametrize("opening", ["", FILLER], ids=["first", "later"])
@pytest.mark.parametrize(
    ("text", "value"),
    [
        (QUOTED_PRINTABLE + "https://example.com/a=\nb=\nc\n", "/abc"),
        ("." * 52 + " https://example.com/a=\n?b=3Dc\n", "/a?b=c"),
        (
            "Hi\nContent-Type: text/plain; format=flowed; delsp=yes\n\nhttps://example.com/a \nb\n",
            "/ab",
        ),
        ("Hi\nBEGIN:VCARD\nURL:https://example.com/a\n b\n c\nEND:VCARD\n", "/abc"),
        (
            "Hi\nBEGIN:VCARD\nURL:https://example.com/\n" + f" {'a' * 70}\n" * 99 + "N:Bo\n",
            "/" + "a" * 6930,
        ),
        ('Hi <a href="https://example.com/a\nb">\n', "/ab"),
        ("Hi <https://example.com/a\nb>\n", "/ab"),
        ("Hi <https://example.com/a\r\nb>\r\n", "/ab"),
    ],
    ids=["soft", "headerless", "flowed", "folded", "long", "attribute", "angles", "crlf"],
)
def test_a_line_that_goes_on_waits_for_its_rest(piped, opening, text, value):
    outs, _ = piped([opening + "\n", *text.splitlines(keepends=True)], "--repair")
    assert [row.split(":", 2)[2] for row in outs[-2].split()] == [f"https://example.com{value}"]
    assert "".join(outs) == outs[-2]


@pytest.mark.parametrize("flags", [[], ["--repair"]])
def test_a_written_row_is_never_taken_back(piped, flags):
    lines = ["The report is at https://example.com/reports/first-qu\n", "arter/summary\n", "End\n"]
    outs, err = piped(lines, *flags)
    assert (outs, err) == (["-:1:https://example.com/reports/first-qu\n", "", "", ""], "")


def test_a_line_is_read_with_the_lines_before_it(piped):
    lines = ["name,phone\nAna,2025550143\n", "Bo,2025550188\n"]
    assert piped(lines, "phones")[0] == ["-:2:2025550143\n", "-:3:2025550188\n", ""]


@pytest.mark.parametrize("seed", range(3))
def test_pauses_anywhere_give_the_rows_of_the_whole(piped, command, monkeypatch, seed):
    monkeypatch.setattr(chunks, "CHUNK", 3000)
    rng = random.Random(seed)
    makers = [texts.prose, texts.table, texts.late_phones, texts.mail, texts.headerless_mail]
    makers += [texts.cards, texts.long_links]
    data = "\n\n".join(["Start", *(make(rng) for make in rng.sample(makers, 7))]).encode()
    data = data.replace(b"first-qu\n", b"first-qu")  # a pause would leave a wrapped link cut
    cuts = sorted(rng.sample(range(len(data)), 60))
    blocks = [data[a:b] for a, b in zip([0, *cuts], [*cuts, None], strict=True)]
    whole = command("all", "--each", stdin=data)[1].splitlines()
    assert sorted("".join(piped(blocks, "all")[0]).splitlines()) == sorted(whole) != []


def test_the_work_for_a_line_does_not_grow(piped, monkeypatch):
    sizes, scan = [], Scanner.scan
    monkeypatch.setattr(
        Scanner, "scan", lambda *both: sizes.append(len(both[1].context.text)) or scan(*both)
    )
    outs, _ = piped([f"{'word ' * 40}https://example.com/{line}\n" for line in range(300)])
    assert outs[:-1] == [f"-:{line + 1}:https://example.com/{line}\n" for line in range(300)]
    assert max(sizes) < 3 * chunks.OVERLAP


@pytest.mark.parametrize("name", one_of_each())
def test_every_format_may_come_slowly(piped, name):
    data = one_of_each()[name]
    outs, _ = piped([data[:3], data[3:40], data[40:]], "emails")
    assert [row.rpartition(":")[2] for row in "".join(outs).split()][:1] == ["ann@example.com"]


def test_mail_that_stalls_in_its_first_header_is_not_misread_in_silence(piped):
    rest = "MIME-Version: 1.0\nContent-Transfer-Encoding: base64\n\nd3d3LmV4YW1wbGUuY29t\n"
    outs, err = piped(["From: Ana\n", rest])
    assert ("www.example.com" in outs[-1], err) == (True, "")
    assert piped(["From: Ana\n", *[PAUSE] * 3, rest, "\n"])[1].count("read as plain text") == 1


def test_notices_come_once_and_those_of_a_file_too(piped, command):
    lines = ["ana@example,com é\n".encode("cp1252"), b"a@gmial.com 02079460958\n", b"[a](/b)\n"]
    err = piped(lines, "all", "--exclude-domain", "acme")[1]
    unique = command("all", "--exclude-domain", "acme", stdin=b"".join(lines))[2]
    assert sorted(err.splitlines()) == sorted(unique.splitlines())
    assert len(err.splitlines()) == 9


def test_json_lists_every_near_miss(command):
    text = "".join(f"a{number}@example,com\n" for number in range(9)) * 2
    each, unique = (command("all", "-f", "json", *flag, stdin=text)[1] for flag in (["--each"], []))
    assert json.loads(each)["unread"] == json.loads(unique)["unread"] != []


def test_memory_does_not_follow_the_values(command, monkeypatch):
    monkeypatch.setattr(chunks, "CHUNK", 1 << 14)
    monkeypatch.setattr(running_report, "_MOST_COUNTED", 100)
    line = "{0} [a](/{1}) https://u:p@example.com/{1} a{1}@example,com\n".format

    def peak(lines):
        text = "".join(line("word " * 40, f"{number:040}") for number in range(lines))
        Path("a.gz").write_bytes(gzip.compress(text.encode()))
        tracemalloc.start()
        try:
            err = command("--each", "a.gz", "-o", "out.csv", "--jobs", 1)[2]
            return tracemalloc.get_traced_memory()[1], err
        finally:
            tracemalloc.stop()

    peak(9)  # imports
    (small, _), (large, err) = peak(2500), peak(5500)
    assert large < small + 500_000
    assert "at least 100 relative links" in err
    with open("out.csv", encoding="utf-8-sig") as file:
        assert len([*csv.DictReader(file)]) == 5500
