"""The commonest bare names, in one step. A test holds this to the full reading."""

import re

from linksift._find.bare.labels import PACKAGE_ROOTS, RECEIVERS_OF_CLASSES
from linksift._find.chars import COMMON_STOPS
from linksift._grammar import COMMONEST_ENDING, any_of

_ENDING = re.compile(rf"\.{COMMONEST_ENDING}(?=[.,!?)]?(?:[{COMMON_STOPS}]|\Z))")
# After "=" or "return" it may be a variable's attribute, and after a bracket a part of a disguise.
_NAME_BACKWARDS = re.compile(
    rf"[a-z0-9]++(?:[.-][a-z0-9]++){{0,9}}(?=[{COMMON_STOPS}].)(?! [=\])}}]| n(?:r|\Z))", re.DOTALL
)
_DOUBTFUL_FIRST_LABEL = re.compile(rf"{any_of(PACKAGE_ROOTS | RECEIVERS_OF_CLASSES)}\.")
_LONGEST_NAME = 60  # below the longest label that DNS allows


def plain_name(text: str, dot: int, floor: int) -> tuple[int, int] | None:
    """The span of a lower-case name with a sure ending that stands by itself."""
    if ending := _ENDING.match(text, dot):
        name = _NAME_BACKWARDS.match(text[max(floor, dot - _LONGEST_NAME) : dot][::-1])
        if name and not _DOUBTFUL_FIRST_LABEL.match(text, dot - name.end()):
            return dot - name.end(), ending.end()
    return None
