"""Whether a name with a real TLD and no scheme is a domain, a file's name or code."""

import re

from linksift._context import addresses, code, prose
from linksift._context.evidence import proof_of
from linksift._context.lines import line_after, line_before
from linksift._context.signs import Sign
from linksift._find.chars import may_open_with_sentence
from linksift._find.domain import nearby
from linksift._find.domain.candidates import Name
from linksift._find.domain.spelling import Form, Tld
from linksift._find.rules import LISTED, Drop, Rule, RuleTable, Trigger, near_miss, noted
from linksift._grammar import COMMONEST_TLD, LISTED_SCHEME, MOSTLY_FILE_TLDS, WORD_TLDS, words

_FILE_LIKE = noted("file_like")
_FILE_OR_CODE = near_miss("file_or_code")
_DOUBTS = (_FILE_LIKE, _FILE_OR_CODE)
_CLAUSE = 60  # how much of its line is evidence about a name, on each side

_LINK_SLASHES = Sign(before=rf"""["']//|\b{LISTED_SCHEME}:(?:\\{{1,2}}/?|/\\?)""") | Sign(
    before="(?<![:/])//", after=r"/\w"
)
_SHARE_OR_COMMENT = Sign(before=r"\s\\\\|(?<![:/])//")
_LONE_SLASH = Sign(before=r"\s/")
_WORD_AND_SLASH = Sign(before=r"\s[^\W\d_]++/")
_SITE_WORD = Sign(
    before=r"\b(?i:visit|(?:web)?sites?|domains?|hosts?(?:name)?|homepage|url|go to|browse|dns"
    r"""|whois|ping|dig|nslookup)\b[ \t"':=]{1,4}(?:(?:is|at) )?"""
)
_FILE_WORD = Sign(
    before=r"\b(?i:run|edit|perl|files?|scripts?|attached|attachment|compile|cat|chmod|import"
    r"""|package|using|skrypt\w*|plik\w*|uruchom)\b[ \t"':=`]{1,4}"""
)
_PLACE_WORD = Sign(before=r"\b(?i:on|via|(?<!look )at|auf|bei|unter|sur) ")
_URL_KEY = Sign(before=r"""(?i:url)["']? ?[:=] ?["']?""")
_SECTION = Sign(before=r"\n[ \t]*+\[\[?", after=r"""\]\]?[ \t]*+\r?\n\s*+(?:[\w"'.-]++ ?=|\[|#)""")
_SETTING_WORD = Sign(
    before=r"\b(?i:propert(?:y|ies)|key|config(?:uration)?|setting|option|parameter|attribute"
    r"""|variable|field|metric|logger)[ :]{1,2}["'`]?"""
)
_COOKIE_DOT = Sign(before=r"""[="']\.""")
_NAMING_ATTRIBUTE = Sign(before=r"""(?<![\w:])(?:(?:file)?name|id|class)=["']""")
_INDENTED_COMMAND = Sign(before=r"\n[ \t]++[a-z]++ ", after=r"[\r\n]")
_KEY = Sign(after=": ", before=r"\n[ \t]*+")
_OWN_LINE = Sign(before=r"[\r\n][ \t]*+", after=r"[ \t]*+(?![^\r\n])")
_FILE_TALK = re.compile(
    r"(?i:\b(?:files?|scripts?|(?:re)?compil\w++|packages?|templates?|director(?:y|ies)|folders?"
    r"|edit|commit|pip|perl|autoconf|dependenc\w++)\b)"
)
_PRODUCT = re.compile(r"[A-Z]{2,3}\.NET|(?:System|Microsoft)\.Net|[A-Z][a-z]++\.app|[BM]\.Com")
_MIXED_CASE = re.compile(r"^[a-z]++[A-Z]|\.[a-z]*+[A-Z][a-z]")
_SURE_DOMAIN = re.compile(rf"\.{COMMONEST_TLD}\b")
_INDONESIAN_SUFFIXES = words("go or my web sch biz desa")


def _unsure(sign: Sign | None = None) -> Trigger[Form]:
    return Trigger(lambda form: form.is_unsure, sign)


def _may_be_code(sign: Sign) -> Trigger[Form]:
    return Trigger(lambda form: form.is_unsure or form.is_member or form.is_variable, sign)


