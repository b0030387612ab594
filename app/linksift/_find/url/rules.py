"""Where a link ends when a delimiter may be its own, and what is doubtful about its end.

At a delimiter, a `Drop` and the decision `CUT` end the link. With any other it goes on.
"""

import re

from linksift._context import delimited, prose
from linksift._context.evidence import proof_of
from linksift._context.lines import line_after
from linksift._context.signs import Sign
from linksift._find.hosts import has_tld
from linksift._find.rules import LISTED, Drop, Rule, RuleTable, Trigger, noted, restored
from linksift._find.url import link_ends
from linksift._find.url.candidates import End, Link

CUT = noted("partial")  # told from the next by its identity
_PARTIAL = noted("partial")
_RUN_ON = noted("run_on")
_WRAPPED = noted("wrapped")

_NEXT_EMAIL = re.compile(r"[,;][\w.+'-]{1,64}+@([\w.-]++)")
# As in "w_320,q_70/a.jpg", "Paris,_Texas" and "1.5,2.5", but not before a date or "n/a".
_REST_OF_LINK = Sign(
    after=r"[,;](?:[_+%]|jsessionid=|(?<=\d[,;])-?\d++\.\d"
    r"|(?![nN]/[aA]\b)[\w,;.:=%+~-]{0,100}+/(?!\d\d?/|\d{4}\b|/))"
)
_MORE_WORDS = re.compile(r"(?<=[a-z])(?:,[a-z]++){2,}(?!\S)")
# Markup in which the link seems to end early.
_TRIMMED = Sign(before=r"<|\]\(", after=r"[.,;:!?]++[>)]")
_SPACE_IN_DESTINATION = Sign(before=r"\]\(", after=r"""(?:[ ][^\s()"'=]++){1,8}\)""")
_MAY_BE_GLUED = Sign(inside=link_ends.MAY_BE_GLUED)
_ATTRIBUTE = Sign(before=r"""(?i:href|src|action)=["']""")


def _at(*ends: End, sign: Sign | None = None) -> Trigger[End]:
    return Trigger(ends.__contains__, sign)


def _precedes_email(link: Link) -> bool:
    email = _NEXT_EMAIL.match(link.text, link.end)
    may_be_parameter = link.in_query and not (link.is_opened_by_delimiter or link.cell_end)
    return bool(email and has_tld(email[1].rstrip("."))) and not may_be_parameter


def _may_end_cell(link: Link) -> bool:
    is_next_setting = link.more and link.more[1] and link.opener == "=" and not link.in_query
    if link.is_opened_by_delimiter or is_next_setting:
        return True
    # "/tags/red,green,blue" is one path, on however many lines.
    is_series = link.row and _MORE_WORDS.match(link.text, link.row.cuts[0])
    return bool(link.cell_end) and not (link.may_go_on or is_series)


def _may_run_on(link: Link) -> bool:
    is_in_row = link.cell_end and not (link.in_query or link.more)
    return link.text[link.end + 1].isalnum() and bool(is_in_row or not link.may_go_on)


def _ends_inside_markup(link: Link) -> bool:
    if _ATTRIBUTE.is_at(link):
        return line_after(link.text, link.end).lstrip()[:1] != link.opener
    return _TRIMMED.is_at(link) or _SPACE_IN_DESTINATION.is_at(link)


OWN_COMMA: Rule[Link, End] = Rule(
    "a comma before more of a link",
    LISTED,
    trigger=_at(End.COMMA, sign=_REST_OF_LINK),
    example="⟦https://example.org/wiki/Paris,_Texas⟧",
    counter_example="⟦https://example.org/wiki/Paris,Texas⟧",
)

