"""A link without the words or marks that the text has glued to its path."""

import re

from linksift._find.chars import SENTENCE_MARKS, is_unspaced, unspaced
from linksift._find.url.link_ends import GLUED_TO_PATH

# Words after a comma or a bar are not here: they are the link's own as often as not.
_GLUED = re.compile(rf"{GLUED_TO_PATH}|\[[a-z]++\]\Z")


def link_without_glued(link: str) -> str:
    """The link itself where nothing shows the place to cut."""
    if glued := _GLUED.search(link, max(0, len(link) - 200)):
        return link[: glued.start()].rstrip(SENTENCE_MARKS)
    if is_unspaced(link[-1]):
        start = list(unspaced().finditer(link))[-1].start()
        return link[:start] if link[start - 1].isalnum() else link
    return link
