"""Whether the next line goes on with a link or a DOI, by their grammar or else by the layout."""

import re

from linksift._context.layout.breaks import BREAK, Break, Join
from linksift._context.lines import before
from linksift._grammar import (
    FILE_EXTENSIONS,
    LINK_START,
    LISTED_SCHEME,
    PAGE_EXTENSIONS,
    SURE_TLDS,
    any_of,
    words,
)

_EXTENSIONS = FILE_EXTENSIONS | PAGE_EXTENSIONS | words("md shtml cfm cgi jsp ps zip")
_ENDS_IN_EXTENSION = re.compile(rf"\.{any_of(_EXTENSIONS)}\Z")
_SCHEME = re.compile(rf"{LISTED_SCHEME}://")
_PARTS = re.compile(rf"(?:{_SCHEME.pattern})?(?P<host>[^/?#]*+)(?P<tail>.*)")
_DOI_SO_FAR = re.compile(
    r"(?:https?://(?:(?:dx\.|www\.)?doi\.org/|\S*?/(?=10\.(?:\d{4}|\d++\Z)))|(?=10\.))(.*)"
)
_DOI_START = re.compile(r"10\.\d{4,9}/(.*)")
_IN_ANGLES = re.compile(rf"(?>(?:{BREAK}[^\s<>\"]{{1,500}}+){{1,12}})>")
_CUT_ESCAPE = re.compile(r"%(?:[0-9A-F]\n[0-9A-F]|\n[0-9A-F]{2})")
# Another address, perhaps after its footnote's number.
_OWN_ADDRESS = re.compile(rf"[\d(\[*]*+(?:{LINK_START}|doi:)|[^/?=]*?(?:\w@\w|://)")
_OWN_HOST = re.compile(rf"(?:[\w-]++\.)+(?:{any_of(SURE_TLDS)}|io|[a-z]{{2}}(?=/))\b(?![.\w-])")
# A reference's or a list's number, a key, a date, a time, an option or a comment.
_NEW_LINE_OF_ITS_OWN = re.compile(
    r"[\[({*•$|]|\d{1,3}[.)] |\d\d?(?:\.\d\d?)*\.? [A-Z]|[\w/.-]++:(?!\S)|[A-Za-z-]++:|[A-Z-]++;"
    r"|\d{1,4}([-/])\d\d?\1\d{2,4}(?:[ T:]|\Z)|\d\d?\.\d\d?\.\d{4}\b|\d\d?:\d\d"
    r"|--|\.\.?/|//|/\*|#\d++\b|[\W_]++(?: |\Z)|[_=-]{3}|@"
)
_PAIR_OF_WORDS = re.compile(r"[A-Za-z]++/[A-Za-z]*+|\d\d?/\d\d?")  # "and/or", "TCP/IP", "24/7"
_LONG_WORDS = re.compile(r"[a-z]{4,}+/[a-z]{4,}+")  # "input/output", or a path
_ABBREVIATION = re.compile(r"(?:[A-Za-z]\.)+[A-Za-z]?|[A-Z][a-z]++(?:[-’'][A-Z]?[a-z]++)*")
_QUERY = re.compile(r"[\w.%\[\]-]*+=[^=]|[^=]*&\w++=")
_OPEN_PARAMETER = re.compile(r"[?&/#;][A-Za-z_][\w.\[\]-]{0,20}=\Z")
_LOGGED = re.compile(r"\[?(?:\d{4}-\d\d-\d\d[ T]|[A-Z][a-z]{2} [ \d]\d \d\d:|\d\d:\d\d:\d\d)")
# A sentence about a program may open with one of its files.
_PROJECT_FILE = re.compile(
    r"(?:src|docs?|lib|tests?|bin|app|examples|scripts|tools|/etc|/usr|/var|/home|/tmp)/|[A-Z]{5,}+\."
)
_MORE_QUERY = re.compile(r"&[\w.-]++=|%[0-9A-F]{2}")
_REFERENCE = re.compile(r"\b(?:19|20)\d\d[a-z]?[).,]|^\[\w++\]|\bURL\b|Retrieved|Available", re.M)
_LONG = 50  # characters
_SENTENCE = re.compile(r"[A-Z][a-z]*+,? [a-z]")
_YEAR = re.compile(r"(?:19|20)\d\d[a-z]?")


