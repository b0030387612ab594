"""Whether a word or a number stands in a program or a style sheet, by the syntax around it.

An opening tag or a fence proves nothing: prose mentions them, and pasted code has none.
"""

import re

from linksift._context.chunks import OVERLAP
from linksift._context.evidence import Evidence, Guess, Proof
from linksift._context.lines import line_before, nearby_after, nearby_before
from linksift._context.signs import Candidate, Sign, Syntax
from linksift._grammar import any_of, words

_REACH = OVERLAP // 8  # an escape is several times as long as the character that it stands for
_NEAR = 80

# "example.com(our site)" has words in its brackets.
CALL = Syntax("a call", after=r"\((?![a-z]++ [a-z])")
_IMPORTS = "(?:import|using|package)(?: static)? "
IMPORT = (
    Syntax("an import", before=rf"[\n;{{}}][ \t]*+{_IMPORTS}", after=r";|\.\*")
    | Syntax("an import", before=r"\n[ \t]*+from ", after=r" import\b")
    | Syntax("an import", before=rf"\b{_IMPORTS}", inside=r"(?<= )(?:com|org|io|javax?)\..*\.")
)
# Operators and brackets that prose does not have.
OPERATOR = Syntax(
    "an operand", before=r"\w[(\[]|[-+!=]= ?|=> ?|&& ?|\|\| ?|[{$]\{ ?|[)\]?]\.|\$|:`~?"
) | Syntax("an operand", after=r"\[(?!\d++\])| *+(?:[-+*|&!=]?=|&&|\|\||\?\?)| is (?:not )?None")
# Prose and settings show these too.
PUNCTUATION = Sign(before=r"(?<!\.\.)(?<!\*)\.|!") | Sign(after=r"\)++;|\)*+ ?\}")
STATEMENT = (
    Sign(before=r"\w = |\n[ \t]*+(?:return|import|assert|raise|yield) ")
    | Sign(after=r" [+*] \w| [<>] \d")
    | Sign(before=r"\n[ \t]++\w++: ", after=r",(?![^\r\n])")
)
# A number as an operand, an argument, an item or a key's value.
_NUMBER_IN_CODE = Sign(
    before=r"""(?:[=^~{\[+&]|\w ?\*|["']:|\w\(|\breturn|_id:|SMTP id) ?["']?-?"""
    r"""|["'\]}],["']?|[^\w\s]-"""
) | Sign(after=r"""[\]}=^]|\);|:["{\[]| ?(?:[*=]|<<|>>) ?[\w(]""")
# Or a part of a path, of a longer figure, or of a label that was typed with no space.
_NUMBER_MAY_BE_IN_CODE = Sign(before=r"""# ?|: ["']|\b[a-z]++:|\s-|\D/|\.""") | Sign(
    after=r"\(|,\d\d(?![\d,])|/\D"
)
ADDEND = Sign(before=r"[\w)\]'\"] ?", inside=r"\+ ?\d++\Z")
_SIGN_BEFORE_SUM = re.compile(r"[=^*~]|<<|>>|\w[(\[]|\w[&|]\w|\breturn\b")
_SIGN_AFTER_SUM = re.compile(r" ?(?:[,;)\]}|&^*+=%]|<<|>>)")

_ELEMENT = any_of(
    words(
        "a abbr address article aside audio b blockquote body button canvas caption circle cite "
        "code dd details dialog div dl dt em fieldset figcaption figure footer form g h1 h2 h3 h4 "
        "h5 h6 header hr html i iframe img input label legend li main menu meta nav ol option p "
        "path picture pre rect section select small span strong sub summary sup svg table tbody "
        "td textarea tfoot th thead time tr u ul video"
    )
)
MAY_BE_SELECTOR = Sign(before="[#.]") | Sign(inside=rf"(?<![\w.-])(?:{_ELEMENT}\.|[a-z]++-)")
_SELECTOR_START = re.compile(rf"{_ELEMENT}\.|(?<=[#.])|(?P<custom>[a-z]++-)")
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
# What may stand on each side of an operand. Angle brackets with no spaces are markup's.
_OPENS = rf"(?:[-+*/%=|&?:,;({{\[!]|\s[<>]|=>|\w<|\b{_KEYWORD} |\n)[ \t]*"
_CLOSES = rf"[ \t]*+(?:[-+*%=|&?:,;)}}\]{{\[#\r\n]|!=|[<>/][\s=(\d]|/[/*]|</script|\Z|{_KEYWORD}\b)"
# Commas, bars and semicolons also separate cells, so an operator or a bracket must hold it.
BESIDE_OPERAND = Sign(
    after=r"[ \t]*+(?:[=+*?]|!=|&&|\|\||[-/%<>] [\w(]|[)\]}][;,)])|\[", before=_OPENS
) | Sign(
    before=rf"(?:(?:[=+*?!]|[\w)] [-/%<>]|[\w)]-|&&|\|\||=>|\w[<:]|\b{_KEYWORD} "
    r"|[)}];|\)[{,])[ (]*"
    rf"|(?:[\w)\]]|[=,:] ?|\b{_KEYWORD} |\n[ \t]++)[(\[{{](?:[^()\[\]{{}}\n]++|\([^()\n]*+\))*+)"
    rf"(?<={_OPENS})",
    after=_CLOSES,
)
# One of these on its line makes it an expression, and not an item of a list or a setting.
_SYNTAX = re.compile(
    r"[\w)\]][(\[]|[;{}]|\s[=<>]\s|[=!<>:+*-]=|=>|\w=\S*[,)]|&&|\|\||\w [-+*/%?] [\w(].*[,)]"
    r"|\w [+*] \w|\w: \S++,\s*+\Z|\A\s*+(?:return|if|elif|elsif|unless|while|for|case|when) "
)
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
    # Each branch opens with a literal, which keeps the search fast.
    r""""[^"]*+"?|'(?<!\w')[^']*+'?|`[^`]*+`?|/\*(?:.*?\*/|.*)|/(?<!:/)/.*
      |\#(?<!\S\#).*|-(?<!\S-)-\ .*|<!--.*""",
    re.VERBOSE,
)
_IN_BLOCK_COMMENT = re.compile(r"\s*+\* ")
# Where to start on a line that is too long to read whole: these are seldom inside a string.
_OUTSIDE_STRINGS = re.compile(r"\)[{;]|function\(|;var ")
_WORD = "x"


