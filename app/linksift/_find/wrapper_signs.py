"""Which links may be redirects that wrap another. Few are, so a list is asked as a whole."""

import re
from itertools import compress, count

_SERVICE = re.compile(r"(?:\w++://)?+[^/]*?(?:safelinks|teams|urldefense|google)\.", re.I)


def _has_sign(text: str) -> bool:
    return "url=" in text or "/url?" in text or "/v3/__" in text


def possible_wrappers(links: list[str]) -> list[int]:
    """The index of each link with a service's name in its host, and its way to give a target."""
    if not _has_sign("\n".join(links)):
        return []
    return [at for at in compress(count(), map(_has_sign, links)) if _SERVICE.match(links[at])]
