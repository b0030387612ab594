"""Several processes give what one gives, and all of them end with the run."""

import gzip
import os
import random
import signal
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import pytest

import linksift
import test_cli
from context import test_chunks as texts
from file_makers import PNG, one_of_each
from linksift._cli import scanning, sharing, workers
from linksift._context import chunks
from linksift._export import FORMATS
from test_cli import posix, start

command = test_cli.command
linux = pytest.mark.skipif(sys.platform != "linux", reason="finds the workers in /proc")
LINE = b"secret https://example.com/a ana@example.com +1 202-555-0143 203.0.113.7\n"
CODE = "if (a < b) show('<a href=\"/in/code\">x</a> [y](z.md) https://example.com/s.js');\n" * 900
MARKUP = (
    f'<link rel="canonical" href="https://example.com/blog/"><script>{CODE}</script>\n'
    f'<a href="one.html">One</a><!-- {CODE} --><a href="https://example.org/two">Two</a>\n\n'
    f"```js\n{CODE}```\n\n[Three](three.md) [Four](https://example.org/4)\n"
    " github.com/org/tool s3://bucket/key 10.0.0.1\n"
)


def mixed_text():
    rng = random.Random(1)
    makers = [texts.prose, texts.table, texts.late_phones, texts.mail, texts.cards]
    return "\n\n".join([*(make(rng) for make in [*makers, texts.headerless_mail]), MARKUP])


@pytest.fixture
def shared(monkeypatch):
    """Chunks and batches are short. It lists what the workers gave."""
    monkeypatch.setattr(chunks, "CHUNK", 9000)
    monkeypatch.setattr(sharing, "_BATCH_SIZE", 20_000)
    given, results = [], sharing._results

    def watched(*batch):
        for item, result in results(*batch):
            given.extend([result] if result else [])
            yield item, result

    monkeypatch.setattr(sharing, "_results", watched)
    return given


def both_ways(command, *words, **settings):
    one = command(*words, "--jobs", 1, **settings)
    assert command(*words, "--jobs", 2, **settings) == one
    return one


@pytest.mark.parametrize(
    "words",
    [
        *("urls --no-assets", "emails -f csv", "domains", "phones --region US -f csv", "ips"),
        *(
            f"all -f {name}"
            for name, format in FORMATS.items()
            if not (format.page_only or format.contacts_only or name == "xlsx")
        ),
        "all --each",
        "all --each -q -f json",
        "all --each -f csv --repair",
        "all --each --contains Four --fail-if-found",
        "all --top-hosts 3 --no-decode",
    ],
)
def test_the_chunks_of_a_stream(command, shared, words):
    assert both_ways(command, *words.split(), stdin=mixed_text())[1]
    assert len(shared) > 20


def test_a_workbook(command, shared):
    for jobs in "12":
        command("all", "-j", jobs, "-o", f"{jobs}.xlsx", stdin=mixed_text())
    assert shared and Path("1.xlsx").read_bytes() == Path("2.xlsx").read_bytes()


@pytest.mark.parametrize(
    "flags", ["all --each -q -f csv", "-q --no-assets", "-q --base https://example.com/", "urls"]
)
def test_what_is_open_reaches_a_worker(command, shared, monkeypatch, flags):
    words = flags.split()
    in_chunks = command(*words, "-j", 2, stdin=mixed_text())
    monkeypatch.setattr(chunks, "CHUNK", 1 << 24)
    assert command(*words, "-j", 1, stdin=mixed_text()) == in_chunks


def test_a_stated_address_holds_for_later_chunks(command, shared):
    _, out, _ = both_ways(command, "--base", "https://example.com/", stdin=MARKUP)
    assert "https://example.com/blog/three.md" in out


def test_a_failure_comes_after_the_chunks_before_it(command, shared):
    Path("cut.gz").write_bytes(gzip.compress(LINE * 20_000 + b"caf\xe9\n" + LINE * 9000)[:-40])
    status, out, err = both_ways(command, "--each", "cut.gz")
    assert shared and status == 1 and out and "damaged" in err


@posix
@pytest.mark.parametrize(
    "words",
    [
        "all -f json in missing.txt empty in/a.png - in/bad.pdf",
        "all --each -f csv in",
        "all --base https://example.com/ -f csv in",
        "emails in --not-in in/sub",
        "compare in in/sub",
    ],
)
def test_files_and_their_messages(command, shared, monkeypatch, words):
    monkeypatch.setattr(chunks, "CHUNK", 1 << 18)  # as a worker cuts them
    for folder in "in/sub", "empty":
        os.makedirs(folder)
    files = {f"in/{name}": data for name, data in one_of_each().items()}
    files |= {"in/a.png": PNG, "in/bad.pdf": b"%PDF-1.4 cut", "in/sub/old.txt": b"caf\xe9 " + LINE}
    files |= {
        "in/page.html": MARKUP.encode() * 2,
        "in/log.gz": gzip.compress(b"x y\n" * 99_000 + LINE),
    }
    for name, data in files.items():
        Path(name).write_bytes(data)
    os.symlink("..", "in/out")
    status, out, err = both_ways(command, *words.split())
    assert len(shared) > 10 and status == 1 and out and "bad.pdf" in err