def _clause(name: Name) -> str:
    left, right = (
        line_before(name.text, name.start, _CLAUSE),
        line_after(name.text, name.end, _CLAUSE),
    )
    return f"{left} {right}"


def _is_in_path(name: Name) -> bool:
    """But not ``//cdn.example.com``, or a sure name after a word: ``site/example.com``."""
    after_word = name.form.tld is Tld.SURE and _WORD_AND_SLASH.is_at(name)
    may_be_host = after_word or _LINK_SLASHES.is_at(name) or _SHARE_OR_COMMENT.is_at(name)
    return not (name.wants_hosts and may_be_host)


def _may_follow_separator(name: Name) -> bool:
    """``Phone/example.de`` is no path, as ``src/main.cc`` and ``application/vnd.ms-excel`` are."""
    form = name.form
    is_country = not (form.tld_is_word or form.may_be_source or form.is_variable or form.is_short)
    if not name.wants_hosts or name.has_path or name.text.startswith("-", name.end):
        return False
    return (is_country and name.host[1] != ".") or _LONE_SLASH.is_at(name)


def _may_be_data(name: Name) -> bool:
    """Settings have operators too: ``HOST=example.de``, ``site="example.build"``."""
    if name.has_path or name.is_quoted:
        return True
    is_setting = name.behind[0] == "=" and name.form.tld in (Tld.COMMON, Tld.FILE)
    return is_setting and (name.key.isupper() or name.has_domain_key or _SITE_WORD.is_at(name))


def _is_plainly_code(name: Name) -> bool:
    """Settings that hold a country's domain can look like code, so that takes a second sign."""
    form = name.form
    if _may_be_data(name) or not form.is_unsure or (form.tld is Tld.COMMON and name.has_domain_key):
        return False
    is_wordy = len(name.tld) > 2 or name.tld == "id" or name.host.index(".") <= 2
    return is_wordy or form.is_variable or form.is_member or name.first_label_is_code


def _is_operand(name: Name) -> bool:
    is_value = name.behind[0] == "=" and name.form.tld is Tld.COMMON and name.behind[1] not in "=!"
    return not (is_value or name.is_quoted)


def _is_attribute(name: Name) -> bool:
    """Lists and fields have brackets and operators too."""
    form = name.form
    is_wordy = form.is_member or form.is_variable or form.tld not in (Tld.COMMON, Tld.FILE)
    is_listed = name.is_in_field_of_domains or name.domains_beside if is_wordy else False
    return is_wordy and _is_operand(name) and not is_listed


def _has_members(name: Name) -> bool:
    """``shop.de`` may stand beside ``shop.cfg``, so a country code needs a program or a key."""
    if name.has_path:
        return False
    return bool(_KEY.is_at(name) or name.expression) and name.first_label_is_code


def _opens_sentence(name: Name) -> bool:
    """``Example.DE`` starts no sentence, as ``done.IT`` may."""
    first, *_, last = name.host.split(".")
    is_country = len(last) == 2 and last.isupper() and name.tld not in WORD_TLDS
    return not (last.islower() or name.host.isupper() or (is_country and len(first) > 2))


def _is_product(name: Name) -> bool:
    return (
        bool(_PRODUCT.fullmatch(name.host)) and not line_before(name.text, name.start, 20).isupper()
    )


def _is_supported(name: Name) -> bool:
    """Whether anything speaks for a name whose TLD does not."""
    if name.has_path or name.behind[0] == "@":
        return True
    if name.form.tld is Tld.RARE:
        return not name.is_quoted and (_OWN_LINE.is_at(name) or "-" in name.host)
    if _PLACE_WORD.is_at(name):
        return True
    *labels, last = name.host.lower().split(".")
    if last == "id":  # "batch.job.id" has several labels too
        return labels[-1] in _INDONESIAN_SUFFIXES
    if len(labels) > 1 or _SURE_DOMAIN.search(_clause(name)):
        return True
    is_polish = last == "pl" and not _OWN_LINE.is_at(name)
    is_polish = is_polish and nearby.is_in_polish(name.text, name.start, name.end)
    return is_polish or (last == "pl" and name.host[0].isupper())


