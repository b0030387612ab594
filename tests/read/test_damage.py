"""A damaged file gives text or ReadError, and nothing else."""

import bz2
import gzip
import io
import lzma
import random
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

import linksift
from container_makers import mbox, tarred
from file_makers import mail, one_of_each, packed
from file_text import text_of_file
from linksift import ReadError
from linksift._read import read_parts
from linksift._read.paste import read_rich_paste

INNER = {name: one_of_each()[name] for name in ("a.txt", "a.eml", "a.vcf", "a.gz")}
CALENDAR = (
    b'BEGIN:VCALENDAR\nATTENDEE;CN="Lee, Ann";EMAIL=ann@example.com:mailto:r@example.net\n'
    b"DESCRIPTION:a.example\nX-ALT-DESC;FMTTYPE=text/html:<a href='http://a.example'>a</a>\n"
)
FILES = one_of_each() | {
    "a.zip": packed(INNER | {"é.tar": tarred(INNER)}),
    "a.tar": tarred(INNER | {"long/" * 30 + "é.txt": b"a"}).rstrip(b"\0") + bytes(2048),
    "a.tgz": gzip.compress(tarred(INNER), mtime=0),
    "a.tar.bz2": bz2.compress(tarred(INNER)),
    "a.tar.xz": lzma.compress(tarred(INNER)),
    "a.mbx": mbox(INNER["a.eml"], mail(attachments=INNER.items()), separator=b"From \n"),
    "a.ics": CALENDAR,
}


def damaged(data, chance):
    data = bytearray(data)
    for _ in range(chance.randint(1, 4)):
        at, size = chance.randrange(len(data) + 1), chance.choice([1, 1, 3, 20, 500])
        other = chance.randrange(len(data) + 1)
        new = [b"", chance.randbytes(size), data[other : other + size], b"9" * size]
        data[at : at + chance.choice([0, size])] = chance.choice(new)
    return bytes(data)


def with_damaged_part(data, chance):
    """Damage to the package itself seldom gets past its checksums."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    name = chance.choice(list(parts))
    return packed({**parts, name: damaged(parts[name], chance)})


def streamed(data, name):
    return "".join(part.text for part in read_parts(io.BytesIO(data), name))


def outcome(read):
    try:
        return read()
    except ReadError as error:
        assert str(error).startswith("a."), error
        return None


@pytest.mark.parametrize("name", FILES)
def test_damaged_files(name):
    assert "ann@example.com" in text_of_file(FILES[name], name)
    chance = random.Random(name)
    for number in range(200):
        damage = with_damaged_part if number % 2 and FILES[name][:2] == b"PK" else damaged
        data = damage(FILES[name], chance)
        whole = outcome(lambda data=data: text_of_file(data, name))
        assert outcome(lambda data=data: streamed(data, name)) == whole


def test_any_html_can_be_pasted():
    chance = random.Random(1)
    tokens = ["<a href=https://a.example/>", "<a href='mailto:a@b'>", "</a>", "<table>", "</table>"]
    tokens += ["<tr>", "<td>", "</td>", "<p>", "<pre>", "<!--", "<![", "<", ">", '"', "=", "&#"]
    tokens += ["a", " ", "\n", "\ud800", "\xad", "…", "<img alt=a@b>", "<br>"]
    for _ in range(3000):
        html, plain = (
            "".join(chance.choices(tokens, k=count)) for count in (14, chance.randrange(6))
        )
        paste = read_rich_paste(html, plain)
        assert all(link.target in paste.text for link in paste.links if link.hidden)
        # The browser's own text is all there, in order.
        rest = iter(paste.text)
        assert not plain.strip() or all(character in rest for character in plain)


@pytest.mark.parametrize("data", [FILES["a.pdf"], mail(attachments=[("a.pdf", FILES["a.pdf"])])])
def test_a_missing_package_is_not_taken_for_damage(data, monkeypatch):
    monkeypatch.delitem(sys.modules, "linksift._read.formats.pdf", raising=False)
    monkeypatch.setitem(sys.modules, "pypdf", None)
    with pytest.raises(ModuleNotFoundError):
        text_of_file(data)


def test_plain_text_loads_no_heavy_reader():
    script = (
        "import sys; before = set(sys.modules)\n"
        "import linksift._export, linksift._read; linksift._read.read_document(b'text')\n"
        "heavy = {'email', 'zipfile', 'xml', 'html', 'pypdf', 'striprtf', 'idna', 'chardet'}\n"
        "print(heavy & set(sys.modules) - before)"
    )
    home = Path(linksift.__file__).parents[1]
    assert subprocess.check_output([sys.executable, "-c", script], cwd=home).strip() == b"set()"
