"""What follows an "@" in the name of a package, a picture or a service."""

import re

from linksift._grammar import FILE_EXTENSIONS, SYSTEMD_UNITS

VERSION = re.compile(r"(?i:v?\d++\.(?:\d++x?|x)\b|[1-4]x\.(?:mov|zip|\w{3}\.))")
RELEASE_TAG = re.compile(r"(?:latest|next|beta|alpha|canary|stable|main|master|head|dev|rc|lts)")
# As in "logo@2x.png" and "getty@tty1.service". None of these is a top-level domain.
_ENDINGS = FILE_EXTENSIONS | SYSTEMD_UNITS


def is_version_or_file(host: str) -> bool:
    _, dot, ending = host.lower().rpartition(".")
    return bool(VERSION.match(host) or (dot and ending in _ENDINGS))
