"""A link's parts as they are written, so that cleaning changes nothing else."""

import re

# A backslash ends the host, as in a browser.
_LINK = re.compile(
    r"(?P<scheme>[A-Za-z][A-Za-z0-9+.-]*+://)?(?P<user>[^/\\?#]*@)?(?P<host>[^/\\?#]*+)"
    r"(?P<path>[^?#]*+)(?:\?(?P<query>[^#]*+))?(?P<fragment>#.*)?",
    re.S,
)


def split_link(url: str) -> re.Match[str]:
    """The groups are scheme, user, host, path, query and fragment."""
    link = _LINK.fullmatch(url)
    assert link  # every part of the pattern is optional
    return link