def expression(word: Candidate) -> Evidence:
    """Proof for an operand in a program. Elsewhere in code it may be an argument or a setting."""
    text, start, end = word.text, word.start, word.end
    above = "\n" * (start < _REACH) + nearby_before(text, start, _REACH)
    below = nearby_after(text, end, _REACH)
    if not _PROGRAM.search(block := f"{above}{_WORD}{below}\n"):
        return None
    if not (line := _code_around(above, below)):
        return None
    left, right = line
    if _SENTENCE.search(left + _WORD + right) or not _is_in_program(block, len(above)):
        return None
    if right.startswith("]("):
        return None  # the words of a Markdown link
    is_operand = BESIDE_OPERAND.is_at(word) and _SYNTAX.search(left + _WORD + right)
    return Proof("an expression") if is_operand else Guess("a program")


def selector(word: Candidate) -> Proof | None:
    """A word in a selector of CSS."""
    if not (first := _SELECTOR_START.match(word.text, word.start)):
        return None
    below = nearby_after(word.text, word.end, _REACH)
    rest = _SELECTOR_REST.match(below)
    end = rest.end() if rest else 0
    # It may be one of so many that the block is out of reach.
    is_in_long_list = end > _REACH - _NEAR and _CLASS_SELECTOR.search(below, 0, end)
    # A host also opens a block in a server's settings, so what is in the block counts.
    opens_block = (_DECLARATION if first["custom"] else _BLOCK).match(below, end)
    return Proof("a selector") if is_in_long_list or opens_block else None


def number_in_code(digits: Candidate) -> Evidence:
    """What the punctuation beside unbroken digits says."""
    if _NUMBER_IN_CODE.is_at(digits):
        return Proof("a number in code")
    return Guess("a number in code") if _NUMBER_MAY_BE_IN_CODE.is_at(digits) else None


def addition(addend: Candidate) -> Evidence:
    """Whether a "+" and unbroken digits are added to what stands before them."""
    if not ADDEND.is_at(addend):
        return None
    text, start, end = addend.text, addend.start, addend.end
    lead = line_before(text, start, 40)
    if lead[-1] in "'\"" and text.startswith(lead[-1], end):  # the quotes are its own
        return None
    # "a +12025550143" is spaced as a phone number is, and as sums are not.
    if lead[-1] == " " and text[start + 1] != " " and lead[-2] not in ")]":
        return None
    signs = bool(_SIGN_BEFORE_SUM.search(lead)), bool(_SIGN_AFTER_SUM.match(text, end))
    if all(signs):
        return Proof("a sum")
    return Guess("a sum") if any(signs) else None


def _code_around(above: str, below: str) -> tuple[str, str] | None:
    """Its line on each side, less strings and comments. None if the word is in one."""
    _, line_end, left = above.replace("\r", "\n").rpartition("\n")
    if "<script" in left:
        left = left.rpartition("<script")[2].partition(">")[2]
    elif not line_end and (outside := _OUTSIDE_STRINGS.search(left)):
        left = left[outside.start() :]
    if _IN_BLOCK_COMMENT.match(left):
        return None
    left = _STRING_OR_COMMENT.sub("0", left + _WORD)
    if not left.endswith(_WORD):
        return None
    right = below[:_NEAR].partition("\n")[0].partition("\r")[0].partition("</script")[0]
    right = "" if _IN_BLOCK_COMMENT.match(right) else _STRING_OR_COMMENT.sub(_blank, right)
    return left[-_NEAR:-1], right


def _blank(found: re.Match[str]) -> str:
    return "0" if found[0][0] in "\"'`" else ""


def _is_in_program(block: str, position: int) -> bool:
    """Whether a sign of a program is on the word's side of every fence and closing tag."""
    start = max(0, *(block.rfind(edge, 0, position) for edge in _EDGES))
    ends = [block.find(edge, position) for edge in (*_EDGES, "<script", "<pre")]
    end = min((at for at in ends if at >= 0), default=len(block))
    return _PROGRAM.search(block, start, end) is not None
