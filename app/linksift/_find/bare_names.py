"""Hosts written with no scheme, told from file names and code by the evidence around them."""

import re

from linksift._find.chars import (
    COMMON_STOPS,
    INVISIBLE,
    after_unspaced,
    before,
    line_after,
    line_before,
    may_open_with_sentence,
)
from linksift._find.hosts import HOST_RUN, TLDS, fits_dns, has_tld, host_end, is_well_formed

# A name's notes, or None when it is plainly no host.
Verdict = tuple[str, ...] | None
# In place of notes: not listed, but reported as a near miss.
UNLIKELY = ("unlikely",)


def _words(listing: str) -> frozenset[str]:
    return frozenset(listing.split())


# No standard says how an ending is mostly used, so these sets are our own judgement.
_SURE = _words("com org net edu gov mil")
_MOSTLY_FILES = _words("zip mov md py sh rs so pm ps mk tf cf cab java pub sc gs sv mm")
_MOSTLY_CODE = _words(
    "name data map style next target date search select call open read save show run new now "
    "final properties total author case fail free got here how like phone play post prod "
    "property safe secure you"
)
_OFTEN_EITHER = _words("pl cc ml id am ac")
# With the countries' endings, these are read as domains unless something speaks against it.
_POPULAR = _words(
    "info biz int xyz online site shop store app dev tech club blog top pro cloud live news mobi "
    "asia website design agency studio digital media art travel museum cat berlin london nyc"
)
_RECEIVERS = _words(
    "self this cls os sys window document console process logger logging log math np pd plt df "
    "obj object item el elem element node event err error e req res request response ctx context "
    "props state args opts options config settings params user row record model result data "
    "file path string str array list values java android system module daemon kern"
)
_SECOND_LEVEL = _words("com co org net gov edu ac")

# A dot before what could be a last label.
_LAST_DOT = re.compile(
    r"\.(?=[^\x00-@])(?<=[^\s.]\.)(?:([A-Za-z]{2,24}+)(?![0-9\xc0-\u024f]|\.[A-Za-z0-9])"
    r"|[A-Za-z]{0,24}+[\xc0-\u024f]|[^\x00-\x7f\W\d])"
)
_SURE_ENDING = re.compile(rf"\.(?:com|org|net)(?=[.,!?)]?(?:[{COMMON_STOPS}]|\Z))")
_PLAIN_NAME_BACKWARDS = re.compile(rf"[a-z0-9]++(?:[.-][a-z0-9]++){{0,9}}(?=[{COMMON_STOPS}])")
_NOT_A_FIRST_LABEL = re.compile(r"(?:com|org|io|javax?|self|this)\.")
_LABEL_STARTS = TLDS | {"xn"}
_LOCAL_PART = re.compile(r"[\w.+'=%&#-]{0,200}+@")
_DOMAIN_WORD = re.compile(
    r"(?i:\b(?:visit|(?:web)?sites?|domains?|hosts?(?:name)?|homepage|url|go to|browse|dns|whois"
    r"|ping|dig|nslookup)\b[\s\"':=]{1,4}(?:(?:is|at) )?)\Z"
)
_FILE_WORD = re.compile(
    r"(?i:\b(?:run|edit|perl|files?|scripts?|attached|attachment|compile|cat|chmod|import"
    r"|package|using)\b[\s\"':=`]{1,4})\Z"
)
_CODE_AFTER = re.compile(
    r"\[|\s?(?:[-+*|&!=]?=|&&|\|\||\?\?)|\)++;|\)*+\s?\}| import\b| is (?:not )?None"
)
_CODE_BEFORE = re.compile(r"(?:\w[(\[]|[-+!=]= ?|=> ?|&& ?|\|\| ?|[{$]\{ ?|[)\]?]\.|[$!]|:`~?)\Z")
# Weaker signs, which prose and settings show too.
_CODE_LINE = re.compile(
    r"\w = \Z|\w\([^)]*, \Z|\b(?:SELECT|WHERE) |^\s*+(?:return|import|assert|elif|raise|yield) "
    r"|^\s++(?:if|for|or|and) |^\s*+if not "
)
# Labels that programs and files have and hosts do not: "my_notes", "getValue", "page.html.in".
_NOT_A_HOST = re.compile(
    r"[A-Za-z0-9]_|\._|^[a-z]++[A-Z]|\.[a-z]*+[A-Z][a-z]|^Makefile|\.(?:html|js|h|c)\."
)
_MAY_BE_FILE = re.compile(r"^[A-Z]{5,}+\.[a-z]|\.[\w-]++\.in$")  # "THANKS.in", "a.pc.in"
# Products, namespaces and degrees: "ASP.NET", "System.Net", "Safari.app", "B.Com".
_TECHNICAL_NAME = re.compile(r"[A-Z]{2,3}\.NET|System\.Net|[A-Z][a-z]++\.app|[BM]\.Com")
_LIST_NEIGHBOUR = re.compile(r"\.(?:com|org|net)\b")


