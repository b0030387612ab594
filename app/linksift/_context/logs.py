"""Whether a line was written by a program. A date and a time alone are only a guess."""

import re
from functools import lru_cache

from linksift._context.decoded_text import Span
from linksift._context.evidence import Evidence, Guess, Proof
from linksift._context.lines import line_after, line_before

_LEVELS = ("INFO", "WARN", "WARNING", "ERROR", "FATAL", "DEBUG", "TRACE")
_METHODS = ("GET", "POST", "PUT", "HEAD", "DELETE")
# The kernel's uptime, a Unix time, a file's mode, or syslog's time, host and program.
_START = re.compile(
    r"\[ *\d++\.\d++\]|\d{10}\b|[-dl][-r][-w][-xs][-rwxst]{6}"
    r"|[A-Z][a-z]{2} [ \d]\d \d\d:\d\d:\d\d \S++ [a-z]\S*[:\]] "
)
# Each opens with a literal, which Python finds many times as fast as a choice.
_SIGNS = tuple(
    map(
        re.compile,
        (
            r"HTTP/\d",
            r":\d\d?:\d\d?[.,:]\d{3}(?:\d{3})?(?![\d ()-]{6})\b",  # milliseconds
            r"\[(?:(?:error|warn|notice|info|debug)\]|(?<=\w\[)\d++\]:)",
            r"=(?:(?<=\b[pu]id=)|(?<=\blevel=)|(?<=\bts=))",
            r"\.(?<=\d\.)\d++\.\d++\.\d++:\d",
            *(rf"{word}(?<=\b{word})\b" for word in _LEVELS),
            *(rf"{word}(?<=\b{word}) /" for word in _METHODS),
        ),
    )
)
_TIME = re.compile(r":(?<=\d:)\d\d:\d\d")
UNIX_TIME = re.compile(r"1(?<![\w+.-]1)(?![38]00)\d{9}(?:\d{3})?\b")  # 1800… is a free call
# An exported chat has times with seconds too.
_CHAT_LINE = re.compile(
    r"\W{0,2}\d\d?[./]\d\d?[./]\d{2,4},? [\d:]{7,8}(?:\s[AP]M)?(?:\]| -)"
    r" (?!Info|Warn|Error|Debug)[A-Z][a-z]++(?: \w++){0,2}: "
)
_BEFORE, _AFTER = 400, 200  # how much of its line is evidence about a position
_SAMPLE, _SAMPLED_EVERY = 256, 4096  # characters
_FEWEST_IN_SAMPLE = 4
_LONE_RETURN = re.compile(r"\r(?!\n|\Z)")
_LOG_LINE = Proof("a log's line")
_TIMED_LINE = Guess("a log's line")


def log_line(text: str, start: int, end: int) -> Evidence:
    """What the rest of the line says. A log has its time and level at the start, far back."""
    line = f"{line_before(text, start, _BEFORE)} {line_after(text, end, _AFTER)}"
    if _CHAT_LINE.match(line):
        return None
    if _START.match(line) or any(sign.search(line) for sign in _SIGNS):
        return _LOG_LINE
    if UNIX_TIME.fullmatch(text, start, end):
        return _LOG_LINE if any(map(str.isdigit, line)) else None
    if UNIX_TIME.search(line):
        return _LOG_LINE if sum(map(str.isdigit, line.split())) > 1 else _TIMED_LINE
    return _TIMED_LINE if _TIME.search(line) else None


def proven_lines(text: str) -> list[Span]:
    """Stretches of whole lines with a sign of a log in reach of every position.

    A log repeats its format, so only the signs that are frequent in a sample are looked for.
    """
    sample = "\n".join(text[at : at + _SAMPLE] for at in range(0, len(text), _SAMPLED_EVERY))
    signs = tuple(sign.pattern for sign in _SIGNS if len(sign.findall(sample)) >= _FEWEST_IN_SAMPLE)
    if not signs or ("\r" in text and _LONE_RETURN.search(text)):
        return []
    return [found.span(1) for found in _lines_with(signs).finditer(text)]


@lru_cache(maxsize=32)
def _lines_with(signs: tuple[str, ...]) -> re.Pattern[str]:
    # A sign and what it looks at have less than 32 characters.
    has_sign = "|".join(f".{{0,{_AFTER - 32}}}{sign}" for sign in signs)
    line = rf"(?={has_sign})(?!{_CHAT_LINE.pattern}).{{0,{_BEFORE}}}+\n"
    return re.compile(rf"\n((?>(?:{line})+))")
