import bz2
import gzip
import io
import lzma
import stat
import struct
import sys
import tarfile
import zipfile
import zlib
from collections import defaultdict

import pytest

from container_makers import mbox, tarred
from file_makers import PNG, mail, one_of_each, packed
from file_text import text_of_file
from linksift import ReadError, read_document
from linksift._context.chunks import chunks
from linksift._document import Role
from linksift._read import MAX_DEPTH, read_parts
from linksift._read.compose import joined
from marked import values

PACKERS = {
    "a.zip": packed,
    "a.tar": tarred,
    "a.tgz": lambda files: gzip.compress(tarred(files, format=tarfile.GNU_FORMAT)),
    "a.tar.bz2": lambda files: bz2.compress(tarred(files)),
    "a.tar.xz": lambda files: lzma.compress(tarred(files)),
}
ANN, BOB = b"ann@example.com", b"bob@example.org"
BOTH = ["ann@example.com", "bob@example.org"]


@pytest.fixture(params=["a.zip", "a.tar"])
def read(request):
    """Pack some files and read them. The archive is called "a"."""
    return lambda files: read_document(PACKERS[request.param](files), "a")


def places(document):
    """The text of each place, by its name."""
    texts = defaultdict(str)
    for start, end, role, place in document.marks:
        if role is Role.PLACE:
            texts[place.name] += document.text[start:end]
    return texts


@pytest.mark.parametrize("name", PACKERS)
def test_each_inner_file_is_read_as_it_is_alone_and_named(name):
    files = {f"földer/{inner}": data for inner, data in one_of_each().items()}
    data = PACKERS[name](files)
    document = read_document(data, name)
    assert (document.format, document.warnings) == ("zip" if name == "a.zip" else "tar", ())
    assert [places(document)[path] for path in files] == list(
        map(text_of_file, files.values(), files)
    )
    assert joined(read_parts(io.BytesIO(data), name))[:2] == document[:2]


def test_outer_places_come_first():
    inner = tarred({"./Inbox": mbox(mail(attachments=[("b.txt", BOB)]))})
    document = read_document(packed({"x/in.tar": inner}))
    at = document.text.index("bob")
    assert [mark.data for mark in document.marks if mark.start <= at < mark.end] == [
        ("file", "x/in.tar"),
        ("file", "Inbox"),
        ("message", 1),
        ("file", "b.txt"),
    ]


@pytest.mark.parametrize(
    ("first", "second", "found"),
    [
        (b"https://example.com/a", b"b", ["https://example.com/a"]),
        (b"BEGIN:VCARD\nURL:https://example.com/a", b" b", ["https://example.com/a"]),
        (
            b"Log\nContent-Transfer-Encoding: quoted-printable\n\nhttps://example.com/?a=3D",
            b"https://example.org/=41",
            ["https://example.com/?a=", "https://example.org/=41"],
        ),
    ],
)
def test_inner_files_do_not_run_together(read, first, second, found):
    assert values(read({"1.txt": first, "2.txt": second})) == found


def test_a_header_does_not_apply_to_the_next_file(read):
    phones, orders = b"name,phone\nAnn,2025550143\nBob,2025550144\n", b"Cy,2025550145\n"
    assert len(values(read({"a.csv": phones + orders}), "phone")) == 3
    files = {"a.csv": phones, "b.csv": orders}
    for document in (read(files), read_document(mail(attachments=files.items()))):
        assert values(document, "phone") == ["2025550143", "2025550144"]


def test_a_long_inner_file_is_cut_alike_whole_and_streamed():
    rows = b"name,phone\n" + b"Ann,2025550143\n" * 40_000
    data = packed({"a.csv": rows, "b.zip": packed({"a.csv": rows, "b.txt": BOB})})
    whole = list(chunks([read_document(data)]))
    assert whole == list(chunks(read_parts(io.BytesIO(data), "")))
    assert sum(chunk.next_start is None for chunk in whole) == 3


def test_ignored_files_are_passed_over_and_files_without_text_are_counted(read):
    ignored = ["__MACOSX/x/._a.txt", "x/.DS_Store", "._a.txt", "x/Thumbs.db", "desktop.ini"]
    files = {"a.txt": ANN, "empty.txt": b""} | dict.fromkeys(ignored, b"\0\5\x16\7" + BOB)
    assert (read(files).text.strip(), read(files).warnings) == ("ann@example.com", ())
    files |= {"1.png": PNG}
    assert read(files).warnings == ("a > 1.png: an image, not text",)
    files |= {"2.mp3": b"ID3\3\0", "3.eml": mail(attachments=[("4.png", PNG)])}
    assert read(files).warnings == ("a: pictures and other files with no text were left out: 3",)


def test_a_bad_inner_file_costs_only_itself(read):
    document = read({"a.txt": ANN, "x/bad.docx": b"PK\3\4 cut", "b.txt": BOB})
    assert values(document, "email") == BOTH
    assert document.warnings == ("a > x/bad.docx: the file is damaged or incomplete",)


@pytest.mark.parametrize(
    ("files", "error"),
    [
        ({"a.txt": b""}, "a: it holds no file or message with any text"),
        ({"1.png": PNG, "2.png": PNG}, "a: pictures and other files with no text were left out: 2"),
        ({"1.png": PNG, "b.7z": b"7z\xbc\xaf"}, "a > b.7z: an archive of an unsupported type"),
    ],
)
def test_an_archive_that_gives_no_text_is_an_error(read, files, error):
    with pytest.raises(ReadError, match=f"^{error}"):
        read(files)