def goes_on(gap: Break, start: int) -> Join:
    """For a link that starts at a position."""
    head, rest = gap.head, gap.rest
    if before(gap.text, start) == "<" and _IN_ANGLES.match(gap.text, gap.start):
        return Join.NO if re.match(LINK_START, rest) and head[-1] not in "/=" else Join.YES
    if not (_SCHEME.match(head) or head.startswith(("www.", "10."))):
        return _scheme_goes_on(gap)
    parts = _PARTS.match(head)
    assert parts  # it matches any text
    is_in_host = not (parts["tail"] or head.startswith("10."))
    if not rest or (_OWN_ADDRESS.match(rest) and not head.endswith(("://", "="))):
        return Join.NO
    if is_in_host and not (rest[0] == "/" and head[-1].isalpha()):
        return gap.host_goes_on(parts["host"])
    doi = _DOI_SO_FAR.match(head)
    if doi and not ((whole := _DOI_START.match(doi[1])) and whole[1]):
        return _doi_goes_on(gap, doi[1])
    if _LOGGED.match(gap.line):
        return Join.NO
    if _CUT_ESCAPE.search(f"{head[-2:]}\n{rest[:2]}") or _is_rest_of_query(gap):
        return Join.YES
    if _is_closed(head) or _NEW_LINE_OF_ITS_OWN.match(gap.next_line):
        return Join.NO
    if before(gap.text, start) == "(" and gap.word.count(")") > (head + gap.word).count("("):
        return Join.YES if head[-1] in "/-_.=?&#" or _is_like_path(gap) else Join.MAYBE
    if not gap.is_full or gap.is_between_rows:
        return Join.NO
    if gap.is_at_fixed_width and not _is_prose(gap) and not _SENTENCE.match(gap.next_line):
        return Join.YES
    # A link that fills a short line is an item of a list, and the next line may be a name.
    is_item = gap.line.strip("> \t") == head and (_is_in_list(gap) or not gap.width)
    is_cut = len(head) >= _LONG and _is_like_path(gap) and rest[0] != "/"
    if is_item and head[-1] not in "-_=?&" and not is_cut:
        return Join.NO
    if head[-1] not in "-_=?&" and not gap.ends_clause and _PROJECT_FILE.match(rest):
        return Join.MAYBE if head[-1] == "/" else Join.NO
    if head[-1] in "?&=":
        return _query_goes_on(gap)
    if head[-1] in "-_+~#(":
        return _word_goes_on(gap)
    if head[-1] in "/.":
        return _path_goes_on(gap, is_doi=bool(doi))
    return _goes_on_at_any_character(gap, is_doi=bool(doi))


def _scheme_goes_on(gap: Break) -> Join:
    whole = gap.head + gap.word
    scheme = _SCHEME.match(whole)
    is_cut = scheme and not _SCHEME.match(gap.word)
    return Join.YES if is_cut and scheme and whole[scheme.end() :][:1].isalnum() else Join.NO


def _doi_goes_on(gap: Break, so_far: str) -> Join:
    """A DOI that lacks its suffix needs the next word, unless that is a name or a page number."""
    whole = _DOI_START.match(so_far + gap.rest)
    if not whole:
        return Join.YES if re.fullmatch(r"10\.\d{0,9}", so_far + gap.word) else Join.NO
    is_other = re.fullmatch(r"\d{1,3}|[A-Za-z]++" if so_far.endswith("/") else "/", whole[1])
    return Join.NO if is_other and not gap.word.endswith((".", "/", "-")) else Join.YES


