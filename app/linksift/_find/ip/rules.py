"""Whether numbers with dots or colons are an IP address, or a version, a section or code."""

from linksift._context import numbering
from linksift._context.signs import Candidate, Sign
from linksift._find.ip.candidates import Form
from linksift._find.rules import LISTED, Drop, Rule, RuleTable, Trigger, near_miss, noted

OTHER_NUMBER = near_miss("version_or_code")
_VERSION_LIKE = noted("version_like")

WELL_FORMED = (Form.FAMILIAR, Form.IPV4, Form.LOW)
_DOTTED = (*WELL_FORMED, Form.MALFORMED)
_UNFAMILIAR = (Form.IPV4, Form.LOW, Form.MALFORMED)

# As tcpdump and BSD's netstat write it.
_DOTTED_PORT = (
    Sign(after=r"\.[0-9]{1,5} > ")
    | Sign(after=r"\.[0-9]{1,5}:", before=r"[0-9a-z] > ")
    | Sign(after=r"\.[0-9]{1,5} .{0,60}(?:ESTABLISHED|LISTEN|_WAIT|SYN_SENT)", before=r"  ")
)
_ADDRESS_SIGN = (
    Sign(after=r":[0-9]{2,5}\b|/(?:8|[12][0-9]|3[0-2])(?![\w./])", before=r"[^A-Za-z]")
    | Sign(after=r"/(?:1[0-2][0-9]|[0-9]{1,2})\b", inside=":")
    | Sign(before=r"://|%[0-9A-Fa-f]{2}")
    | Sign(before=r"""(?<![A-Za-z])(?i:ip(?:v[46])?|addr(?:ess)?|host|dns)["']?[ :=_-]{0,3}["']?""")
)
_VERSION_WORD = Sign(
    before=r"(?<![A-Za-z])(?i:versions?|ver\.?|release|build|firmware|rev(?:ision)?|oid)"
    r"""(?: is| to)?[ :]{1,3}["'`(]?"""
)
_SECTION_WORD = Sign(
    before=r"(?:(?<![A-Za-z])(?i:(?:sub)?(?:sections?|clauses?)|chapter|paragraph|annex|appendix"
    r"|article|table|figure|item|step|rule|requirement|abschnitt|kapitel|sección|chapitre"
    r"|(?:sect?|fig|para|ch)\.)|§|RFC ?[0-9]++,?)(?<=[\w.§,])[\s-]{0,9}"
    r"(?:[0-9.]++(?:,| and| or| to) )*"
)
_HEADING = Sign(after=r"\.?[ \t]++[A-ZÀ-Þ][a-zß-ÿ]|\. ++\w", before=r"\n[ \t#*]*+")
_IN_A_WORD = Sign(before=r"[A-Za-z]") | Sign(after=r"[A-Za-z]")
_IN_A_NAME = (
    Sign(before=r"[A-Za-z][0-9]*+[_/@-]|[A-Za-z]\.|[\^~]")
    | Sign(after=r"[_+-][A-Za-z]|\.[A-Za-z]|-[0-9]++(?!\.)")
    | Sign(before=r"[\w>] \(?[<>=]= ?")
)
_AFTER_A_NAME = Sign(before=r"\b[A-Z][A-Za-z]*[a-z] ", inside=r"\.0\b")


def _on(sign: Sign | None, *forms: Form) -> Trigger[Form]:
    return Trigger(lambda form: form in forms, sign)