def _is_called_a_site(name: Name) -> bool:
    """But a site has files too, and the value of a key "url" may be a relative one."""
    may_be_file = name.form.tld is Tld.FILE and (name.form.is_file_name or _URL_KEY.is_at(name))
    return not (may_be_file or name.may_be_assigned_code or proof_of(name.expression))


def _is_among_domains(name: Name, least: int) -> bool:
    is_odd = name.form.is_member or name.form.is_file_name or _opens_sentence(name)
    return not (is_odd or _is_product(name)) and name.domains_beside >= least


def _is_in_list_of_domains(name: Name) -> bool:
    least = 2 if name.form.tld in (Tld.FILE, Tld.ATTRIBUTE) else 1
    return name.tld not in MOSTLY_FILE_TLDS and _is_among_domains(name, least)


RULES = RuleTable[Name, Form](
    Drop(
        "the local part of an email",
        addresses.LOCAL_PART,
        example="⟦paula.de⟧@example",
        counter_example="⟦paula.de⟧ @example",
    ),
    Drop(
        "the name of a card's property",
        lambda name: name.context.cards.property_head(name.start),
        trigger=Trigger(sign=Sign(after="[:;]", before=r"[\r\n]")),
        example="BEGIN:VCARD\n⟦item3.ORG⟧:Acme",
        counter_example="Hosts\n⟦example.org⟧: up",
    ),
    Rule(
        "a sure TLD after a lone slash",
        _FILE_LIKE,
        trigger=Trigger(lambda form: not form.is_unsure, _LONE_SLASH),
        test=lambda name: name.wants_hosts and not name.has_path,
        example="Best in town /⟦example.com⟧",
        counter_example="cd /⟦example.com⟧/logs",
    ),
    Rule(
        "a common TLD after a slash between words",
        _FILE_OR_CODE,
        trigger=Trigger(lambda form: form.tld is Tld.COMMON, _LONE_SLASH | _WORD_AND_SLASH),
        test=_may_follow_separator,
        example="Phone/⟦example.de⟧",
        counter_example="src/⟦logo.ai⟧",
    ),
    Drop(
        "a part of a path",
        addresses.PATH,
        test=_is_in_path,
        example="src/⟦main.rs⟧",
        counter_example='src="//⟦cdn.example.de⟧/a"',
    ),
    Rule(
        "defanged",
        LISTED,
        trigger=Trigger(lambda form: form.is_unsure or form.is_member),
        test=lambda name: name.context.is_defanged(name.start) and name.tld not in MOSTLY_FILE_TLDS,
        example="Block ⟦example[.]md⟧",
        counter_example="It drops ⟦setup[.]zip⟧",
    ),
    Drop(
        "a call",
        code.CALL,
        example='⟦logger.info⟧("x")',
        counter_example="⟦example.com⟧(our site)",
    ),
    Drop(
        "an import",
        code.IMPORT,
        example="using ⟦Microsoft.Net⟧;",
        counter_example="⟦beispiel.de⟧ import duties",
    ),
    Drop(
        "a decimal with its unit",
        prose.VERSION,
        trigger=Trigger(lambda form: form.is_short),
        example="It is ⟦2.5.in⟧ wide",
        counter_example="Visit ⟦12306.cn⟧",
    ),
    Drop(
        "an abbreviation",
        prose.ABBREVIATION,
        trigger=Trigger(lambda form: form.is_short or (form.is_unsure and form.has_capitals)),
        example="Sprzedaje ⟦m.in⟧. chleb",
        counter_example="Use ⟦t.co⟧. or not",
    ),
    Rule(
        "after a link's slashes",
        LISTED,
        trigger=_unsure(_LINK_SLASHES),
        example='"//⟦example.sh⟧/x"',
        counter_example="// see ⟦example.sh⟧",
    ),
    Drop(
        "a selector",
        code.selector,
        trigger=_unsure(code.MAY_BE_SELECTOR),
        example="⟦body.blog⟧ p { margin: 0 }",
        counter_example="⟦my-site.io⟧ {\n  encode gzip\n}",
    ),
    Drop(
        "an operand in a program",
        lambda name: proof_of(name.expression),
        trigger=_unsure(code.BESIDE_OPERAND),
        test=lambda name: name.expression and _is_plainly_code(name),
        example="move(x, ⟦rect.top⟧);",
        counter_example="f() {\n  HOST=⟦example.io⟧; make\n}",
    ),
    Drop(
        "an attribute beside an operator",
        code.OPERATOR,
        trigger=Trigger(lambda form: form.is_unsure or form.is_member),
        test=_is_attribute,
        example="⟦order.id⟧ == 1",
        counter_example="host = ⟦data.info⟧",
    ),
    # From here on nothing is proven.
    Rule(
        "a value in a program",
        _FILE_OR_CODE,
        trigger=_may_be_code(code.BESIDE_OPERAND),
        test=lambda name: proof_of(name.expression) and not _may_be_data(name),
        example="show(x, ⟦labels.fr⟧);",
        counter_example='show(x, "⟦example.fr⟧");',
    ),
    Rule(
        "a package, a member or a variable's attribute",
        _FILE_OR_CODE,
        trigger=Trigger(lambda form: form.is_member or (form.is_variable and form.is_unsure)),
        example="Set ⟦user.email⟧ first",
        counter_example="See ⟦data.example.de⟧",
    ),
    Rule(
        "beside a program's punctuation",
        _FILE_OR_CODE,
        trigger=_unsure(code.PUNCTUATION | code.OPERATOR),
        test=lambda name: (
            _is_operand(name) and (name.form.tld_is_word or not _COOKIE_DOT.is_at(name))
        ),
        example="x += ⟦box.top⟧",
        counter_example="Domain=.⟦example.de⟧",
    ),
    Rule(
        "a key in settings",
        _FILE_OR_CODE,
        trigger=_unsure(_SECTION | _SETTING_WORD),
        test=lambda name: name.behind[0] == "[" or (name.form.tld_is_word and not name.has_path),
        example="[⟦languages.fr⟧]\nweight = 2",
        counter_example="[⟦example.fr⟧]\nis ours",
    ),
    Rule(
        "two sentences with no space",
        _FILE_OR_CODE,
        trigger=Trigger(lambda form: form.is_unsure and form.has_capitals),
        test=_opens_sentence,
        example="It was ⟦done.It⟧ is over",
        counter_example="Mehr bei ⟦Example.DE⟧",
    ),
    Rule(
        "as short as an abbreviation or a list's number",
        _FILE_OR_CODE,
        trigger=Trigger(lambda form: form.is_short),
        test=lambda name: (
            not name.has_path
            and (
                name.tld in WORD_TLDS
                or name.host[0].isdigit()
                or name.text.startswith(".", name.end)
            )
        ),
        example="Zna ⟦m.in⟧. Kraków",
        counter_example="Use ⟦a.ws⟧ for it",
    ),
    Rule(
        "an extension or an attribute, used like a domain",
        _FILE_LIKE,
        trigger=Trigger(
            lambda form: form.tld in (Tld.FILE, Tld.ATTRIBUTE),
            Sign(after=r"/\w") | Sign(before="@") | _SITE_WORD,
        ),
        test=lambda name: not name.may_be_assigned_code,
        example="See ⟦docs.rs⟧/regex",
        counter_example="Open ⟦main.rs⟧",
    ),
    Rule(
        "an extension or an attribute",
        _FILE_OR_CODE,
        trigger=Trigger(lambda form: form.tld in (Tld.FILE, Tld.ATTRIBUTE)),
        example="⟦backup.zip⟧",
        counter_example="⟦www.example.zip⟧",
    ),
    Rule(
        "spelled as an identifier",
        _FILE_OR_CODE,
        trigger=Trigger(
            lambda form: form.has_odd_label or (form.has_capitals and form.tld_is_word)
        ),
        test=lambda name: (
            not name.has_path and (name.form.has_odd_label or _MIXED_CASE.search(name.host))
        ),
        example="Use ⟦clientRect.top⟧",
        counter_example="Mehr auf ⟦meinBeispiel.de⟧",
    ),
    Rule(
        "after a word for a file",
        _FILE_OR_CODE,
        trigger=Trigger(lambda form: form.tld in (Tld.AMBIGUOUS, Tld.RARE), _FILE_WORD),
        test=lambda name: not name.has_path,
        example="run ⟦backup.pl⟧",
        counter_example="They run ⟦example.de⟧",
    ),
    Rule(
        "a member, in a program or as a key",
        _FILE_OR_CODE,
        trigger=_unsure(_KEY | _INDENTED_COMMAND | code.BESIDE_OPERAND),
        test=_has_members,
        example="⟦title.fr⟧: Salut\ntitle.en: Hi",
        counter_example="⟦shop.de⟧ reads shop.cfg",
    ),
    Rule(
        "a product or a degree",
        _FILE_LIKE,
        trigger=Trigger(lambda form: form.has_capitals),
        test=_is_product,
        example="Skills: ⟦ASP.NET⟧",
        counter_example="ORDER AT ⟦ABC.NET⟧",
    ),
    Rule(
        "a project's file, or in a sentence about files",
        _FILE_LIKE,
        trigger=Trigger(lambda form: form.may_be_source),
        test=lambda name: (
            not name.has_path
            and (
                name.form.is_project_file
                or (
                    name.host.count(".") == 1
                    and _FILE_TALK.search(_clause(name))
                    and not _PLACE_WORD.is_at(name)
                )
            )
        ),
        example="Compile the list in ⟦dev.in⟧",
        counter_example="Get the files at ⟦example.in⟧",
    ),
    Rule(
        "the name of an attachment or an element",
        _FILE_LIKE,
        trigger=_unsure(_NAMING_ATTRIBUTE),
        example='filename="⟦signature.ng⟧"',
        counter_example='title="⟦example.ng⟧"',
    ),
    Rule(
        "a word for a TLD, placed or used as code is",
        _FILE_LIKE,
        trigger=Trigger(lambda form: form.tld_is_word),
        test=lambda name: (
            not name.has_path and (code.STATEMENT.is_at(name) or name.first_label_is_code)
        ),
        example="x = ⟦box.top⟧",
        counter_example="x = ⟦example.de⟧",
    ),
    Rule(
        "a rare TLD and no other sign",
        _FILE_LIKE,
        trigger=Trigger(lambda form: form.tld in (Tld.AMBIGUOUS, Tld.RARE)),
        test=lambda name: not _is_supported(name),
        example="See ⟦hatchling.build⟧",
        counter_example="Serwis ⟦example.pl⟧ podał wiadomość",
    ),
    Rule(
        "after words with no spaces",
        noted("run_on"),
        trigger=Trigger(lambda form: not form.is_ascii),
        test=lambda name: may_open_with_sentence(name.text, name.start),
        example="⟦请访问我们的网站.cn⟧",
        counter_example="⟦例子.cn⟧",
    ),
    Rule("any other name", LISTED, example="See ⟦example.de⟧", counter_example="See ⟦example.md⟧"),
    # These look further, so only a doubted name pays for them.
    Rule(
        "after a word for a site",
        LISTED,
        overrules=_DOUBTS,
        trigger=Trigger(sign=_SITE_WORD),
        test=_is_called_a_site,
        example="Visit ⟦example.sh⟧",
        counter_example='{"url": "⟦intro.md⟧"}',
    ),
    Rule(
        "in a list of domains",
        LISTED,
        overrules=_DOUBTS,
        test=_is_in_list_of_domains,
        example="one.com, two.de, ⟦example.md⟧",
        counter_example="one.txt, two.de, ⟦example.md⟧",
    ),
    Rule(
        "in a field of domains",
        LISTED,
        overrules=_DOUBTS,
        test=lambda name: name.is_in_field_of_domains and not name.form.is_file_name,
        example='{"domains": ["⟦example.md⟧"]}',
        counter_example='{"files": ["⟦example.md⟧"]}',
    ),
    Rule(
        "the host of a link or an email nearby",
        LISTED,
        overrules=_DOUBTS,
        trigger=Trigger(lambda form: form.is_unsure or form.is_member),
        test=lambda name: nearby.is_host_elsewhere(name.context, name.start, name.end),
        example="⟦example.rs⟧ is at https://example.rs",
        counter_example="⟦example.rs⟧ is at https://example.org",
    ),
    Rule(
        "like a file, in a field of domains or beside one",
        _FILE_LIKE,
        overrules=(_FILE_OR_CODE,),
        test=lambda name: name.is_in_field_of_domains or _is_among_domains(name, 1),
        example="example.com\n⟦example.zip⟧",
        counter_example="notes.txt\n⟦example.zip⟧",
    ),
)