def test_depth_counts_through_every_archive():
    data = ANN
    for depth in range(MAX_DEPTH):
        data = (packed, tarred)[depth % 2]({"in": data})
    assert text_of_file(data).strip() == "ann@example.com"
    document = read_document(packed({"in": data, "b.txt": BOB}))
    assert values(document, "email") == ["bob@example.org"]
    assert "nested too deeply: the limit is 8" in document.warnings[0]


def test_links_are_not_followed_and_nothing_is_written(tmp_path, monkeypatch):
    (tmp_path / "outside.txt").write_bytes(BOB)
    monkeypatch.chdir(tmp_path)
    links = {"soft": (tarfile.SYMTYPE, "outside.txt"), "hard": (tarfile.LNKTYPE, "../a.txt")}
    buffer = io.BytesIO(packed({"../a.txt": ANN}))
    with zipfile.ZipFile(buffer, "a") as archive:
        link = zipfile.ZipInfo("soft")
        link.external_attr = stat.S_IFLNK << 16
        archive.writestr(link, "outside.txt")
    for data in (tarred({"../a.txt": ANN, **links}), buffer.getvalue()):
        assert text_of_file(data).strip() == "ann@example.com"
    assert [path.name for path in tmp_path.iterdir()] == ["outside.txt"]


def with_flags(data, flags):
    """The ZIP file, with other flags on its first member."""
    at = data.index(b"PK\1\2") + 8
    return data[:at] + struct.pack("<H", flags) + data[at + 2 :]


def test_members_that_cannot_be_unpacked_are_named():
    buffer = io.BytesIO(packed({"secret.txt": BOB, "a.txt": ANN, "changed.txt": b"1234"}, 0))
    with zipfile.ZipFile(buffer, "a") as archive:
        archive.writestr("odd.txt", BOB, zipfile.ZIP_BZIP2)
    document = read_document(with_flags(buffer.getvalue(), 1).replace(b"1234", b"4321"), "a")
    assert document.text.strip() == "ann@example.com"
    assert document.warnings == (
        "a > secret.txt: the file is encrypted: save a copy without the password",
        "a > changed.txt: the file is damaged or incomplete",
        "a > odd.txt: packed by a method that is not supported: unpack it first",
    )


def with_raw_name(name, extra=b""):
    member = zipfile.ZipInfo("?" * len(name))
    member.extra = extra
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        archive.writestr(member, ANN)
    return buffer.getvalue().replace(b"?" * len(name), name)


@pytest.mark.parametrize(
    ("name", "codec"),
    [
        ("Verträge/Grüße.txt", "cp850"),
        ("résumé.txt", "cp437"),
        ("Søren.txt", "utf-8"),
        ("Договор.txt", "cp866"),
        ("顧客リスト表.txt", "cp932"),
        ("客户名单.txt", "gbk"),
    ],
)
def test_names_in_an_old_zip(name, codec):
    data = with_raw_name(name.replace("/", "\\").encode(codec))
    assert list(places(read_document(data))) == [name]


def test_a_unicode_name_beside_an_old_one_wins():
    field = struct.pack("<BI", 1, zlib.crc32(b"Pawe_.txt")) + "Paweł.txt".encode()
    data = with_raw_name(b"Pawe_.txt", struct.pack("<HH", 0x7075, len(field)) + field)
    assert list(places(read_document(data))) == ["Paweł.txt"]


def test_names_in_an_old_tar():
    data = tarred({"Grüße.txt": ANN}, format=tarfile.USTAR_FORMAT, encoding="latin-1")
    assert list(places(read_document(data))) == ["Grüße.txt"]


THREE = tarred({"a.txt": ANN, "c.txt": b"cy@example.net", "b.txt": BOB})


@pytest.mark.parametrize("size", [1024, 1100, 1540])
def test_a_tar_that_is_cut_short_keeps_its_whole_files_and_says_so(size):
    document = read_document(THREE[:size], "a")
    assert document.text.strip() == "ann@example.com"
    assert document.warnings[-1].startswith("a: parts of the file are damaged")


def test_a_damaged_header_in_a_tar_costs_only_its_file():
    document = read_document(THREE.replace(b"c.txt", b"x.txt"), "a")
    assert values(document, "email") == BOTH
    assert [warning.code for warning in document.warnings] == ["partly_damaged"]


def test_tars_that_were_joined_are_all_read():
    document = read_document(tarred({"a.txt": ANN}) + tarred({"b.txt": BOB}))
    assert (values(document, "email"), document.warnings) == (BOTH, ())


def test_a_wrong_checksum_at_the_end_of_a_tgz_is_reported():
    data = gzip.compress(tarred({"a.txt": ANN + b"\n" * 100_000}))
    assert read_document(data[:-8] + bytes(8)).warnings[0].code == "partly_damaged"


@pytest.mark.parametrize("kind", [tarfile.REGTYPE, tarfile.XHDTYPE, tarfile.GNUTYPE_LONGNAME])
@pytest.mark.parametrize("size", [1 << 60, -1024])
def test_a_false_size_in_a_tar_is_damage(kind, size):
    member = tarfile.TarInfo("b.txt")
    member.type, member.size = kind, size
    document = read_document(THREE[:1024] + member.tobuf(tarfile.GNU_FORMAT) + PNG * 100)
    assert document.text.strip() == "ann@example.com"
    assert document.warnings[-1].code == "partly_damaged"


def test_a_python_without_xz_says_what_to_do(monkeypatch):
    data = lzma.compress(ANN)
    assert text_of_file(data) == "ann@example.com"
    monkeypatch.setitem(sys.modules, "lzma", None)
    with pytest.raises(ReadError, match="unpack it first"):
        text_of_file(data)