RULES = RuleTable[Link, End](
    Drop(
        "the end of a cell",
        lambda link: proof_of(link.cell_end),
        trigger=_at(End.COMMA, End.BAR),
        example="link,status\n⟦https://example.com/?a=1⟧,200",
        counter_example="Thanks,Tom\n⟦https://example.com/?ids=1,200⟧",
    ),
    Drop(
        "a bar of a wiki, a chat or a table",
        delimited.BAR_OF_MARKUP,
        trigger=_at(End.BAR),
        test=lambda link: not (link.in_brackets or link.opener in ('"', "'", "(")),
        example="<⟦https://example.com/?a=1⟧|label>",
        counter_example="See ⟦https://example.com/?font=Lato|Inter⟧",
    ),
    Rule(
        "a delimiter in brackets, in quotes or in a quoted cell",
        LISTED,
        trigger=_at(End.COMMA, End.BAR),
        test=lambda link: (
            link.in_brackets
            or (link.rows and link.rows[0].sure and not link.row and link.text[link.end] != "|")
            or (link.opener in ('"', "'", "(", "<") and not _precedes_email(link))
        ),
        example="⟦https://example.com/items(a,b)⟧",
        counter_example="⟦https://example.com/items/a,b⟧",
    ),
    Rule(
        "a bar that may end a cell",
        CUT,
        trigger=_at(End.BAR),
        test=lambda link: link.row and (link.row.cuts[0] < link.start or not link.in_query),
        example="⟦https://example.com/a⟧|Draft\nhttps://example.com/b|Live",
        counter_example="⟦https://example.com/a|Draft⟧",
    ),
    Rule(
        "a bar in a path",
        _RUN_ON,
        trigger=_at(End.BAR),
        test=lambda link: not link.in_query,
        example="⟦https://example.com/a|Draft⟧",
        counter_example="⟦https://example.com/?font=Lato|Inter⟧",
    ),
    Drop(
        "a comma before an email address",
        delimited.BEFORE_EMAIL,
        trigger=_at(End.COMMA),
        test=_precedes_email,
        example="⟦https://example.com/a⟧,ana@example.com",
        counter_example="⟦https://example.com/?to=bo,ana@example.com⟧",
    ),
    OWN_COMMA,
    Rule(
        "a comma after one that is the link's own",
        LISTED,
        trigger=_at(End.COMMA),
        test=lambda link: link.owns_commas,
        example="⟦https://example.com/w_3,h_2/a,b⟧",
        counter_example="⟦https://example.com/a,b⟧",
    ),
    Drop(
        "the delimiter that opened it",
        delimited.BETWEEN_DELIMITERS,
        trigger=_at(End.COMMA),
        test=lambda link: not link.may_go_on,
        example="Sale,⟦https://example.com/sale⟧,Draft",
        counter_example="Sale,⟦https://example.com/sale⟧,sale.png",
    ),
    Drop(
        "the end of a cell in rows with no header",
        lambda link: link.plain_cell_end,
        trigger=_at(End.COMMA),
        test=lambda link: not link.may_go_on,
        example="⟦https://example.com/a⟧,200,OK\nhttps://example.com/b,404,Gone",
        counter_example="⟦https://example.com/a/red,big,new⟧\nhttps://example.com/a/red,old,wet",
    ),
    Rule(
        "a comma that may end a cell or a setting",
        CUT,
        trigger=_at(End.COMMA),
        test=_may_end_cell,
        example="Endpoint=⟦https://example.com/a⟧;Key=1",
        counter_example="See ⟦https://example.com/a;Key=1⟧",
    ),
    Rule(
        "a comma before a word",
        _RUN_ON,
        trigger=_at(End.COMMA),
        test=_may_run_on,
        example="⟦https://example.com/a,Draft⟧",
        counter_example="⟦https://example.com/0,12.html⟧",
    ),
    Rule(
        "an indented line in a target",
        _WRAPPED,
        trigger=_at(End.TARGET, sign=Sign(inside=r"\n[ \t]*?[ ]|[ ]\r?\n")),
        example='<a href="⟦https://example.com/a\n  b⟧">',
        counter_example='<a href="⟦https://example.com/a\nb⟧">',
    ),
    Rule(
        "more markup in a target, whose quote was not closed",
        _RUN_ON,
        trigger=_at(End.TARGET, sign=Sign(inside=r" [\w-]++=\Z|</[a-z]")),
        example='<a href="⟦https://example.com/a&lt;/b⟧">',
        counter_example='<a href="⟦https://example.com/a&lt;b⟧">',
    ),
    Rule(
        "before an ellipsis",
        noted("cut"),
        trigger=_at(
            End.HOST, End.PATH, sign=Sign(after=rf"\[(?:{prose.ELLIPSIS})\]|{prose.ELLIPSIS}")
        ),
        test=lambda link: link_ends.may_be_cut_host(link.text[link.start : link.end]),
        example="⟦https://example.com/very/lo⟧…",
        counter_example="⟦https://example.com⟧… or not",
    ),
    Rule(
        "markup that goes on after it",
        _PARTIAL,
        trigger=_at(End.PATH, sign=delimited.NOT_CLOSED),
        test=_ends_inside_markup,
        example="[a](⟦https://example.com/my⟧ file.pdf)",
        counter_example="[a](⟦https://example.com/my⟧ and then",
    ),
    Rule(
        "before a backslash and a word",
        _PARTIAL,
        trigger=_at(End.PATH, sign=Sign(after=r"\\[^\W_]")),
        example="⟦https://example.com/a⟧\\b",
        counter_example="⟦https://example.com/a⟧\\ b",
    ),
    Rule(
        "a sentence, a rule or a footnote's mark glued to its path",
        restored(link_ends.without_glued),
        trigger=_at(End.PATH, sign=_MAY_BE_GLUED),
        test=lambda link: link_ends.is_surely_glued(link.text, link.start, link.end),
        example="⟦https://example.com/tickets.Please⟧ bring one",
        counter_example="⟦https://example.com/docs/io.Reader⟧ reads",
    ),
    Rule(
        "words or marks glued to its path",
        _RUN_ON,
        trigger=_at(End.PATH, sign=_MAY_BE_GLUED),
        test=lambda link: link_ends.has_glued_end(link.text, link.start, link.end),
        example="⟦https://example.com/page.Tomorrow⟧",
        counter_example="⟦https://example.com/api/System.Text⟧",
    ),
    Rule(
        "any other link",
        LISTED,
        example="See ⟦https://example.com/a⟧.",
        counter_example="See ⟦https://example.com/a⟧…",
    ),
)
