"""The words that call digits a phone number, or something else. All are matched in lower case."""

import re
from functools import lru_cache

from linksift._context.lookbehind import mirrored
from linksift._context.signs import Candidate, Sign

# These name a phone wherever they stand.
_PHONE_NAME = (
    r"(?:tele|cell|mobile|home|work|free)?phones?|t[eé]l|t[eé]l[eé](?:f[oó]n[oei]?|phone)s?|telefoon"
    r"|(?:telefoo?n|ruf|fax|handy|mobil|mobilfunk)(?:nummer|nr)|telefonisch"
    r"|tlf|tfn|telf|tfno|fone?|fernruf|festnetz|mobilfunk|puh(?:elin)?|(?:tele)?fa(?:x|ks)"
    r"|télécopie|kontaktnummer"
    r"|whats ?app|[a-z]*(?:hotline|telefon|helpline)|landline|msisdn"
    r"|callto|điện thoại|sđt|telp|telepon"
    r"|тел(?:ефон[ау]?)?|моб|факс|τηλ(?:έφωνο)?|(?:ال)?(?:هاتف|جوال)|موبايل|تلفن|فاكس|טלפון|נייד"
    r"|फ़?ोन|मोबाइल|ফোন"
)
# These are everyday words too, in logs and code above all.
_PHONE_WORD = (
    rf"{_PHONE_NAME}|mobile?|mobiel|mob|m[oó]vil|cell?|cel+ular[e]?|telemóvel|handy|port(?:able|(?=\.))|gsm"
    r"|call(?:ed|ing|back(?!=)(?!\Z)|er)?|ring|dial|sms|ph"
    r"|ll[aá]m(?:ar?|e|anos)|appele[rz]|rufen|anrufen|chiama(?:re|ci)?|ligue|ligar|zadzwoń"
    r"|(?:по)?звоните|اتصل"
)
_UNSPACED_WORD = (
    r"电话|電話|手机|手機|传真|傳真|致电|拨打|热线|携帯"
    r"|전화|휴대폰|연락처|팩스|โทร|[☎☏✆℡📞📱]\ufe0f?"
)
_FILLER = (
    r"us|me|him|her|them|now|today|is|was|at|on|to|our|my|the|numbers?|no|nr|num|office|free|\d"
    r"|content|al|au|le|il|sie|uns|an|unter|para|على|بنا"
)
_MARKS = r"(?:</?\w{1,6}>|(?<=tel:)//|\s++|[\"'.:=#,_()\[\]*|>：–-]|;[\w=,\"]{1,30}+){0,8}"
_REFERENCE_WORD = (
    r"order|invoice|ref(?:erence)?|ticket|account|acct|tracking|serial|case|booking|receipt|id|sku"
    r"|isbn|part|policy|claim|confirmation|transaction|po|vat|ssn|item|model|licen[cs]e|patent"
    r"|rechnung(?:snummer)?|bestell(?:ung|nummer)|kundennummer|commande|facture|pedido|factura"
    r"|e?issn|ean|upc|asin|doi|pmid|imei|npi|iban|blz|konto(?:nummer)?|steuer(?:nummer)?|idnr"
    r"|sire[nt]|nip|cpf|cnpj|cvr|abn|zip|post(?:al ?)?code|cep|artikel(?:nummer)?"
)

