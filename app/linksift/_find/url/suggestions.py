"""What a link with a note probably should be."""

import re

from linksift._find.chars import SENTENCE_MARKS, is_unspaced, unspaced
from linksift._find.host_typos import with_meant_host
from linksift._find.suggestions import Corrections, disguises
from linksift._find.url.link_ends import GLUED_TO_PATH

# Words after a comma or a bar are not here: they are the link's own as often as not.
_GLUED = re.compile(rf"{GLUED_TO_PATH}|\[[a-z]++\]\Z")


def _without_glued(link: str) -> str:
    """The link itself where nothing shows the place to cut."""
    if glued := _GLUED.search(link, max(0, len(link) - 200)):
        return link[: glued.start()].rstrip(SENTENCE_MARKS)
    if is_unspaced(link[-1]):
        start = list(unspaced().finditer(link))[-1].start()
        return link[:start] if link[start - 1].isalnum() else link
    return link


CORRECTIONS = Corrections(
    with_meant_host, [*disguises.DEFANGED, disguises.BROKEN_SCHEME], _without_glued
)