@linux
def test_a_name_that_means_another_file_in_a_worker(tmp_path):
    (tmp_path / "a.txt").write_bytes(LINE)
    with open(tmp_path / "a.txt") as file:
        running = start("-j", "2", "/dev/stdin", os.devnull, stdin=file)
    assert running.communicate() == (b"https://example.com/a\n", b"")


def test_a_file_that_unpacks_to_much_is_left_to_the_caller(tmp_path):
    (path := tmp_path / "log.gz").write_bytes(gzip.compress(LINE * 9000))
    how = scanning.Scanning([], scanning.BaseOf.SITE, None, ())
    assert how.file_task(scanning.Input(str(path), scanning.Source())).run() is None


def test_a_short_run_and_the_library_start_no_process(command, monkeypatch):
    monkeypatch.setattr(sharing, "process_time", lambda: 0)
    monkeypatch.setattr(workers, "Workers", None)
    assert command(stdin=LINE * 9000)[:2] == (0, "https://example.com/a\n")
    monkeypatch.setattr(subprocess, "Popen", None)
    assert len(linksift.extract(LINE.decode() * 9000)) == 1


def test_a_long_run_goes_on_in_workers_and_reads_a_bounded_way_ahead(monkeypatch):
    monkeypatch.setattr(sharing, "_ALONE_FOR", -1)
    monkeypatch.setattr(sharing, "_cores", lambda: 2)
    numbers, sharer = iter(range(10**12)), sharing.Sharing(None, os.getpid)
    results = sharer.in_order(numbers, lambda _: sharing.Task(os.getpid, sharing._BATCH_SIZE))
    try:
        number, process = next(pair for pair in results if pair[1])
    finally:
        sharer.close()
    assert process != os.getpid() and next(numbers) - number == 5


def test_where_no_process_can_start(command, shared, monkeypatch):
    monkeypatch.setattr(sys, "executable", os.path.abspath("no-python"))
    monkeypatch.setattr(sharing, "_ALONE_FOR", -1)
    assert command(stdin=LINE * 9000) == (0, "https://example.com/a\n", "")
    status, out, err = command("-j", 2)
    assert (status, out) == (1, "") and "--jobs 1" in err


@posix
def test_a_live_pipe_writes_as_it_goes():
    with start("--each", "-j", "2") as running:
        running.stdin.write(LINE)
        running.stdin.flush()
        assert running.stdout.readline() == b"-:1:https://example.com/a\n"


def processes_of(group):
    found = []
    for path in Path("/proc").glob("[0-9]*/stat"):
        with suppress(OSError):
            state, _, its_group = path.read_text().rpartition(")")[2].split()[:3]
            found += [int(path.parent.name)] * (int(its_group) == group and state != "Z")
    return found


@pytest.fixture
def busy(tmp_path):
    """A run with its workers at work, which cannot finish until its output is read."""
    (tmp_path / "log.txt").write_bytes(LINE * 100_000)
    with start("--each", "-j", "2", tmp_path / "log.txt", start_new_session=True) as running:
        running.stdout.readline()
        assert len(processes_of(running.pid)) == 3
        yield running
    deadline = time.monotonic() + 60
    while processes_of(running.pid):
        assert time.monotonic() < deadline
        time.sleep(0.01)


@linux
@pytest.mark.parametrize("send", [os.killpg, os.kill])
def test_ctrl_c(busy, send):
    send(busy.pid, signal.SIGINT)
    assert (busy.communicate()[1], busy.returncode) == (b"", 130)


@linux
def test_a_closed_pipe(busy):
    busy.stdout.close()
    assert (busy.stderr.read(), busy.wait()) == (b"", 0)


@linux
def test_a_killed_parent_leaves_no_worker(busy):
    busy.kill()
    assert busy.communicate()[1] == b""


@linux
def test_a_dead_worker_is_an_error(busy):
    os.kill(max(set(processes_of(busy.pid)) - {busy.pid}), signal.SIGKILL)
    message = b"linksift: a worker process failed, so the list is not complete: try --jobs 1\n"
    assert (busy.communicate()[1], busy.returncode) == (message, 1)
