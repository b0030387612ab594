"""Whether ``name@host`` is a mailbox, a login on a server, a message's ID or a part of a link."""

import re

from linksift._context import addresses, message_ids, prose
from linksift._context.signs import Sign
from linksift._find.chars import may_open_with_sentence
from linksift._find.email.candidates import Address, Form
from linksift._find.email.local_parts import PHONE_END
from linksift._find.rules import LISTED, Drop, Rule, RuleTable, Trigger, near_miss, noted, restored
from linksift._find.url import cover
from linksift._find.url.link_ends import may_be_cut_host
from linksift._grammar import EMAIL_SCHEME

LOGIN = near_miss("login")

_AFTER_WORD_AND_COLON = Sign(before=rf"[\w.-](?<!{EMAIL_SCHEME}):")
_EMAIL_SCHEME = re.compile(rf".*{EMAIL_SCHEME}")
_LABEL = re.compile(
    r"(?i).*mail.*|.*contact.*|to|from|b?cc|reply.*|se?nder|smtp|user|group|member|id|author|[a-z]"
)
_ACCOUNT = re.compile(r"admin|root|guest|username|login|postgres|anonymous")
_PASSWORD = re.compile(
    r"(?i)(?:my|your|top)?_?(?:p[a@]ss(?:w[o0]?r?d)?|pwd?|s[e3]cr[e3]t|token)\d*"
)
_PORT_OR_PATH = Sign(after=rf"{addresses.PORT}|/")
_LOGIN_COMMAND = Sign(before=r"\b(?:ssh|sftp|mosh)(?: -\w++(?: \S++)?)*(?<![:,]) ")
_AFTER_DASH = Sign(before=r"[A-Za-z,] ", inside=r"(?<= )(?!xn)[A-Za-z][a-z]++--[^\W_]")
# The groups of a phone number whose last group is glued to the address.
_PHONE_START = Sign(
    before=r"(?<![\w:/.-])(?:\+\d{1,3}|\(?0\d{1,4}\)?|\(?\d{3}\)?)(?: \d{1,4}){1,4}(?<=\d) "
)
_LIST_NUMBER = Sign(before=r"[\n ]", inside=r"(?<=\s)\d\d?\.[^\W\d]|\A\d\d?\.[^\W\d]")


def _whole(sign: Sign) -> Trigger[Form]:
    return Trigger(lambda form: form in (Form.PLAIN, Form.ODD), sign)


def _is_labelled(address: Address) -> bool:
    return bool(_LABEL.fullmatch(address.prefix)) or not address.prefix.islower()


def _is_linked(address: Address) -> bool:
    return _EMAIL_SCHEME.fullmatch(address.prefix) is not None


def _is_login(address: Address) -> bool:
    if _PASSWORD.fullmatch(address.local_part):
        return "mail" not in address.prefix.lower()
    is_user = _ACCOUNT.fullmatch(address.prefix) or _PORT_OR_PATH.is_at(address)
    return bool(is_user) and not _is_labelled(address)


def _has_words_in_front(address: Address) -> bool:
    if _LIST_NUMBER.is_at(address):
        return not address.context.tables.is_in_table(address.start)
    has_dash = "--" in address.local_part.removeprefix("xn--")
    return has_dash or may_open_with_sentence(address.text, address.start)


MESSAGE_ID: Drop[Address, Form] = Drop(
    "a Message-ID",
    lambda address: address.message_ids and address.message_ids[0],
    trigger=Trigger(sign=message_ids.MAY_BE_ID),
    example="In-Reply-To: <⟦1@example.com⟧>",
    counter_example="Reply-To: <⟦ana@example.com⟧>",
)

