"""The parts of HTML's syntax that the reader of HTML and the recogniser of its source share."""

import re

# All of a tag after its name. A quote counts only after "=".
INSIDE_TAG = r"""(?>(?:[^>=]++|=\s*+(?:"[^"]*+"?|'[^']*+'?)?)*)"""
ATTRIBUTE = re.compile(r"""([^\s=/]++)(?:\s*+=\s*+(?:"([^"]*+)"?|'([^']*+)'?|(\S*+)))?""")
# Only these may change the look in the middle of a word. Any other tag separates words.
INLINE = re.compile(
    r"a|abbr|b|bd[io]|big|cite|code|em|font|i|ins|kbd|mark|nobr|s|samp|small|span|strike|strong"
    r"|tt|u|var|wbr"
)
