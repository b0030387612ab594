"""Link targets that markup delimits. They are taken whole, whatever they end with."""

import re
from itertools import compress, repeat
from operator import ne, sub

from linksift._context.decoded_text import DecodedText
from linksift._context.signs import Sign, Syntax
from linksift._grammar import LINK_START

_LONGEST_OPENER = 48
_MOST_INNER_QUOTES = 200

# HTML's attributes that hold one URL, and those named after them, like data-src.
_URL_ATTRIBUTE = re.compile(
    r"""(?i:href|src|action|\b(?:poster|cite|background)|-url)\s*+=\s*+(["'])[ ]?\Z"""
)
# Signs that the next quote is not the value's own: the tag has ended, another attribute has
# begun, or a program builds the value. Also a list of links.
_NOT_ONE_TARGET = re.compile(
    r"""<[/?%!A-Za-z]|\A[^<]*+>|\s[\w-]++=\Z|["'][ ]?(?:\+|\.[ ]?\$)|\n\s*?\n"""
    rf"|\A[^?]*\s{LINK_START}"
)
_CONTROL_ESCAPE = re.compile(r"\\[nrt]")
_BETWEEN_LINKS = rf"[,;|]{LINK_START}"
# Other strings may be sentences. One that is a link and no more owns its last mark.
_WITH_LAST_MARK = rf"""(?>(?:(?!{_BETWEEN_LINKS})[!#-&(*-;=?-Z^_a-z|~]|\))+)(?<=[.!?])"""

# Mail programs write a link out between angle brackets, with its spaces.
_REST_OF_FILE_NAME = r'(?<!/)(?: (?!\w++:/)[^\s<>"|=]+){1,6}\.[a-z]{3,4}'

# What stands before a target, and the target up to what closes it.
_DELIMITED = [
    (re.compile(rf"(?:{opener})\Z"), re.compile(target))
    for opener, target in (
        # CommonMark's link destinations (section 6.3) and autolinks (6.5). Slack adds "|label".
        (r"\](?:\(|: )<", r"[^<>\r\n]++(?=>)"),
        (r"\]\(", r"""(?>(?:[^\s()<>"]++|\([^\s()]*+\))+)(?=\)|[ ]["'])"""),
        ("<", rf'(?>(?:(?!{_BETWEEN_LINKS})[^\x00-\x20\s<>"|])+)(?:{_REST_OF_FILE_NAME})?(?=>)'),
        # A string in CSS.
        (r'url\("', r'[^"\r\n]++(?="\))'),
        (r"url\('", r"[^'\r\n]++(?='\))"),
        # Other attributes, assignments, JSON's values and CSS.
        (r'(?:=|":|url\()[ ]?"', rf'{_WITH_LAST_MARK}(?=")'),
        (r"(?:=|':|url\()[ ]?'", rf"{_WITH_LAST_MARK}(?=')"),
        (r"<\w[^<>]*\s(?i:href|src)=", rf"{_WITH_LAST_MARK}(?=[\s>])"),
        (r"\[(?i:url)=", rf"{_WITH_LAST_MARK}(?=\])"),
        (r"\\(?:url|href)\{", rf"{_WITH_LAST_MARK}(?=\}})"),
    )
]
# Markup may own more than a link seems to have, unless it closes the link at once. The last
# choice is for a space inside the quotes, an attribute with no quotes, "[url=" and "\url{".
NOT_CLOSED = (
    Sign(before='"', after='(?!")')
    | Sign(before="'", after="(?!')")
    | Sign(before="<", after="(?!>)")
    | Sign(before=r"\]\(", after=r"(?!\))")
    | Sign(before=r"""["'][ ]|[cflCFL]=|[cfl]\{""")
)
BAR_OF_MARKUP = Syntax(
    "a wiki's, a chat's or a table's bar",
    before=r"[<\[]|\|[^ \n|]*+ *+|\| ?\w++ ?= ?|(?:\{\{|\n[ \t]*+\|)[^\n]*",
    after=r"\|",
)
BETWEEN_DELIMITERS = Syntax("a cell", before=",", after=",") | Syntax(
    "a cell", before=";", after=";"
)
BEFORE_EMAIL = Syntax("a list of addresses", after=r"[,;][\w.+'-]{1,64}+@")
_QUOTES = ('"', "'")
_OPENERS = ('"', "'", '" ', "' ", "(", "<", "=", "{")


def delimited_end(decoded: DecodedText, start: int) -> int | None:
    """Where the target that starts here ends. None if no markup opens one, or none closes it."""
    text = decoded.text
    if not text.endswith(_OPENERS, 0, start):
        return None
    floor = max(0, start - _LONGEST_OPENER)
    if attribute := _URL_ATTRIBUTE.search(text, floor, start):
        return _attribute_end(decoded, attribute.start(1), start)
    for opener, target in _DELIMITED:
        if opener.search(text, floor, start):
            found = target.match(text, start)
            return start + len(found[0].rstrip()) if found else None
    return None


def escaped_quotes(decoded: DecodedText) -> set[int]:
    """Where a quote is written as an entity."""
    return set(decoded.entities_for(_QUOTES) if decoded.has_escaped_quotes else ())


def ends_at_inner_quote(
    text: str, escaped: set[int], starts: list[int], ends: list[int]
) -> list[int]:
    """The starts of the quoted links that have an entity for one of their two quotes."""
    is_escaped, openers = escaped.__contains__, map(sub, starts, repeat(1))
    unlike = compress(starts, map(ne, map(is_escaped, openers), map(is_escaped, ends)))
    return [start for start in unlike if text.endswith(_QUOTES, 0, start)]


def _attribute_end(decoded: DecodedText, opener: int, start: int) -> int | None:
    """A value ends at a quote that is written as its first was: ``&quot;`` closes no ``"``."""
    text, spelling = decoded.text, _spelling(decoded, opener)
    end = start
    for _ in range(_MOST_INNER_QUOTES):
        if (end := text.find(text[opener], end + 1)) < 0:
            return None
        if _spelling(decoded, end) == spelling:
            break
    else:
        return None
    value = source = text[start:end].rstrip()
    if not spelling:
        # In plain HTML only what is written counts: "&lt;" opens no tag, and "\n" is no line break.
        (first,), (last,) = decoded.restore([start], [start + len(value)])
        source = decoded.written[first:last]
        if '"' in source.replace('\\"', "") or _CONTROL_ESCAPE.search(source):
            return None
    return None if _NOT_ONE_TARGET.search(source) else start + len(value)


def _spelling(decoded: DecodedText, position: int) -> str:
    """Whether the character at a position is written as itself, as an entity or as ``\\"``."""
    (start,), (end,) = decoded.restore([position], [position + 1])
    written = decoded.written[start:end]
    return "&" if written.endswith(";") else written[:-1]
