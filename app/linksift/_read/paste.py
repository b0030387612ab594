"""Read the clipboard's two versions of one piece of rich text."""

from linksift._kinds import ReadError
from linksift._read.reading import MAX_TEXT, Document, Reading, TooLarge, Unreadable


def read_rich_paste(html: str, plain: str) -> Document:
    """The text to put in the box: the plain version, unless the HTML hides links.

    >>> read_rich_paste('See <a href="https://example.com/">our shop</a>', "See our shop").text
    'See our shop https://example.com/'
    """
    from linksift._read.builder import TextBuilder
    from linksift._read.html_text import write_html
    from linksift._read.targets import address_key, spelled_out

    reading = Reading("The pasted text")
    out = TextBuilder(reading)
    try:
        if len(html) > MAX_TEXT:
            raise TooLarge
        write_html(html, out)
        text = out.finish().strip(" \n")
    except Unreadable as cause:
        raise ReadError(reading.describe(cause)) from None
    visible = spelled_out(plain) if out.hidden_targets else set()
    hidden = sum(address_key(target) not in visible for target in out.hidden_targets)
    if not hidden and plain.strip():
        return Document(plain, "text")
    return Document(text, "html", hidden_links=hidden)