RULES = RuleTable[Candidate, Form](
    Drop(
        "the end of a longer number",
        numbering.AFTER_MORE_PARTS,
        trigger=_on(None, *_DOTTED),
        example="1.3.6.1.4.1.⟦11.2.3.4⟧",
        counter_example="Blocked.⟦192.0.2.1⟧",
    ),
    Rule(
        "a port after a dot",
        LISTED,
        trigger=_on(_DOTTED_PORT, *WELL_FORMED),
        example="IP ⟦192.0.2.1⟧.443 > 192.0.2.2.50123: Flags",
        counter_example="⟦1.3.6.1⟧.4 is private",
    ),
    Drop(
        "the start of a longer number",
        numbering.BEFORE_MORE_PARTS,
        trigger=_on(None, *_DOTTED),
        example="⟦1.3.6.1⟧.4.1",
        counter_example="It is ⟦192.0.2.1⟧. 4 more follow.",
    ),
    Drop(
        "a version after a v",
        numbering.AFTER_V,
        trigger=_on(None, *_DOTTED),
        example="v⟦10.2.0.4⟧",
        counter_example="srv ⟦10.2.0.4⟧",
    ),
    Drop(
        "the value of a version's key",
        numbering.VERSION_FIELD,
        trigger=_on(None, *_DOTTED),
        example="System, Version=⟦4.0.0.0⟧",
        counter_example="server=⟦4.0.0.1⟧",
    ),
    Drop(
        "a package's version",
        numbering.PINNED_VERSION,
        trigger=_on(None, Form.LOW, Form.MALFORMED),
        example="opencv-python==⟦4.8.0.74⟧",
        counter_example="ip.src==⟦192.0.2.1⟧",
    ),
    Drop(
        "a product in a User-Agent",
        numbering.PRODUCT,
        trigger=_on(None, *_DOTTED),
        example="(KHTML, like Gecko) Chrome/⟦41.0.227.1⟧ Safari/537.36",
        counter_example="to node/⟦10.0.0.1⟧",
    ),
    Drop(
        "a product with a round version",
        numbering.ROUND_PRODUCT,
        trigger=_on(None, *_UNFAMILIAR),
        example="Chrome/⟦120.0.0.0⟧",
        counter_example="DIRECT/⟦93.184.216.34⟧",
    ),
    Drop(
        "later numbers of a drawing's path",
        numbering.AFTER_PATH_DATA,
        trigger=_on(None, *_UNFAMILIAR),
        example='d="M1 2c.5-.2 ⟦1.12.37.5⟧ 2"',
        counter_example="0.5 ⟦1.12.37.5⟧",
    ),
    Drop(
        "first numbers of a drawing's path",
        numbering.BEFORE_PATH_DATA,
        trigger=_on(None, *_UNFAMILIAR),
        test=lambda found: not found.text.startswith(" ", found.end) or found.behind[0] in "Mm",
        example='d="M⟦1.12.37.5⟧c.5-.2 1 2"',
        counter_example="⟦1.12.37.5⟧ .5",
    ),
    Rule(
        "an unused range with a prefix length, a scheme or a label",
        LISTED,
        trigger=_on(_ADDRESS_SIGN, Form.UNUSED),
        example="route ⟦a::b⟧/64",
        counter_example="route ⟦a::b⟧",
    ),
    Rule(
        "a part above 255, or a leading zero",
        near_miss("bad_ip"),
        trigger=_on(None, Form.MALFORMED),
        example="⟦192.168.001.010⟧",
        counter_example="⟦192.168.1.10⟧",
    ),
    Rule(
        "after a word for a version",
        OTHER_NUMBER,
        trigger=_on(_VERSION_WORD, *_DOTTED),
        example="firmware ⟦10.2.0.4⟧",
        counter_example="firewall ⟦10.2.0.4⟧",
    ),
    Rule(
        "after a word for a section",
        OTHER_NUMBER,
        trigger=_on(_SECTION_WORD, *_DOTTED),
        test=lambda found: max(map(int, found.text[found.start : found.end].split("."))) < 100,
        example="See section ⟦4.5.3.1⟧.",
        counter_example="the rule ⟦192.168.0.1⟧",
    ),
    Rule(
        "a heading's number",
        OTHER_NUMBER,
        trigger=_on(_HEADING, Form.LOW),
        example="⟦4.5.3.1⟧. Size limits",
        counter_example="⟦8.8.8.8⟧ Google",
    ),
    Rule(
        "low numbers in the name of a file or a package",
        OTHER_NUMBER,
        trigger=_on(_IN_A_NAME | _IN_A_WORD, Form.LOW),
        example="driver-⟦2.6.1.4⟧.tar.gz",
        counter_example="access-⟦192.0.2.1⟧.log",
    ),
    Rule(
        "a name in reverse DNS",
        OTHER_NUMBER,
        trigger=_on(Sign(after=r"\.(?i:in-addr)\."), *_DOTTED),
        example="⟦34.216.184.93⟧.in-addr.arpa",
        counter_example="⟦93.184.216.34⟧.example.net",
    ),
    Rule(
        "before a letter",
        _VERSION_LIKE,
        trigger=_on(Sign(after=r"[A-Za-z]"), Form.IPV4),
        example="⟦91.0.44.2⟧b",
        counter_example="⟦91.0.44.2⟧ b",
    ),
    Rule(
        "low numbers after a name",
        _VERSION_LIKE,
        trigger=_on(_AFTER_A_NAME, Form.LOW),
        example="Oracle ⟦11.2.0.4⟧",
        counter_example="from ⟦11.2.0.4⟧",
    ),
    Drop(
        "a slice",
        numbering.SLICE,
        trigger=_on(None, Form.UNUSED),
        example="rows[⟦1::2⟧]",
        counter_example="localhost[⟦::1⟧]",
    ),
    Drop(
        "a name in a namespace",
        numbering.SCOPED_NAME,
        trigger=_on(None, Form.UNUSED),
        example="⟦Face::add⟧(1)",
        counter_example="⟦fe80::add⟧(eth0)",
    ),
    Drop(
        "bytes in hex",
        numbering.BYTES,
        trigger=_on(None, Form.UNUSED),
        example="⟦00:1a:2b:ff:fe:3c:4d:5e⟧",
        counter_example="⟦2001:db8:0:0:0:0:0:1⟧",
    ),
    Rule(
        "one or two groups in an unused range",
        OTHER_NUMBER,
        trigger=_on(Sign(before=r"[^:]", inside=r"(?<![\w:])\w*+::\w*+\Z"), Form.UNUSED),
        example="⟦A::B⟧",
        counter_example="⟦fe80::1⟧",
    ),
    Rule("an address", LISTED, example="from ⟦192.0.2.1⟧", counter_example="v⟦1.0.2.1⟧"),
    # A log has a port after most addresses, so only a doubted one is asked about it.
    Rule(
        "a port, a prefix length, a scheme or a label",
        LISTED,
        overrules=(OTHER_NUMBER, _VERSION_LIKE),
        trigger=_on(_ADDRESS_SIGN, *WELL_FORMED),
        example="node/⟦5.6.7.8⟧:8020",
        counter_example="node/⟦5.6.7.8⟧",
    ),
)
