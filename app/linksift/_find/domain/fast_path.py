"""The hosts of ordinary links, all in one step. A test holds this to the full reading."""

import re

_PLAIN_WEB_HOST = re.compile(r"\n(?:(https?://|)([a-z0-9.-]++)(?<!\.)(?![^/\n]))?.*+")


def plain_hosts(links: list[str]) -> tuple[list[str], list[str]]:
    """What stands before each link's host, and the host. Both are None unless it is plain."""
    parts = _PLAIN_WEB_HOST.split("\n".join(["", *links]))
    return parts[1::3], parts[2::3]