_AFTER_A_WORD = r'(?<=[^\s"=,>(])'  # spares a try of every word at each mark
_PHONE_BEFORE = (
    rf"(?<![a-z])(?:(?<![^\W_])(?:{_PHONE_WORD}|text(?= )|contact(?= |:)|kontakt:"
    r"|reach(?= [a-z])|(?:home|work|office)(?=[:-])|(?:my|his|her|our|their) number"
    rf"|unter der nummer){_AFTER_A_WORD}"
    rf"(?:{_MARKS}(?:{_FILLER})){{0,3}}"
    rf"|\b(?:call|ring|phone|reach(?:ed)?|text|contact) (?:[^\W\d]++ ){{0,3}}(?:at|on)"
    rf"|(?<![^\s|])[tmpf][:.]|(?<![^\n])[tmf](?= \Z)|(?:{_UNSPACED_WORD})[^\W\d]{{0,3}})"
    rf"{_AFTER_A_WORD}{_MARKS}"
)
_phone_word_behind = re.compile(mirrored(_PHONE_BEFORE)).match
_IN_A_LEAD = r"(?<=[a-z0?])(?<!0[0.]0)"
# Holds wherever that does, in a text's shape in lower case, where `as_words` has split no words.
MAY_END_IN_PHONE_WORD = (
    rf"(?:{_PHONE_WORD.replace(' ?', '[ _]?')}|text|contact|kontakt|reach|home|work|office"
    r"|(?:my|his|her|our|their|der)[ _]?num[bm]er|(?<![a-z])[tmpf]|\?[a-z]*+"
    r"|(?:call|ring|phone|reach|text|contact)[a-z_ ]{0,48}(?:at|on))(?<=[a-z?])"
    rf"(?:{_MARKS}(?:{_FILLER}){_IN_A_LEAD}){{0,3}}{_IN_A_LEAD}{_MARKS}"
)
PHONE_NAME = re.compile(rf"(?<![^\W_])(?:{_PHONE_NAME})(?![^\W\d_])")
# "Telefon (Zentrale):", "Fax sales office:"
QUALIFIED_LABEL = Sign(
    before=rf"(?<![^\s|>])(?i:{_PHONE_NAME})\.?(?: \(?[^\W\d]++\)?){{1,2}} ?:\s{{0,4}}"
)
MARKS_AFTER = _BRACKET, _DASH = r"\(", "-"
PHONE_WORD_AFTER = Sign(
    after=rf"(?: ?{_BRACKET}|{_DASH})(?i:{_PHONE_WORD}|home|work|office)(?![\w ]|-)"
)
CARD_PROPERTY = Sign(before=r"[\r\n](?:[\w-]++\.)?(?i:TEL)(?:;[^:\n]*)?:")
# What follows a whole number, and would not follow a count or a postcode.
NEXT_LABEL = re.compile(
    rf"(?i)(?:{_PHONE_WORD}|e-?mail|mail|web|www|internet|or|oder|ou|and|und|bzw)\b|[^\W\d]++\.?:"
)
COUNTED = (
    r"(?i:hours?|hrs|days?|times|[ap]m|stunden|std|uhr|tage|heures|jours|horas|días"
    r"|to \d++|bis \d++)\b"
)
PHONE_COLUMN = re.compile(
    rf"(?<![^\W_])(?:{_PHONE_WORD}|contact ?n(?:o|um|umber))(?![^\W\d_])|{_UNSPACED_WORD}"
)
_NOT_ITS_NUMBER = re.compile(r"\b(?:id|ip|time|date|duration|count|type|price|cost)\b")
_REFERENCE_BEFORE = re.compile(
    rf"(?<![^\W_])(?=[a-z〒])(?:{_REFERENCE_WORD}|〒)s?"
    rf"(?:{_MARKS}(?:number|no|nr|num|id|code|is|print|online)){{0,2}}{_MARKS}\Z"
)
_REFERENCE_COLUMN = re.compile(
    rf"\b(?:{_REFERENCE_WORD}|amount|total|price|cost|population|revenue|timestamp)\b"
)

_CAMEL_CASE = Sign(before=r"[a-z][A-Z][a-z]++")
# The words since the last number or sentence.
_LEAD = re.compile(mirrored(r"(?:[^\d。!?]++|(?<!\d[\d.])\d)*"))
_LONGEST_LEAD = 48  # a label and a few words
_WORD_BREAK = re.compile(r"(?<=[a-z])(?<!\bi)(?=[A-Z][a-z]|ID\b)|_")


def lead_before(candidate: Candidate) -> str:
    """The words that lead up to a candidate, as `as_words` spells them."""
    found = _LEAD.match(candidate.behind, 0, _LONGEST_LEAD)
    return as_words(found[0][::-1]) if found else ""


def follows_phone_word(text: str, start: int) -> bool:
    """Whether a word like "call" or "tel" leads up to a position."""
    digits = Candidate(text, start, start)
    if _CAMEL_CASE.is_at(digits):  # they end a name in a program
        return False
    return CARD_PROPERTY.is_at(digits) or ends_in_phone_word(lead_before(digits))


@lru_cache(maxsize=256)  # a list repeats its labels
def ends_in_phone_word(lead: str) -> bool:
    """Whether words end in one like "call" or "tel", and what may stand after it."""
    return _phone_word_behind(lead[::-1]) is not None


@lru_cache(maxsize=256)
def ends_in_reference_word(lead: str) -> bool:
    """The same for a word like "order" or "id"."""
    return _REFERENCE_BEFORE.search(lead) is not None


@lru_cache(maxsize=256)
def names_reference_column(name: str) -> bool:
    """Whether a header, as it is written, is like "Order" or "Amount"."""
    return _REFERENCE_COLUMN.search(as_words(name)) is not None


@lru_cache(maxsize=256)
def names_phone_column(name: str | None) -> bool:
    """Whether a header, as it is written, has a phone word and is not like "Call time"."""
    words = as_words(name or "")
    return bool(PHONE_COLUMN.search(words)) and not _NOT_ITS_NUMBER.search(words)


@lru_cache(maxsize=256)
def as_words(text: str) -> str:
    """Lower case, with ``homePhone`` and ``order_id`` split into words."""
    return _WORD_BREAK.sub(" ", text).lower()
