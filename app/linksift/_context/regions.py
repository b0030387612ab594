"""Whether a word stands in a style sheet, a program or plain text, by the syntax around it.

An opening tag or a fence proves nothing: prose mentions them, and pasted code has none.
"""

import re
from enum import Enum, auto

from linksift._context.chunks import OVERLAP
from linksift._grammar import any_of, words


class Region(Enum):
    """What a word is a part of."""

    TEXT = auto()  # prose and data, and a program's strings and comments
    SELECTOR = auto()
    EXPRESSION = auto()
    PROGRAM = auto()  # among code, but placed as a command's argument or a setting could be


_REACH = OVERLAP // 8  # an escape is several times as long as the character that it stands for
_NEAR = 80

_ELEMENT = any_of(
    words(
        "a abbr address article aside audio b blockquote body button canvas caption circle cite "
        "code dd details dialog div dl dt em fieldset figcaption figure footer form g h1 h2 h3 h4 "
        "h5 h6 header hr html i iframe img input label legend li main menu meta nav ol option p "
        "path picture pre rect section select small span strong sub summary sup svg table tbody "
        "td textarea tfoot th thead time tr u ul video"
    )
)
_SELECTOR_START = re.compile(rf"{_ELEMENT}\.|(?<=#)|(?P<custom>[a-z]++-)")
# Line breaks stand only after a comma or a combinator, and before the block.
_SELECTOR_REST = re.compile(
    rf"""[\w-]*+(?>(?:[.\#:]++[\w-]++|\([^()\n]*+\)|\[[^\]\n]*+\]|\*
        |(?:\s*+[,>+~]\s*+|[ ]++)(?:{_ELEMENT}\b(?!-)|[a-z]++-[\w-]++|(?=[.\#:\[*]))
    )*)\s*+""",
    re.VERBOSE,
)
_DECLARATION = re.compile(r"\{\s*+[*a-z-]++ ?:[^{};]++;")
_BLOCK = re.compile(r"\{(?!\s*+[a-z_]++(?: ++[^\s:{]|\r?\n))")
_CLASS_SELECTOR = re.compile(r"[\s,][.#][a-z]")

_KEYWORDS = words(
    "return if elif elsif else unless while until for in of and or not is do then case when "
    "switch range yield await typeof instanceof new throw raise assert as const let var "
    "public private static final int"
)
_KEYWORD = any_of(_KEYWORDS)
# What stands on both sides of an operand. Angle brackets with no spaces are markup's.
_OPENS = re.compile(rf"(?:[-+*/%=|&?:,;({{\[!]|\s[<>]|=>|\w<|\b{_KEYWORD} |\A)\s*+\Z")
_CLOSES = re.compile(rf"\s*+(?:[-+*%=|&?:,;)}}\]{{\[]|!=|[<>/][\s=(\d]|{_KEYWORD}\b|//|#|\Z)")
# One of these on its line makes it an expression, and not an item of a list or a setting.
_SYNTAX = re.compile(
    r"[\w)\]][(\[]|[;{}]|\s[=<>]\s|[=!<>:+*-]=|=>|\w=\S*[,)]|&&|\|\||\w [-+*/%?] [\w(].*[,)]"
    r"|\w [+*] \w|\w: \S++,\s*+\Z|\A\s*+(?:return|if|elif|elsif|unless|while|for|case|when) "
)
# Commas, bars and semicolons also separate cells, so an operator or a bracket must hold it.
_HELD_FROM_LEFT = re.compile(
    rf"(?:[=+*?!]|[\w)] [-/%<>] |[\w)]-|&&|\|\||=>|\w<|\w:|\b{_KEYWORD} |[)}}];|\)[{{,])[\s(]*+\Z"
    rf"|(?:[\w)\]]|[=,:] ?|\b{_KEYWORD} |\A\s++)[(\[{{](?:[^()\[\]{{}}]|\([^()]*+\))*+\Z"
)
_HELD_FROM_RIGHT = re.compile(r"\s*+(?:[=+*?]|!=|&&|\|\||[-/%<>] [\w(]|[)\]}][;,)])|\[")
_SENTENCE = re.compile(rf"(?<!\S)(?:(?!{_KEYWORD}\b)[^\W\d_]++,? ){{3}}|</\w|<[a-z]++[ >]")
# Settings have braces, semicolons and "=" too, so these are no signs.
# Each branch opens with a literal, which keeps the search fast.
_PROGRAM = re.compile(
    r"""\((?:(?<=[\w\]]\()(?:[)"'{]|[\w.$]++(?:[,(\[]|\)[;.{)]|\)\s*+\n))
            |(?<=\bif\ \()|(?<=function\()|(?<=function\ \())
      | \)\ ?(?:\{|=>)
      | =(?:(?<=\ :=)\ |(?<=[=!]=)=|\ [\w.]++\ [+*]\ \w)
      | \n[ \t]*+(?:(?:const|let|var)\ [\w$]++\ ?[=:;,]|(?:def|func|fn)\ [\w(]|end\r?\n
                  |if\ [^\n]*\{\r?\n|return\ [^\n]*[;)}]\r?\n|(?:self\.|this\.|@)\w++\ =\ )
      | <script\b[^<>]*+>""",
    re.VERBOSE,
)
_EDGES = ("</script", "</style", "</pre", "</code", "```")
_STRING_OR_COMMENT = re.compile(
    r""""[^"]*+"?|(?<!\w)'[^']*+'?|`[^`]*+`?|/\*(?:.*?\*/|.*)|(?<!:)//.*|(?<!\S)(?:\#|--\ ).*
      |\A\s*+\*\ .*|<!--.*""",
    re.VERBOSE,
)
# Where to start on a line that is too long to read whole: these are seldom inside a string.
_OUTSIDE_STRINGS = re.compile(r"\)[{;]|function\(|;var ")
_WORD = "x"


