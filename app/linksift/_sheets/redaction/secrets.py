"""Passwords and tokens: in a link, under a telling name, or of a well-known shape."""

import re
from collections.abc import Iterator

from linksift._context import Context
from linksift._context.decoded_text import Span
from linksift._sheets.redaction.searching import lowered, matches_at, starts_before, starts_of

# Choices for a name's end. The first four characters of each are plain, and are searched for.
_PASSWORDS = "passwor[dt]|passwd|passphrase|passcode|pwd|kennwort|secret"
_OTHER_NAMES = (
    "token|signature|credentials?|authorization|sess(?:ion)?[_-]?id"
    "|apikey|appkey|accesskey|authkey|privatekey|secretkey"
)
_WHOLE_WORDS = "key|pass|sig|auth|sid|session"
_NAME = (
    rf"(?:(?P<password>(?i:{_PASSWORDS}))|(?i:{_OTHER_NAMES})"
    rf"|(?<![A-Za-z])(?i:{_WHOLE_WORDS})|(?<=[a-z])(?:Key|Pass|Sig))"
    r"(?i:[_-]?(?:hash|value|id|\d))?"
)
_NAME_STARTS = {name[:4] for name in f"{_PASSWORDS}|{_OTHER_NAMES}|{_WHOLE_WORDS}".split("|")}
_NAMED = re.compile(
    rf"""{_NAME}(?:\\?["']?[ \t]?(?:=>|:=|[:=])(?!=)[ \t]*+|>(?=[^<>\s]++</)|(?P<is>[ ]is:?[ ])
      | (?:(?<=--password)|(?<=--token)|(?<=--secret)|(?<=--api-key))[ ](?!-)
      | ",\s*+"value":\s*+)
    (?: "(?:(?:Bearer|Basic|Token)[ ])?(?P<double>(?:[^"\\\n]|\\.){{1,4000}}?)"(?![^\s,;:)}}\]/>])
      | \\"(?:(?:Bearer|Basic|Token)[ ])?(?P<escaped>[^"\\\n]{{1,4000}}+)\\"
      | '(?:(?:Bearer|Basic|Token)[ ])?(?P<single>[^'\n]{{1,4000}}+)'
      | (?:(?i:Bearer|Basic|Token|Bot)[ ])?(?P<bare>(?![\[{{(])(?>(?:[^\s"'`&,;<>\\|]++|\\/)+))
    )""",
    re.VERBOSE,
)
_COLUMN = re.compile(rf"{_NAME}\Z")
_SETTING = re.compile(r"(?:\A|\n)[ \t]*+(?:export |- )?[\w.-]*+\Z")
_REST_OF_SETTING = re.compile(r"[^\s\"'`<>\\,]*+(?<!;)")
_NO_SECRET = re.compile(
    r"(?i:true|false|null|none|nil|undefined|yes|no|0|1|-1|[x*•.?_-]++)|\$\{?[A-Z_]++\}?|\{\{.*|%\w"
)
_TOKEN_START = re.compile(r"[AgxsrnSphy](?<![A-Za-z0-9].)(?=[\w.-]{18})")
_TOKEN = re.compile(
    r"(?:AKIA|ASIA)[A-Z0-9]{16}\b|AIza[\w-]{35}"
    r"|(?:gh[pousr]|github_pat|npm|hf|shp(?:at|ss)|[sr]k_(?:live|test))_\w{16,}+"
    r"|(?:xox[a-z]|xapp|glpat|pypi|sk)-(?=[\w-]*\d)[\w-]{16,}+|ya29\.[\w-]{20,}+"
    r"|SG\.[\w-]{16,}+\.[\w-]{16,}+"
)
_SHAPES = tuple(
    map(
        re.compile,
        (
            r"://[^\s/?#:@\"'<>]*+:(?!\d++[/?#\s\"',])([^\s\"'<>]{1,200}?)@(?=[\w.-]++(?![^\s/\"',]*@))",
            r"://((?=[\w-]*\d)[\w-]{16,200}+)(?::\w*+)?@",
            r"Bearer ((?=[\w.~+/-]*\d)[\w.~+/-]{12,}+=*+)",
            r"ookie: (?<=[Cc]ookie: )([\w.-]++=[^\r\n\"'\\]++)",
            r"(eyJ[\w-]{8,}+\.eyJ[\w-]{8,}+\.[\w-]*+)",  # a JSON Web Token
            r"hooks\.slack\.com/(?:services|workflows|triggers)/([\w/]{12,}+)",
            r"/api/webhooks/(\d++/[\w-]{20,}+)",  # Discord
            r"webhook\.office\.com/webhookb2/([\w@/-]{20,}+)",
            r"hooks\.zapier\.com/hooks/catch/([\w/]{8,}+)",
            r"/bot(\d{6,}+:[\w-]{30,}+)",  # Telegram
            r"PRIVATE KEY(?: BLOCK)?-----(?:\s|\\[rn])*"
            r"((?:[\w+/=:,. \s]|\\[rn/]|-(?!----)){40,9000}?)"
            r"(?:\s|\\[rn])*(?:-----|\Z)",
        ),
    )
)


def secrets_in(text: str) -> Iterator[Span]:
    """In no order. They may overlap."""
    for shape in _SHAPES:
        yield from (found.span(1) for found in shape.finditer(text))
    for found in matches_at(_TOKEN, text, starts_before(_TOKEN_START, text, [0])):
        yield found.span()
    for found in matches_at(_NAMED, text, starts_of(_NAME_STARTS, lowered(text))):
        start, end = _value(text, found)
        if start < end and not _NO_SECRET.fullmatch(text, start, end):
            yield start, end


def secret_cells(context: Context) -> Iterator[Span]:
    """Those under a header such as "password", in the decoded text."""
    tables, text = context.tables, context.text
    if not any(_COLUMN.search(name) for names in tables.names() for name in names):
        return
    for row, end, cells in tables.records(range(len(text))):
        edges = [row.start - 1, *row.cuts, end]
        for at, (name, cell) in enumerate(zip(row.names, cells, strict=False)):
            if cell and cell != name and _COLUMN.search(name) and not _NO_SECRET.fullmatch(cell):
                start, written = edges[at] + 1, text[max(0, edges[at] + 1) : edges[at + 1]].rstrip()
                is_quoted = written.startswith('"') and written.endswith('"')
                if start >= 0:
                    yield start + is_quoted, start + len(written) - is_quoted


def _value(text: str, found: re.Match[str]) -> Span:
    """An empty span where the name is only a word of a sentence."""
    if found["bare"] is None:
        return found.span(next(filter(found.group, ("double", "escaped", "single"))))
    start, end = found.span("bare")
    is_setting = _SETTING.search(text, max(0, found.start() - 60), found.start())
    if is_setting and not found["is"] and (rest := _REST_OF_SETTING.match(text, end)):
        end = rest.end()  # nothing but its line ends a setting
    value = text[start:end].rstrip(".:)}]")
    is_word = value.isalpha() and len(value) < 16 and value[1:].islower()
    is_spaced = text[start - 1] in " \t" and not is_setting
    is_prose = is_word and (found["is"] or (is_spaced and not found["password"]))
    is_path = value.startswith("/") and found["password"] == "PWD"
    is_call = "(" in value and not found["password"]
    return start, start if is_prose or is_path or is_call else start + len(value)