def last_dots(text: str) -> list[int]:
    """Where the dots are that may stand before a top-level domain."""
    return [
        found.start()
        for found in _LAST_DOT.finditer(text)
        if not (label := found[1]) or label.lower() in _LABEL_STARTS
    ]


def read(text: str, dot: int, floor: int, *, after_at: bool) -> tuple[int, int, Verdict]:
    """The start, end and verdict of the name around a dot. ``after_at`` allows "@" before it."""
    if sure := _SURE_ENDING.match(text, dot):
        # The commonest case, in one step.
        name = _PLAIN_NAME_BACKWARDS.match(text[max(floor, dot - 60) : dot][::-1])
        if name and not _NOT_A_FIRST_LABEL.match(text, dot - name.end()):
            return dot - name.end(), sure.end(), ()
    start = _name_start(text, HOST_RUN.start(text, dot, floor), dot)
    end = host_end(text, start)
    return start, end, _judge(text, start, end, after_at) if end > dot else None


def is_local_part(text: str, position: int) -> bool:
    """Whether the word at a position leads up to an "@"."""
    return _LOCAL_PART.match(text, position) is not None


def _name_start(text: str, run: int, dot: int) -> int:
    """Skip what is glued to the front: an ellipsis, a sentence, a dash or an emphasis mark."""
    word = text[run:dot].rpartition("...")[2]
    first_label = word.partition(".")[0] or word
    word = word[after_unspaced(first_label) :]
    word = word.lstrip("-·・" + INVISIBLE)
    marks = len(word) - len(word.lstrip("_"))
    if marks and text.startswith("_" * marks, host_end(text, dot - len(word))):
        word = word[marks:]
    if word.startswith(".") and before(text, dot - len(word)) in ("*", "@", " ", "=", '"', "\n"):
        word = word[1:]  # "*.example.com", and a cookie's ".example.com"
    return dot - len(word)


def _judge(text: str, start: int, end: int, after_at: bool) -> Verdict:
    host = text[start:end]
    lead = before(text, start, 3)
    if not (has_tld(host) and is_well_formed(host) and fits_dns(host)):
        return None
    if is_local_part(text, end) or (lead.endswith("@") and not after_at):
        return None
    *labels, tld = host.lower().split(".")
    if lead.endswith(("/", "\\", "%")) and not (after_at and _follows_host(text, start, tld)):
        return None
    if labels[0] in ("com", "org", "io", "java", "javax") and len(labels) > 1 and tld != "com":
        return None  # a package name, written backwards
    if labels[0] in ("self", "this") or _is_call(text, end):
        return None
    if text.startswith(";", end) and before(text, start, 7).endswith(("import ", "using ")):
        return None
    if _TECHNICAL_NAME.fullmatch(host) and not line_before(text, start, 20).isupper():
        return ("file_like",)
    if tld in _SURE or not tld.isascii() or tld.startswith("xn--"):
        return ("run_on",) if may_open_with_sentence(text, start) else ()
    if labels[0] == "www" or (len(labels) > 1 and labels[-1] in _SECOND_LEVEL):
        return ()
    return _weigh(text, start, end, labels, tld)