def _is_rest_of_query(gap: Break) -> bool:
    """Whether the next word has more parameters or escapes, or ends a parameter's name."""
    if "?" not in gap.head or gap.head.endswith(("?", ").", ">")) or not gap.is_full:
        return False
    is_in_name = re.search(r"[?&][\w.-]{1,30}+\Z", gap.head) and re.match(r"[a-z_]*+=", gap.rest)
    is_query = _MORE_QUERY.search(gap.rest) and not re.match(r"[^&=]*\?\w++=", gap.rest)
    return bool(is_in_name or is_query) and not (gap.is_between_rows or _is_closed(gap.head))


def _is_closed(head: str) -> bool:
    """By the punctuation of its sentence, or by a bracket that it did not open."""
    if head[-1] in ",;:!'’”*`" or (head[-1] == "." and not head[-2].isalnum()):
        return True
    return any(head.count(closer) > head.count(opener) for opener, closer in ("()", "[]", "{}"))


def _query_goes_on(gap: Break) -> Join:
    head, rest = gap.head, gap.rest
    if head[-1] != "=":
        is_cut_name = gap.word.endswith("=") or (head[-1] == "&" and gap.ends_clause)
        return Join.YES if _QUERY.match(rest) or is_cut_name else Join.NO
    if "=3D" in rest or ("=3D" in head and len(gap.line) > 70):
        return Join.MAYBE  # a soft break of quoted-printable that was not recognised
    if not _OPEN_PARAMETER.search(head) or _SENTENCE.match(gap.next_line):
        return Join.NO  # Base64 ends so too
    return Join.MAYBE if _is_prose(gap) else Join.YES


def _word_goes_on(gap: Break) -> Join:
    """Few links end in a hyphen or an underscore, and most of those in a random id."""
    segment = re.split("[/=?&]", gap.head)[-1]
    if gap.head.endswith(("--", "__", "++", "~~", "##")) or segment.startswith("_"):
        return Join.NO
    if not _is_prose(gap) and not _ABBREVIATION.fullmatch(gap.rest):
        return Join.YES
    last = re.split(r"[-_+.#]", segment[:-1])[-1]
    is_word = re.fullmatch(r"[A-Z]?[a-z]*+|\d++|[A-Z]++", last) and "?" not in gap.head
    fits = gap.rest.islower() or (not segment.islower() and gap.ends_clause)
    return Join.YES if is_word and fits else Join.MAYBE if is_word or fits else Join.NO


def _path_goes_on(gap: Break, *, is_doi: bool) -> Join:
    """After a slash, where a link may as well end, or after a dot, which may end its sentence."""
    head, rest = gap.head, gap.rest
    after_dot = head[-1] == "."
    if _OWN_HOST.match(rest) or _ABBREVIATION.fullmatch(rest) or rest[0] in "/.":
        return Join.NO
    if after_dot and _ENDS_IN_EXTENSION.search(head[:-1]):
        return Join.NO
    if rest.isdigit():
        return _number_goes_on(gap, is_doi=is_doi)
    if after_dot and re.search(r"\.html?\b", rest):
        return Join.YES
    if after_dot and (rest[0].isupper() or re.match(r"\d\d?[A-Z][a-z]", rest)):
        return Join.YES if is_doi and re.search(r"\d", rest[2:]) else Join.NO
    if _is_like_path(gap) or (after_dot and rest in _EXTENSIONS | SURE_TLDS):
        return Join.YES
    if _YEAR.fullmatch(rest) or (rest.isalpha() and not re.search("[a-z][A-Z]|^[a-z]", rest)):
        return Join.NO
    if not gap.ends_clause:
        is_slug = len(re.findall("[-_]", rest)) > 1 and not re.search("-(?:to|of|the|by)-", rest)
        if is_doi and not rest.isalpha():
            return Join.YES
        return Join.MAYBE if is_slug or _LONG_WORDS.fullmatch(rest) else Join.NO
    entry = before(gap.text, gap.start, 2 * len(gap.line)) + gap.after
    is_cited = is_doi or (_REFERENCE.search(entry) and re.fullmatch(r"[\w.~/=-]++", rest))
    if "=" in rest and (after_dot or not (is_cited and rest[0].islower())):
        return Join.NO  # a setting
    is_name = re.search(r"\d" if after_dot else r"[^\W_][-_.][^\W_]|\d{3}|[a-z]\d++[a-z]", rest)
    return Join.YES if is_cited or is_name else Join.MAYBE


