"""What ZIP and tar share: which of their files are read, and how these are kept apart."""

from collections.abc import Iterator

from linksift._document import Document, Place
from linksift._read.ignored_files import is_ignored_file
from linksift._read.reading import Parts, Reading

_LEAST_SIZE = 1 << 14  # archives in archives can multiply empty files, and each takes time
# With one line end, a file that ends in "=" would run on as quoted-printable does.
_GAP = Document("\n\n")


def read_member(path: str, parts: Parts, reading: Reading) -> Iterator[Document]:
    if reading.depth > 1:
        reading.count_overall(_LEAST_SIZE)
    if any(map(is_ignored_file, path.split("/"))):
        return
    has_text = False
    for part in reading.separately(Place("file", path.removeprefix("./")), parts):
        has_text |= bool(part.text)
        yield part
    if has_text:
        yield _GAP
