"""The names in a folder or an archive that its owner did not put there."""

import re

# The page reads this pattern too, so it must mean the same in JavaScript.
IGNORED_FILES = "|".join(
    (
        r"\.git|\.hg|\.svn|\.bzr",
        r"\.DS_Store|__MACOSX|\._.*",  # the last two hold the attributes of other files
        r"Thumbs\.db|desktop\.ini",
        r"~\$.*|\.~lock\..*#",  # Office's and LibreOffice's signs that a document is open
    )
)


def is_ignored_file(name: str) -> bool:
    return bool(re.fullmatch(IGNORED_FILES, name, re.I))