def _weigh(text: str, start: int, end: int, labels: list[str], tld: str) -> Verdict:
    """Weigh a name whose ending is also a word, a file extension or an attribute."""
    host = text[start:end]
    line, rest = line_before(text, start, 60), line_after(text, end, 60)
    if all(map(str.isdigit, labels)) or (line.endswith(".") and not line.endswith(("...", "*."))):
        return None  # a number, a CSS class, or a member of something else
    if _DOMAIN_WORD.search(line):
        return ()
    quoted = line[-1:] in ('"', "'") and rest[:1] in (line[-1:], "/", ":")
    common = (len(tld) == 2 or tld in _POPULAR) and tld not in _OFTEN_EITHER
    # In "key=value" the value is data, not code.
    is_data = quoted or (common and re.search(r"[\w-]=\Z", line))
    receiver = labels[0] in _RECEIVERS or (len(labels[0]) == 1 and not common and len(labels) > 1)
    if receiver and (len(labels) == 1 or not common):
        return UNLIKELY if quoted or tld in _MOSTLY_FILES else None
    if not is_data and (_CODE_BEFORE.search(line) or _CODE_AFTER.match(rest)):
        return UNLIKELY if common else None
    in_code = not is_data and (_CODE_LINE.search(line) or (not common and rest.startswith(";")))
    if in_code and not common:
        return UNLIKELY
    written_tld = host[-len(tld) :]
    if not (written_tld.islower() or host.isupper()):
        return UNLIKELY if len(labels[0]) > 2 else None  # "done.It was", "M.Sc"
    has_path = re.match(r"/\w", rest) is not None
    if tld in _MOSTLY_FILES or tld in _MOSTLY_CODE:
        listed = has_path or line.endswith("@") or _in_list_of_domains(text, start, end)
        return ("file_like",) if listed else UNLIKELY
    if not has_path and (_NOT_A_HOST.search(host) or (not common and _FILE_WORD.search(line))):
        return UNLIKELY
    supported = has_path or line.endswith("@") or not (line.strip() or rest.strip())
    if tld in _OFTEN_EITHER:
        beside_domain = _LIST_NEIGHBOUR.search(line + rest) or _in_list_of_domains(text, start, end)
        supported = has_path or len(labels) > 1 or bool(beside_domain)
    if in_code or _MAY_BE_FILE.search(host) or (rest.startswith("-") and rest[1:2].islower()):
        return ("file_like",)
    if not (common or supported or ("-" in host and tld not in _OFTEN_EITHER)):
        return ("file_like",)
    return ("run_on",) if may_open_with_sentence(text, start) else ()


def _is_call(text: str, end: int) -> bool:
    """``logger.info("x")``, but not ``example.com(our site)``."""
    return text.startswith("(", end) and not re.match(r"\([a-z]++ [a-z]", text[end : end + 30])


def _follows_host(text: str, start: int, tld: str) -> bool:
    """``//cdn.example.com``, or a sure name after a word and a slash: ``site/example.com``."""
    token = line_before(text, start, 60).rpartition(" ")[2]
    if token == "\\\\":
        return True  # a Windows share
    if token.endswith("//"):
        return not token.endswith(("://", "///"))
    return tld in _SURE and token[:-1].isalpha() and token.endswith("/")


def _in_list_of_domains(text: str, start: int, end: int) -> bool:
    """Whether a name has a line to itself, beside a line that holds only a sure domain."""
    above, below = before(text, start, 80).split("\n"), text[end : end + 80].split("\n")
    if above[-1].strip() or below[0].strip():
        return False
    beside = (line.strip() for line in (*above[-3:-1], *below[1:3]))
    return any(" " not in line and _LIST_NEIGHBOUR.search(line) for line in beside)
