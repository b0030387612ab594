"""What the paragraphs around a name say of it: its other uses, and the values beside it."""

import re
from collections.abc import Iterator

from linksift._context import Context
from linksift._context.lines import before, nearby_after, nearby_before
from linksift._context.lookbehind import Lookbehind
from linksift._find.domain.spelling import Tld, form_of
from linksift._grammar import FILE_EXTENSIONS, TLDS

_MOST_USES = 8  # bounds the work on a text that repeats one word
_CLOSE = 400

_AS_HOST = Lookbehind(r"(?:https?:(?:\\?/){2}|\w@|\bwww\.)(?:[\w-]++\.)*")
_GOES_ON = re.compile(r"\.?[\w-]")
_MEMBER = re.compile(r"\.([A-Za-z_]\w*+)(?![\w.-]*+[@/])(?:\.(\w++))*(\()?| :?= ")
_LINK = re.compile(r"https?://|www\.")
_POLISH = re.compile(
    r"[ąćęłńśźż]|(?<![\w.-])(?i:na|w|z|jest|oraz|lub|dla|nie|przez|albo|czy|od|ze|się) [^\W\d]"
)


def domains_beside(context: Context, start: int, end: int) -> int:
    """How many of the nearest values in its list are domains. 0 if many are files or code."""
    answers = [_is_domain(value) for value in context.values_beside(start, end)]
    domains = answers.count(True)
    return domains if domains > 3 * answers.count(False) else 0


def is_host_elsewhere(context: Context, start: int, end: int) -> bool:
    """Whether a link or an email has the same name as its host."""
    text, host = " ".join(context.written_around(start, end)).lower(), context.text[start:end]
    return any(
        _AS_HOST.match(text, at) and not _GOES_ON.match(text, at + len(host))
        for at in _places(text, host.lower())
    )


def first_label_is_code(text: str, start: int, end: int) -> bool:
    """Whether it is assigned to, or has members that no domain has: ``rect.left``."""
    label, text = text[start:end].partition(".")[0], _around(text, start, end)
    for at in _places(text, label + ".", label + " ="):
        lead = before(text, at)
        if lead.isalnum() or lead in "._-/@":
            continue
        if member := _MEMBER.match(text, at + len(label)):
            last = (member[2] or member[1] or "").lower()
            if member[3] or (last not in TLDS and last not in FILE_EXTENSIONS):
                return True
    return False


def is_in_polish(text: str, start: int, end: int) -> bool:
    return _POLISH.search(_around(text, start, end)) is not None


def _around(text: str, start: int, end: int) -> str:
    return f" {nearby_before(text, start, _CLOSE)} {nearby_after(text, end, _CLOSE)}"


def _places(text: str, *parts: str) -> Iterator[int]:
    for part in parts:
        at = -1
        for _ in range(_MOST_USES):
            if (at := text.find(part, at + 1)) < 0:
                break
            yield at


def _is_domain(value: str) -> bool | None:
    """By its spelling alone. None if it could be either."""
    if _LINK.match(value):
        return True
    name, _, last = value.rpartition(".")
    if not (name and last[:1].isalpha()):
        return None
    form = form_of(value.lstrip("*."))
    if not form or form.is_file_name:
        return False
    # Lists of Polish sites are far more common than lists of nothing but Perl scripts.
    is_country = last == "pl" or (len(last) == 2 and form.tld is Tld.COMMON)
    is_plain = is_country and not (form.is_variable or form.is_short)
    return (not form.is_member and (is_plain or form.tld is Tld.SURE)) or None