def _number_goes_on(gap: Break, *, is_doi: bool) -> Join:
    """A page number, a footnote's or a year may follow a whole link."""
    digits = len(gap.rest)
    if digits < 3 or not (gap.ends_clause or digits > 4):
        return Join.NO
    if digits > 4 or (is_doi and gap.head[-2].isalpha()):
        return Join.YES
    if _YEAR.fullmatch(gap.rest) and not (is_doi and gap.word == gap.rest):
        return Join.NO
    return Join.YES if digits == 4 or gap.word != gap.rest else Join.MAYBE


def _goes_on_at_any_character(gap: Break, *, is_doi: bool) -> Join:
    """The link looks whole, so the next word must look like nothing but its rest."""
    head, rest = gap.head, gap.rest
    is_query = "?" in head and "=" in head.rpartition("?")[2] + rest
    if rest[0] in "?&%" or (rest[0] in "=+" and is_query):
        return Join.YES if _QUERY.search(rest) or re.match("%[0-9A-F]{2}|[=+]", rest) else Join.NO
    if _ENDS_IN_EXTENSION.search(head) or _OWN_HOST.match(rest):
        return Join.NO
    if len(rest) < 4 and "." in head[-3:] and _ENDS_IN_EXTENSION.search(head + rest):
        return Join.YES
    if is_doi and re.match(r"[-./_]\w|[^A-Z]\S*?[-./_()\[]\S*\d|\d{4,}\Z", rest):
        return Join.NO if _YEAR.fullmatch(rest) else Join.YES
    if re.match(r"[A-Z][a-z]|[\w.-]++=", rest) and not re.search(r"[_#]|%[0-9A-F]{2}|/.*/", rest):
        return Join.NO
    # Programs break a word only when the line is full to its end, or holds nothing else.
    is_alone = len(head) + 6 > len(gap.line.lstrip("> "))
    is_brimful = is_alone or len(gap.line) + len(head) // 3 >= 0.95 * max(gap.width, _LONG)
    is_path = _is_like_path(gap) or _LONG_WORDS.fullmatch(rest)
    if not (is_brimful and is_path) or (rest[0] == "/" and _is_in_list(gap)):
        return Join.NO
    is_widest = len(gap.line) >= max(gap.width, _LONG) and not _PAIR_OF_WORDS.fullmatch(rest)
    return Join.YES if gap.ends_clause or is_widest else Join.MAYBE


def _is_like_path(gap: Break) -> bool:
    rest = gap.rest
    is_pair = _PAIR_OF_WORDS.fullmatch(rest) and (rest.istitle() or not gap.ends_clause)
    if "/" in rest and not is_pair:
        return True
    if re.search(r"(?:[-_+][^\W_]++){3}|\w\+\w++\+\w", rest) or _ENDS_IN_EXTENSION.search(rest):
        return True
    return re.search(r"%[0-9A-F]{2}|\?\w++=|\.html?#|[0-9a-f]{24}", rest) is not None


def _is_in_list(gap: Break) -> bool:
    """Whether another link fills one of the two lines above or below."""
    above = before(gap.text, gap.start - len(gap.line), 400).splitlines()[-2:]
    below = gap.text[gap.end : gap.end + 400].splitlines()[1:3]
    return any(re.fullmatch(rf"[\s>]*+(?:{LINK_START}|/)\S*+", line) for line in above + below)


def _is_prose(gap: Break) -> bool:
    return gap.rest.isalpha() and not gap.ends_clause