def region_at(text: str, start: int, end: int) -> Region:
    """The region of the word at a span."""
    below = text[end : end + _REACH]
    if _is_selector(text, start, below):
        return Region.SELECTOR
    above = text[start - _REACH : start] if start >= _REACH else "\n" + text[:start]
    if _is_plainly_text(above, below):
        return Region.TEXT
    if not _PROGRAM.search(block := f"{above}{_WORD}{below}\n"):
        return Region.TEXT
    if not (line := _code_around(above, below)):
        return Region.TEXT
    left, right = line
    if _SENTENCE.search(left + _WORD + right) or not _is_in_program(block, len(above)):
        return Region.TEXT
    if right.startswith("]("):
        return Region.TEXT  # the words of a Markdown link
    return Region.EXPRESSION if _is_operand(left, right) else Region.PROGRAM


def _is_operand(left: str, right: str) -> bool:
    return bool(
        _CLOSES.match(right)
        and _OPENS.search(left.rstrip()[-12:] + " " * left.endswith(" "))
        and (_HELD_FROM_RIGHT.match(right) or _HELD_FROM_LEFT.search(left))
        and _SYNTAX.search(left + _WORD + right)
    )


def _is_plainly_text(above: str, below: str) -> bool:
    """Alone on its line, or after three words. Most names are, and this is quick to tell."""
    if above.endswith("\n"):
        return below[:1] in "\r\n"
    words_before = above[-40:].split(" ")[-4:]
    is_spaced = len(words_before) == 4 and not words_before.pop()
    return is_spaced and all(map(str.isalpha, words_before)) and _KEYWORDS.isdisjoint(words_before)


def _is_selector(text: str, start: int, below: str) -> bool:
    if not (first := _SELECTOR_START.match(text, start)):
        return False
    rest = _SELECTOR_REST.match(below)
    end = rest.end() if rest else 0
    if end > _REACH - _NEAR and _CLASS_SELECTOR.search(below, 0, end):
        return True  # one of so many that the block is out of reach
    # A host also opens a block in a server's settings, so what is in the block counts.
    return (_DECLARATION if first["custom"] else _BLOCK).match(below, end) is not None


def _code_around(above: str, below: str) -> tuple[str, str] | None:
    """Its line on each side, less strings and comments. None if the word is in one."""
    _, line_end, left = above.replace("\r", "\n").rpartition("\n")
    if "<script" in left:
        left = left.rpartition("<script")[2].partition(">")[2]
    elif not line_end and (outside := _OUTSIDE_STRINGS.search(left)):
        left = left[outside.start() :]
    left = _STRING_OR_COMMENT.sub("0", left + _WORD)
    if not left.endswith(_WORD):
        return None
    right = below[:_NEAR].partition("\n")[0].partition("\r")[0].partition("</script")[0]
    return left[-_NEAR:-1], _STRING_OR_COMMENT.sub(_blank, right)


def _blank(found: re.Match[str]) -> str:
    return "0" if found[0][0] in "\"'`" else ""


def _is_in_program(block: str, position: int) -> bool:
    """Whether a sign of a program is on the word's side of every fence and closing tag."""
    start = max(0, *(block.rfind(edge, 0, position) for edge in _EDGES))
    ends = [block.find(edge, position) for edge in (*_EDGES, "<script", "<pre")]
    end = min((at for at in ends if at >= 0), default=len(block))
    return _PROGRAM.search(block, start, end) is not None
