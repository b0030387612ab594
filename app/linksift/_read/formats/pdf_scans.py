"""PDF: tell a scanned page, whose words are in a picture, from a page that has pictures."""

from pypdf import PageObject

from linksift._read.formats.pdf_drawing import Drawing
from linksift._read.formats.pdf_objects import as_number, entry

# Of the page's area.
_LARGER_THAN_A_LOGO = 0.25
_MOST_OF_A_PAGE = 0.7
_LONGEST_STAMP = 200  # characters
_MOST_STAMPED_LINES = 3
_SMALLEST_TITLE = 0.03  # of the page's shorter side: 18 points on A4


def is_scan(page: PageObject, drawing: Drawing, text: str) -> bool:
    """A scanner or an office may have stamped a line on it, such as a date or a file number."""
    if not drawing.picture_area or drawing.has_invisible_text:  # which is what OCR adds
        return False
    box = entry(page, "/CropBox") or entry(page, "/MediaBox")
    left, bottom, right, top = map(as_number, box) if len(box or ()) == 4 else (0, 0, 612, 792)
    width, height = abs(right - left), abs(top - bottom)
    covered = drawing.picture_area / (width * height or 1)
    if not (lines := text.strip().splitlines()):
        return covered >= _LARGER_THAN_A_LOGO
    if covered < _MOST_OF_A_PAGE or len(text) > _LONGEST_STAMP or len(lines) > _MOST_STAMPED_LINES:
        return False
    # A cover or a slide has a title on its picture. A large stamp is in capitals, on paper.
    is_large = max(each.height for each in drawing.fragments) > _SMALLEST_TITLE * min(width, height)
    return not is_large or (text.isupper() and height > width)
