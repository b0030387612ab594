"""A file that is read in part lists what it gave, and fails."""

import bz2
import gzip
import io
import logging
import lzma
import random
import subprocess
import sys
from pathlib import Path

import pypdf
import pytest
from pypdf.generic import ArrayObject, DictionaryObject, NameObject, NumberObject, StreamObject

import linksift
import test_cli
from container_makers import tarred
from file_makers import PNG, aes_pdf, mail, packed, pdf, pdf_link
from tools.project import APP

command = test_cli.command
PARTS = [[f"user{part}{n}@example.com" for n in range(10)] for part in range(4)]
TEXTS = ["".join(f"{address}\n" for address in part).encode() for part in PARTS]
ALL_BUT_THE_SECOND = PARTS[0] + PARTS[2] + PARTS[3]
CODECS = [gzip, bz2, lzma]


def read(data, name=""):
    """The addresses, and the codes of the losses."""
    document = linksift.read_document(data, name)
    found = [match.value for match in linksift.find(document, "email")]
    return found, [loss.code for loss in document.losses]


@pytest.mark.parametrize("codec", CODECS)
def test_the_streams_around_a_damaged_one_are_read(codec):
    streams = [bytearray(codec.compress(text)) for text in TEXTS]
    assert read(b"".join(streams) + bytes(8)) == (b"".join(TEXTS).decode().split(), [])
    streams[1][len(streams[1]) // 2] ^= 255
    assert read(b"".join(streams)) == (ALL_BUT_THE_SECOND, ["partly_damaged"])
    streams[1] = b"\1" * len(streams[1])
    assert read(b"".join(streams)) == (ALL_BUT_THE_SECOND, ["partly_damaged"])


@pytest.mark.parametrize("codec", CODECS)
def test_an_address_that_damage_has_cut_is_not_listed(codec):
    text = b"".join(TEXTS)
    streams = [codec.compress(part) for part in (text[:208], text[208:402], text[402:])]
    found, losses = read(streams[0] + b"\1" * 50 + streams[2])
    assert (found, losses) == (PARTS[0] + PARTS[2][2:] + PARTS[3], ["partly_damaged"])


@pytest.mark.parametrize("separator", ["\n", " "])
def test_a_cut_download_gives_its_whole_addresses(separator):
    rng = random.Random(1)
    addresses = [f"u{rng.getrandbits(60)}@example.com" for _ in range(3000)]
    data = gzip.compress(separator.join(addresses).encode())
    for size in range(len(data) // 2, len(data) // 2 + 12):
        found, losses = read(data[:size])
        assert (found, losses) == (addresses[: len(found)], ["partly_damaged"])
        assert len(found) > 1000


def test_a_tar_header_that_is_zeroed_is_no_end():
    data = tarred({f"{at}.txt": text for at, text in enumerate(TEXTS)})
    assert read(data + data)[1] == []
    assert read(data[:1024] + bytes(512) + data[1536:]) == (ALL_BUT_THE_SECOND, ["partly_damaged"])


def pdf_of_pages(*contents, size=(612, 792)):
    """Each page may draw the picture /P, and use the font /F."""
    writer = pypdf.PdfWriter()
    font = pypdf.PdfReader(io.BytesIO(pdf(""))).pages[0]["/Resources"]["/Font"].clone(writer)
    picture = StreamObject()
    picture.set_data(b"\0")
    picture[NameObject("/Subtype")] = NameObject("/Image")
    pictures = DictionaryObject({NameObject("/P"): writer._add_object(picture)})
    for content in contents:
        page, stream = writer.add_blank_page(*size), StreamObject()
        stream.set_data(content.encode())
        page[NameObject("/Contents")] = writer._add_object(stream)
        page[NameObject("/MediaBox")] = ArrayObject(map(NumberObject, (0, 0, *size)))
        page["/Resources"].update({NameObject("/Font"): font, NameObject("/XObject"): pictures})
    writer.write(data := io.BytesIO())
    return data.getvalue()


def lines(*texts, size=9):
    return f"BT /F {size} Tf 20 500 Td " + "".join(f"({t}) Tj 0 -40 Td " for t in texts) + "ET "


@pytest.mark.parametrize("lost", ["page", "contents", "inside the contents"])
def test_a_pdf_that_lost_a_sector(lost):
    data = pdf_of_pages(*(" " * 600 + lines(*part) + " " * 600 for part in PARTS))
    assert read(data)[1] == []
    pdf = pypdf.PdfReader(io.BytesIO(data))
    page = pdf.pages[1]
    reference = page.indirect_reference if lost == "page" else page.raw_get("/Contents")
    start = pdf.xref[0][reference.idnum]
    end = data.index(b"endobj", start) + len(b"endobj")
    if lost == "inside the contents":
        start, end = start + 100, end - 100
    damaged = data[:start] + bytes(end - start) + data[end:]
    assert read(damaged) == (ALL_BUT_THE_SECOND, ["partly_damaged"])


@pytest.mark.parametrize("level", [logging.WARNING, logging.ERROR])
def test_a_damaged_stream_is_noticed_whatever_the_program_logs(caplog, level):
    caplog.set_level(level, "pypdf")
    data = pdf("(ann@example.com) Tj", pdf_link("mailto:bo@example.com"))
    assert read(data)[1] == []
    start = data.index(b"stream\n") + 9
    assert read(data[:start] + b"\xff" * 9 + data[start + 9 :])[1] == ["partly_damaged"]


SCAN = "q 612 0 0 792 0 0 cm /P Do Q "
LOGO = "q 80 0 0 80 20 700 cm /P Do Q "


@pytest.mark.parametrize(
    ("content", "is_scan"),
    [
        (SCAN, True),
        (SCAN + lines("Scanned on 2024-03-01 by copier@example.com"), True),
        (SCAN + lines("RECEIVED", size=36), True),
        ("q 612 0 0 792 0 0 cm BI /W 1 /H 1 /CS /G /BPC 8 ID x EI Q " + lines("Page 1"), True),
        (SCAN + "3 Tr " + lines("Recognised text"), False),
        (SCAN + lines("Annual report", size=36), False),
        (SCAN + lines(*PARTS[1]), False),
        (LOGO + lines("One line"), False),
        (LOGO, False),
        ("", False),
    ],
)
def test_a_scan_is_lost_content_and_a_picture_is_not(content, is_scan):
    found, losses = read(pdf_of_pages(lines(*PARTS[0]), content))
    assert (found[:10], losses) == (PARTS[0], ["scanned_pages"] * is_scan)


@pytest.mark.parametrize(
    "line",
    [
        "From 10:00 to 11:00 we meet",
        "From Monday 3 June 2024, 10:00:00",
        "From bo@example.com",
    ],
)
def test_a_body_line_starts_no_message(line):
    separator = "From ann@example.com Mon Jan  1 10:00:00 2024\n"
    message = f"From: ann@example.com\n\nHi\n\n{line}\nContact: cy@example.com\nBye\n\n"
    document = linksift.read_document((separator + message).encode() * 2, "a.mbox")
    assert document.text.count(f"{line}\nContact: cy@example.com\nBye\n") == 2
    assert [mark.data.name for mark in document.marks if mark.role == "place"] == [1, 2]


BAD = b"PK\3\4cut"


@pytest.mark.parametrize("in_folder", [False, True])
@pytest.mark.parametrize(
    ("name", "data", "status"),
    [
        ("a.zip", packed({"a.txt": "ann@example.com", "b.docx": BAD}), 1),
        ("a.zip", packed({"a.txt": "ann@example.com", "b.csv": bytes(99)}), 1),
        ("a.eml", mail(attachments=[("b.docx", BAD)]), 1),
        ("a.pdf", pdf_of_pages(lines("ann@example.com"), SCAN), 1),
        ("a.zip", packed({"a.txt": "ann@example.com", "b.png": PNG, "c.bin": bytes(99)}), 0),
        ("a.eml", mail(attachments=[("b.png", PNG)]), 0),
        ("a.docx", b"It is ann@example.com", 0),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_lost_content_fails_the_command_even_when_quiet(command, name, data, status, in_folder):
    Path("in").mkdir()
    Path("in", name).write_bytes(data)
    ended, out, err = command("emails", "-q", "in" if in_folder else f"in/{name}")
    assert (ended, out, name in err) == (status, "ann@example.com\n", bool(status))


def test_reading_changes_nothing_in_the_modules_of_the_importing_program(tmp_path):
    (tmp_path / "a.pdf").write_bytes(aes_pdf(pdf("(ann@example.com) Tj"), "AES-128"))
    program = f"""
import logging, sys, pypdf, olefile, chardet
sys.path.insert(0, {str(APP)!r})

def state():
    owners = [m for name, m in sys.modules.items() if name.startswith(("pypdf", "olefile"))]
    owners += [each for m in owners for each in vars(m).values() if isinstance(each, type)]
    values = {{(each, name): id(value) for each in owners for name, value in vars(each).items()}}
    return set(values.items()), logging.getLogger("pypdf").handlers[:]

before, handlers = state()
import linksift
print(linksift.read_document(open("a.pdf", "rb").read()).text)
assert not before - state()[0], before - state()[0]
assert state()[1] == handlers
"""
    ran = subprocess.run([sys.executable, "-c", program], cwd=tmp_path, capture_output=True)
    assert (ran.stdout.strip(), ran.stderr) == (b"ann@example.com", b"")
