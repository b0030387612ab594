"""PDF: each page's text, then the links, comments and form values laid over it."""

import re
import unicodedata
from collections.abc import Iterator
from io import BytesIO
from typing import Any

from pypdf import PageObject, PdfReader, apply_configuration
from pypdf.errors import LimitReachedError

from linksift._document import LOST, MAX_TEXT, Document, Link, Place, Role
from linksift._read.compose import joined, marked
from linksift._read.formats.pdf_actions import action_targets
from linksift._read.formats.pdf_damage import Damage
from linksift._read.formats.pdf_drawing import drawing_of
from linksift._read.formats.pdf_encryption import UnlockedPdf
from linksift._read.formats.pdf_links import LinkWords
from linksift._read.formats.pdf_objects import as_text, entry
from linksift._read.formats.pdf_scans import is_scan
from linksift._read.formats.pdf_text import printed_text
from linksift._read.formats.pdf_underscores import with_underscores
from linksift._read.known_links import KnownLink, with_links
from linksift._read.reading import MAX_FILE, Parts, Reading, TooLarge, Unreadable
from linksift._read.targets import address_key, spelled_out, written

_LIGATURE = re.compile("[\ufb00-\ufb06]")
_TILDE = re.compile("/[\u02dc\u223c]")  # TeX prints an accent or a mathematical sign for it
_MOST_BREAKS = 40  # in one printed link
# pypdf's own are lower, and a refusal must name the true limit.
_LIMITS = {
    "zlib_maximum_output_length": MAX_TEXT,
    "lzw_maximum_output_length": MAX_TEXT,
    "array_based_stream_maximum_output_length": MAX_TEXT,
    "maximum_declared_stream_length": MAX_FILE,
}


def read_pdf(data: bytes, reading: Reading) -> Document:
    damage = Damage()
    try:
        with damage.listening(), apply_configuration(None, **_LIMITS):
            pdf = UnlockedPdf(data)
            document, scans = _read_all(pdf, reading, damage)
            damage.check_objects(pdf, data)
            damage.check_streams(pdf)
    except LimitReachedError as error:
        raise TooLarge from error
    if not document.text.strip():
        raise Unreadable("damaged" if damage.is_found else "pdf_without_text")
    if scans:
        reading.warn("scanned_pages", scans=scans, pages=len(pdf.pages))
    if damage.is_found:
        reading.warn("partly_damaged")
    return document


def _read_all(pdf: PdfReader, reading: Reading, damage: Damage) -> tuple[Document, int]:
    """The text, and how many pages look like scans."""
    for page in pdf.pages:  # unpacking is quick and parsing is slow, so measure first
        with damage.contained():
            if (stream := page.get_contents()) is not None:
                content = stream.get_data()
                reading.count_unpacked(len(content))
                damage.check_content(content)
    parts, scans, base = [], 0, ""
    with damage.contained():
        base = as_text(entry(entry(pdf.root_object, "/URI"), "/Base"))
    for number, page in enumerate(pdf.pages, 1):
        with damage.contained():
            drawing = drawing_of(page)
            fragments = with_underscores(drawing)
            text = _as_typed(printed_text(fragments))
            damage.is_found |= drawing.is_damaged
            scans += is_scan(page, drawing, text)
            read = _page(page, text, LinkWords(fragments), base, reading)
            parts.append(marked(read, Role.PLACE, Place("page", number)))
    with damage.contained():
        parts += _attachments(pdf, reading)
    return joined(parts, "\n"), scans


def _attachments(pdf: PdfReader, reading: Reading) -> Iterator[Document]:
    """Those of the document, and those that are pinned to a page. One file may be both."""
    files = [(file.name, file.pdf_object) for file in pdf.attachment_list]
    for annotation in (each for page in pdf.pages for each in _annotations(page)):
        if entry(annotation, "/Subtype") == "/FileAttachment":
            file = entry(annotation, "/FS")
            files.append((as_text(entry(file, "/UF") or entry(file, "/F")), file))
    seen = set()
    for name, file in files:
        versions = entry(file, "/EF")  # a file that is only named has none
        stream = entry(versions, "/UF" if entry(versions, "/F") is None else "/F")
        if stream is not None and id(stream) not in seen:
            seen.add(id(stream))
            name = name or "(?)"
            yield reading.attached(name, _attachment(stream, name, reading))


def _attachment(stream: Any, name: str, reading: Reading) -> Parts:
    try:
        data = stream.get_data()
    except LimitReachedError as error:
        raise TooLarge from error
    reading.count_overall(len(data))
    stream.decoded_self = None  # or pypdf would hold every attachment at once
    yield from reading.inner_parts(BytesIO(data), name)


def _page(
    page: PageObject, text: str, page_words: LinkWords, base: str, reading: Reading
) -> Document:
    """Its printed text, with what is laid over that."""
    targets: dict[str, list[Any]] = {}  # with a rectangle for each line that its first link covers
    remarks, previous = [], None
    for annotation in _annotations(page):
        for target in action_targets(annotation, base):
            if target not in targets or target == previous:
                targets.setdefault(previous := target, []).append(entry(annotation, "/Rect"))
        if entry(annotation, "/Subtype") != "/Link":
            value = entry(annotation, "/V") or entry(entry(annotation, "/Parent"), "/V")
            remarks += [as_text(entry(annotation, "/Contents")), as_text(value)]
    text = _join_wrapped(text, {address_key(target) for target in targets})
    printed = with_links(_plain_lines(text), [KnownLink(target) for target in targets])
    shown = {mark.data.target for mark in printed.marks} | spelled_out(text)
    hidden = [target for target in targets if not shown & {target, address_key(target)}]
    reading.hidden_links += len(hidden)
    links = (written(Link(each, _words(page_words, targets[each]), hidden=True)) for each in hidden)
    parts = [printed, *links, *(Document(_plain_lines(remark)) for remark in remarks)]
    document = joined((part for part in parts if part.text), "\n")
    reading.count_written(len(document.text))
    return document


def _words(page: LinkWords, rectangles: list[Any]) -> str:
    lines = dict.fromkeys(filter(None, map(page.under, rectangles)))
    return _as_typed(_plain_lines(" ".join(lines)))


def _as_typed(text: str) -> str:
    text = _TILDE.sub("/~", text)
    return _LIGATURE.sub(lambda found: unicodedata.normalize("NFKC", found[0]), text)


def _plain_lines(text: str) -> str:
    return re.sub(r"\r\n?", "\n", text).replace("\0", LOST)


def _annotations(page: PageObject) -> Iterator[Any]:
    found = entry(page, "/Annots")
    return (each.get_object() for each in (found if isinstance(found, list) else ()))


def _join_wrapped(text: str, keys: set[str]) -> str:
    """Close the breaks in a printed address where a link on the page shows what is whole."""
    if not keys:
        return text
    parts = re.split(r"(\s+)", text)  # words at even places
    longest = 3 * max(map(len, keys)) + 16
    start = 0
    while start < len(parts):
        joined, last = parts[start], start
        if "@" in joined or "/" in joined or joined.startswith(("www", "http")):
            for end in range(start + 2, min(len(parts), start + 2 * _MOST_BREAKS), 2):
                joined += parts[end]
                if len(joined) > longest:
                    break
                if parts[end].strip(".,;:!?") and address_key(joined) in keys:
                    last = end
        for gap in range(start + 1, last, 2):
            parts[gap] = ""
        start = last + 2
    return "".join(parts)