RULES = RuleTable[Address, Form](
    MESSAGE_ID,
    Drop(
        "a part of a link",
        lambda address: address.in_link,
        trigger=Trigger(lambda form: form is not Form.NONE, cover.MAY_BE_IN_LINK),
        example="https://example.com/?to=⟦ana@example.com⟧",
        counter_example="https://example.com/a,⟦ana@example.com⟧",
    ),
    Rule(
        "a malformed host",
        near_miss("bad_host"),
        trigger=Trigger(lambda form: form is Form.BAD_HOST),
        example="⟦ana@example,com⟧",
        counter_example="⟦react@latest⟧",
    ),
    Rule(
        "a malformed local part",
        near_miss("bad_local_part"),
        trigger=Trigger(lambda form: form is Form.BAD_LOCAL_PART),
        example="⟦a***a@example.com⟧",
        counter_example="**⟦ana@example.com⟧**",
    ),
    Drop(
        "a login with a path or a port",
        addresses.REMOTE_PATH,
        trigger=_whole(addresses.REMOTE_PATH),
        test=lambda address: not _is_linked(address),
        example="⟦deploy@example.com⟧:/var/www",
        counter_example="⟦ana@example.com⟧: hello",
    ),
    Rule(
        "before a relative path, or words after a colon",
        LOGIN,
        trigger=_whole(Sign(after=addresses.RELATIVE_PATH)),
        test=lambda address: not _is_linked(address),
        example="⟦ana@example.com⟧:sales/support",
        counter_example="⟦ana@example.com⟧:sales",
    ),
    Rule(
        "an account in a chat",
        LOGIN,
        trigger=_whole(Sign(after=r"(?<=\d@[cg]\.us)|(?<=\d@s\.whatsapp\.net)")),
        example="⟦12025550143@s.whatsapp.net⟧",
        counter_example="⟦12025550143@sms.example.net⟧",
    ),
    Rule(
        "a password after a user name",
        LOGIN,
        trigger=_whole(_AFTER_WORD_AND_COLON),
        test=_is_login,
        example="⟦admin:hunter2@example.com⟧",
        counter_example="to:⟦ana7@example.com⟧",
    ),
    Rule(
        "no name, after a word that is no label",
        noted("login"),
        trigger=_whole(_AFTER_WORD_AND_COLON),
        test=lambda address: (
            not (_is_labelled(address) or address.local_part.replace(".", "").isalpha())
        ),
        example="bob:⟦x9@example.com⟧",
        counter_example="owner:⟦bo@example.com⟧",
    ),
    Rule(
        "after a command that logs in",
        noted("login"),
        trigger=_whole(_LOGIN_COMMAND | addresses.COPY_COMMAND),
        example="ssh -p 22 ⟦root@example.com⟧",
        counter_example="For ssh ask ⟦ana@example.com⟧",
    ),
    Rule(
        "the message that a reply quotes",
        noted("message_id"),
        trigger=_whole(Sign(before=r"\b(?:(?:[Mm]essage|[Aa]rticle) <|news:)")),
        test=lambda address: any(map(str.isdigit, address.local_part)),
        example="In message <⟦CAF3x9=a@mail.example.com⟧>, Ana writes:",
        counter_example="Please message <⟦ana@example.com⟧>",
    ),
    Rule(
        "beside an ellipsis",
        noted("cut"),
        trigger=_whole(Sign(before=prose.ELLIPSIS) | Sign(after=prose.ELLIPSIS)),
        test=lambda address: address.behind[0] in ".…" or may_be_cut_host(address.host),
        example="long…⟦name@example.com⟧",
        counter_example="⟦ana@example.com⟧… or not",
    ),
    Rule(
        "between the dashes of a sentence",
        restored(lambda address: address.partition("--")[2]),
        trigger=Trigger(lambda form: form is Form.ODD, _AFTER_DASH),
        example="Ask our ⟦treasurer--ana@example.com⟧ first",
        counter_example="Mail: ⟦sales--eu@example.com⟧",
    ),
    Rule(
        "words or a list's number in front of its local part",
        noted("run_on"),
        trigger=Trigger(lambda form: form is Form.ODD),
        test=_has_words_in_front,
        example="Staff:\n⟦1.ana@example.com⟧",
        counter_example="class;mail\nTenth;⟦10.klasse@example.dk⟧",
    ),
    Rule(
        "the end of a phone number in front of its local part",
        noted("run_on"),
        trigger=_whole(_PHONE_START),
        test=lambda address: PHONE_END.match(address.local_part),
        example="+44 20 7946 ⟦0958ana@example.com⟧",
        counter_example="+44 20 7946 0958 ⟦ana@example.com⟧",
    ),
    Rule(
        "after a word and a slash",
        noted("partial"),
        trigger=_whole(Sign(before=r"\s[^\W\d_]{1,40}+/")),
        example="sales/⟦marketing@example.com⟧",
        counter_example="ana@example.com/⟦bo@example.com⟧",
    ),
    Rule(
        "any other address",
        LISTED,
        trigger=Trigger(lambda form: form in (Form.PLAIN, Form.ODD)),
        example="Ask ⟦ana@example.com⟧",
        counter_example="Follow @⟦ana@social.example.org⟧",
    ),
)
