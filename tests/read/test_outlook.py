import random
import struct

import pytest

import linksift
from file_makers import PNG, docx, mail, run
from file_text import text_of_file
from linksift import ReadError, contacts, read_document
from linksift._document import Role
from ole_makers import Narrow, label, message, msg, ole, rtf_body, workbook

PATH = "/O=EXAMPLE/OU=FIRST/CN=RECIPIENTS/CN=ANN@EXAMPLE.ORG"
ANN = {0x0C1A: "Ann Lee", 0x0C1F: "ann@example.com"}
CONTACT = "00062004-0000-0000-c000-000000000046"
DAMAGED = "a.msg: a part of a message is damaged or incomplete"


def one_off(name, address):
    start = bytes(4) + bytes.fromhex("812b1fa4bea310199d6e00dd010f5402") + b"\0\0\x01\x80"
    return start + f"{name}\0SMTP\0{address}\0".encode("utf-16-le")


def file(name, data):
    return {0x3707: name, 0x3701: data}


def test_a_message_gives_what_the_same_mail_gives_as_eml():
    body = "See https://example.com/a [cid:logo@example.net]\n"
    html = '<p>See https://example.com/a</p><a href="https://example.com/b!">Prices</a>\n'
    letter = docx(f"<w:p>{run('cy@example.com')}</w:p>")
    headers = {"From": "Ann Lee <ann@example.com>", "To": '"Roe, Bo" <bo@example.com>'}
    eml = mail(body, html, [("a.docx", letter)], **headers, Subject="Grüße")
    data = msg(
        {**ANN, 0x0037: "Grüße", 0x1000: body.replace("\n", "\r\n"), 0x1013: html.encode()},
        [{0x3001: "Roe, Bo", 0x3003: "bo@example.com", 0x0C15: 1}],
        [file("a.docx", letter)],
    )
    ours, theirs = read_document(data, "a.msg"), read_document(eml, "a.eml")
    assert (ours.format, ours.warnings) == ("msg", ())
    assert ours.text == theirs.text
    assert [mark for mark in ours.marks if mark.role is not Role.DECODED] == [
        mark for mark in theirs.marks if mark.role is not Role.DECODED
    ]
    assert [match.value for match in linksift.find(ours)] == [
        "https://example.com/a",
        "https://example.com/b!",
    ]


@pytest.mark.parametrize(
    ("recipient", "line"),
    [
        ({0x3001: "Bo", 0x3003: PATH, 0x39FE: "bo@example.com"}, "To: Bo <bo@example.com>"),
        ({0x3001: "Bo", 0x300B: b"SMTP:BO@EXAMPLE.COM\0", 0x0C15: 2}, "Cc: Bo <bo@example.com>"),
        ({0x3001: "'bo@example.com'", 0x3003: "bo@example.com", 0x0C15: 3}, "Bcc: bo@example.com"),
        ({0x3001: "Bo (bo@example.com)", 0x3003: "bo@example.com"}, "To: Bo <bo@example.com>"),
        ({0x3001: 'Bo\r\n"B"', 0x3003: "bo@example.com"}, r'To: "Bo \"B\"" <bo@example.com>'),
        ({0x3001: "Fax", 0x3003: "Bo@+1 202 555 0143"}, "To: Fax"),
    ],
)
def test_recipients(recipient, line):
    document = read_document(msg({}, [recipient]))
    assert (document.text.strip(), document.warnings) == (line, ())


@pytest.mark.parametrize("address", [PATH, "IMCEAEX-_O=EXAMPLE_CN=ANN@example.com"])
def test_an_exchange_path_is_no_address(address):
    document = read_document(msg({0x0C1A: "Ann", 0x0C1F: address}, [{0x3001: address}]))
    assert document.text.strip() == "From: Ann"
    assert "Exchange names" in document.warnings[0]


@pytest.mark.parametrize(
    ("values", "recipients"),
    [
        ({0x5D01: "ann@example.com"}, []),
        ({}, [{0x3003: PATH.lower(), 0x39FE: "ann@example.com"}]),
        ({0x0E28: f"00000001\x01{PATH}\x01ann@example.com"}, []),
        ({0x0E28: f"00000001\x01SERVER{PATH}\x01ann@example.com"}, []),
        ({0x3FF9: bytes(28) + PATH.encode() + b"\0", 0x5D0A: "ann@example.com"}, []),
    ],
)
def test_an_exchange_senders_address_is_found_where_the_file_has_it(values, recipients):
    document = read_document(msg({0x0C1A: "Ann", 0x0C1F: PATH, **values}, recipients))
    assert document.text.startswith("From: Ann <ann@example.com>\n")
    assert document.warnings == ()


def test_someone_elses_account_is_not_taken_for_the_sender():
    data = msg({0x0C1A: "Ann", 0x0C1F: PATH, 0x0E28: "1\x01/O=EXAMPLE/CN=BO\x01bo@example.com"})
    assert text_of_file(data).strip() == "From: Ann"


def test_mail_on_anothers_behalf_with_an_address_for_replies():
    data = msg({**ANN, 0x0042: "Bo", 0x0065: "bo@example.com", 0x004F: one_off("Cy", "cy@a.test")})
    assert text_of_file(data).strip().split("\n") == [
        "From: Bo <bo@example.com>",
        "Sender: Ann Lee <ann@example.com>",
        "Reply-To: Cy <cy@a.test>",
    ]


def test_a_sender_with_the_authors_name_keeps_their_own_address():
    data = msg({**ANN, 0x0042: "Ann Lee", 0x0065: "sales@example.com"})
    assert "Sender: Ann Lee <ann@example.com>" in text_of_file(data)


def test_received_mail_has_its_own_headers_and_each_person_once():
    headers = (
        "Microsoft Mail Internet Headers Version 2.0\r\nMessage-ID: <1@mail.example.com>\r\n"
        "From: =?utf-8?q?Ann=C3=A9?= <ann@example.com>\r\nTo: BO@example.com\r\nSubject: Hi\r\n"
        "List-Unsubscribe: <https://example.com/stop>\r\n"
    )
    recipients = [{0x3003: "bo@example.com"}, {0x3003: "cy@example.com", 0x0C15: 3}]
    document = read_document(msg({0x0C1F: PATH, 0x0037: "Hi", 0x007D: headers}, recipients))
    assert document.warnings == ()
    assert document.text.strip().split("\n") == [
        "From: Anné <ann@example.com>",
        "To: BO@example.com",
        "Subject: Hi",
        "List-Unsubscribe: <https://example.com/stop>",
        "Bcc: cy@example.com",
    ]


@pytest.mark.parametrize(
    ("values", "codec", "word"),
    [
        ({0x3FFD: 1251, 0x3FDE: 20866}, "cp1251", "почта"),
        ({0x3FF1: 1045, 0x3FDE: 65001}, "cp1250", "paweł"),
        ({0x3FF1: 1041, 0x3FDE: 50220}, "cp932", "日本"),
        *(({0x3FF1: locale}, "cp1251", "почта") for locale in (0x1C1A, 0x0843, 0x082C)),
        ({0x3FF1: 1028}, "cp950", "測試"),
        ({0x3FDE: 1253}, "cp1253", "δοκιμή"),
    ],
)
def test_text_in_a_code_page(values, codec, word):
    text = Narrow(f"{word}\0".encode(codec))
    document = read_document(msg({**values, 0x1000: text}, [{0x3001: text}]))
    assert (document.text.split(), document.guessed) == (["To:", word, word], False)


@pytest.mark.parametrize(
    "values",
    [
        {0x3FDE: 20866, 0x3FFD: 1251, 0x1013: "<p>почта".encode("koi8-r")},
        {0x1013: "<meta charset=koi8-r><p>почта".encode("koi8-r")},
        {0x1013: "<meta charset=koi8-r><p>почта"},
    ],
)
def test_html_has_a_code_page_of_its_own(values):
    assert text_of_file(msg(values)).strip() == "почта"


def test_a_body_that_is_written_as_rtf():
    source = rb'{\rtf1 a@example.com\par{\field{\*\fldinst HYPERLINK "https://example.com/"}Go}}'
    data = msg({0x1000: "a@example.com\r\nGo", **rtf_body(source + b"\0\x01")})
    assert text_of_file(data).split() == ["a@example.com", "Go", "Go", "https://example.com/"]


def test_html_inside_rtf():
    source = (
        rb"{\rtf1\ansi\ansicpg1251\fromhtml1 \deff0{\fonttbl{\f0 Arial;}{\f1\fcharset238 CE;}}"
        rb"{\*\htmltag241 <style>p \{\}\par </style>}"
        rb'{\*\mhtmltag84 <a href="https://example.net/rewritten">}'
        rb'{\*\htmltag84 <a href="https://example.com/\'e4\'e0?a=1&amp;b=2">}\htmlrtf '
        rb'{\field{\*\fldinst{HYPERLINK "https://example.net/"}}{\fldrslt\f1\htmlrtf0 '
        rb"Pawe\'b3\htmlrtf }\htmlrtf0 \htmlrtf }\htmlrtf0 {\*\htmltag92 </a>}"
        rb"{\*\htmltag116 <br>}\htmlrtf \line only RTF\htmlrtf0 \u233?}"
    )
    assert text_of_file(msg(rtf_body(source))).strip() == "Paweł https://example.com/да?a=1&b=2\né"


def test_plain_text_inside_rtf_is_read_once():
    body = rtf_body(rb"{\rtf1\ansi\fromtext \deff0 Hello}")
    assert text_of_file(msg(body)).split() == ["Hello"]
    assert text_of_file(msg({**body, 0x1000: "Hello"})).split() == ["Hello"]


def test_a_damaged_rtf_body_costs_only_itself():
    packed = rtf_body(rb"{\rtf1 Hello}")[0x1009]
    document = read_document(msg({0x1000: "Plain", 0x1009: packed[:-3]}), "a.msg")
    assert (document.text.split(), document.warnings) == (["Plain"], (DAMAGED,))


def test_an_rtf_body_past_the_limit_is_refused_before_it_is_unpacked():
    packed = struct.pack("<II4sI", 13 << 20, 101 << 20, b"LZFu", 0) + bytes(13 << 20)
    with pytest.raises(ReadError, match="100 MB"):
        text_of_file(msg({0x1009: packed}))


def test_attachments_of_every_kind():
    inner = message({**ANN, 0x1000: "inner"}, attachments=[file("b.txt", b"deep")])
    attachments = [
        {0x3001: "Re: prices", 0x3701: inner},
        {0x3001: "Sheet", 0x3701: {"Workbook": workbook({"S": label(0, 0, "cell")})}},
        {0x3707: "a.docx", 0x370D: "https://example.com/a.docx"},
        {**file("logo.png", PNG), 0x3714: 4},
        {**file("photo.png", PNG), 0x3714: 0, 0x3712: "id"},
    ]
    document = read_document(msg({}, attachments=attachments), "a.msg")
    assert document.text.split() == [
        *("From:", "Ann", "Lee", "<ann@example.com>", "inner", "deep", "cell"),
        "https://example.com/a.docx",
    ]
    assert document.warnings == ("a.msg > photo.png: an image, not text",)
    places = [mark.data for mark in document.marks if mark.role is Role.PLACE]
    files = [place.name for place in places if place.kind == "file"]
    assert (document.format, files) == ("msg", ["Re: prices", "b.txt", "Sheet", "a.docx"])


def test_a_bad_attachment_costs_only_itself():
    files = {
        "a.docx": docx(run("a"))[:-30],
        "b.docx": docx(" " * (101 << 20)),
        "c.txt": b"c" * 5000,
    }
    data = msg({0x1000: "body"}, attachments=[*map(file, files, files.values()), file("d", b"d")])
    data = data.replace(struct.pack("<Q", 5000), struct.pack("<Q", 1 << 31))
    document = read_document(data, "a.msg")
    assert document.text.split() == ["body", "d"]
    assert [(warning.where, warning.code) for warning in document.warnings] == [
        ("a.msg > a.docx", "damaged"),
        ("a.msg > b.docx", "too_much_text"),
        ("a.msg > c.txt", "damaged"),
    ]


def test_messages_inside_messages_end_at_the_limit():
    inner = message({0x1000: "lost"})
    for _ in range(8):
        inner = message({0x1000: "read"}, attachments=[{0x3701: inner}])
    document = read_document(msg({}, attachments=[{0x3701: inner}]))
    assert document.text.split() == ["read"] * 8
    assert [warning.code for warning in document.warnings] == ["too_deep"]


def test_signed_and_sealed_mail():
    entity = (
        b'Content-Type: multipart/signed;\r\n boundary="b"\r\nX-Id: <1@example.net>\r\n\r\n'
        b"--b\r\n\r\nsigned\r\n--b\r\nContent-Type: application/pkcs7-signature\r\n\r\nx\r\n--b--"
    )
    kind = {0x001A: "IPM.Note.SMIME.MultipartSigned"}
    signed = read_document(msg(kind, attachments=[{0x370E: "multipart/signed", 0x3701: entity}]))
    assert (signed.text.split(), signed.warnings) == (["signed"], ())
    sealed = msg(kind, attachments=[{0x370E: "application/pkcs7-mime", 0x3701: b"0\x80"}])
    assert [warning.code for warning in read_document(sealed).warnings] == ["sealed_message"]


def test_a_contact_gives_what_its_vcard_gives():
    values = {0x001A: "IPM.Contact", 0x3001: "Ann Lee", 0x3A1C: "2025550143"}
    data = msg(
        {**values, 0x8000: PATH, 0x8001: "ann@example.com"}, named=(CONTACT, [0x8083, 0x8084])
    )
    card = b"BEGIN:VCARD\nFN:Ann Lee\nEMAIL:ann@example.com\nTEL;CELL:2025550143\nEND:VCARD\n"
    ours, theirs = read_document(data), read_document(card)
    assert ours.text.strip() == theirs.text.strip()
    assert list(ours.marks) == [mark for mark in theirs.marks if mark.role is not Role.DECODED]


def test_a_contact_has_its_names_and_its_fax_but_not_its_assistants_number():
    values = {0x001A: "IPM.Contact", 0x3001: "Ann Lee", 0x3A06: "Ann", 0x3A11: "Lee"}
    values |= {0x3A24: "+1 202 555 0141", 0x3A2E: "+1 202 555 0142", 0x3A27: "Boston"}
    (ann,) = contacts(read_document(msg(values)))
    assert (ann.first_name, ann.last_name, ann.address.city) == ("Ann", "Lee", "Boston")
    assert (ann.phones, ann.faxes) == ((), ("+1 202 555 0141",))


def test_a_group_gives_a_card_for_each_member():
    members = [one_off("Ann", "ann@example.com"), one_off("Bo", "bo@example.com")]
    text = text_of_file(msg({0x001A: "IPM.DistList", 0x8000: members}, named=(CONTACT, [0x8054])))
    assert text.count("BEGIN: VCARD") == 2
    assert "FN: Bo\nEMAIL: bo@example.com\n" in text
    assert read_document(msg({0x001A: "IPM.DistList"})).warnings[0].code == "unread_members"


def test_a_meetings_location():
    named = "00062002-0000-0000-c000-000000000046", [0x8208]
    data = msg({0x001A: "IPM.Appointment", 0x8000: "https://example.com/room"}, named=named)
    assert text_of_file(data).strip() == "Location: https://example.com/room"


@pytest.mark.parametrize(
    ("stream", "cause"),
    [("EncryptedPackage", "encrypted"), ("WordDocument", "as .docx"), ("Other", "old or encr")],
)
def test_other_ole_files_are_named_by_their_own_streams(stream, cause):
    with pytest.raises(ReadError, match=cause):
        text_of_file(ole({stream: b"a", "ObjectPool": {"Workbook": workbook({})}}))


@pytest.mark.parametrize("offset", [44, 64], ids=["table", "table of small sectors"])
def test_a_size_beyond_the_file_is_not_believed(offset):
    data = bytearray(msg(ANN))
    data[offset : offset + 4] = struct.pack("<I", 1 << 30)
    with pytest.raises(ReadError, match="damaged"):
        text_of_file(bytes(data))


def test_damage_gives_text_or_an_error(capsys):
    body = rtf_body(rb"{\rtf1\fromhtml1 {\*\htmltag <b>}a}")
    inner = {0x3701: message({0x1013: b"<p>a"})}
    whole = msg({**ANN, **body, 0x004F: one_off("a", "a@b")}, [{0x3003: "a@b"}], [inner])
    used = [at for at, byte in enumerate(whole) if byte not in (0, 255)]
    chance, outcomes = random.Random(1), set()
    for _ in range(1500):
        data = bytearray(whole)
        for _ in range(chance.randint(1, 5)):
            data[chance.choice(used) + chance.randrange(4)] = chance.randrange(256)
        try:
            outcomes.add("warned" if read_document(bytes(data), "a.msg").warnings else "read")
        except ReadError as error:
            assert str(error).startswith("a.msg: ")
            outcomes.add("refused")
    assert outcomes == {"read", "warned", "refused"}
    assert capsys.readouterr() == ("", "")


@pytest.mark.parametrize(
    ("code_page", "codec", "word"),
    [
        (1251, "cp1251", "почта"),
        (20866, "koi8-r", "почта"),
        (50220, "iso-2022-jp", "日本"),
        (65001, "cp1252", "jörg"),
    ],
)
def test_a_body_follows_the_code_page_in_which_it_was_sent(code_page, codec, word):
    values = {0x3FFD: 1252, 0x3FDE: code_page, 0x1000: Narrow(word.encode(codec))}
    assert text_of_file(msg({**values, 0x37: Narrow(b"Caf\xe9")})).split()[1:] == ["Café", word]


def tnef(*attributes):
    rows = (struct.pack("<BII", *head, len(data)) + data + b"\0\0" for *head, data in attributes)
    return b"\x78\x9f\x3e\x22\1\0" + b"".join(rows)


def listed(values):
    """Each is a string of 8-bit characters."""
    rows = (
        struct.pack("<HHII", 0x1E, tag, 1, len(data)) + data + bytes(-len(data) % 4)
        for tag, data in values.items()
    )
    return struct.pack("<I", len(values)) + b"".join(rows)


WINMAIL = tnef(
    (1, 0x69007, struct.pack("<II", 1251, 0)),
    (1, 0x69003, listed({0x0C1F: b"bo@example.com", 0x1035: b"<1@mx.example>"})),
    (1, 0x69004, b"\1\0\0\0" + listed({0x3003: b"cy@example.com"})),
    (1, 0x2800C, "почта di@example.com\0".encode("cp1251")),
    (2, 0x69002, bytes(14)),
    (2, 0x69005, listed({0x3707: b"list.docx\0"})),
    (2, 0x6800F, docx(f"<w:p>{run('ed@example.com')}</w:p>")),
)


def mailboxes(document):
    return [match.value.partition("@")[0] for match in linksift.find(document, "email")]


def test_winmail_gives_its_people_body_and_attachments():
    document = read_document(WINMAIL, "winmail.dat")
    assert (mailboxes(document), document.warnings) == (["bo", "cy", "di", "ed"], ())
    assert "почта" in document.text
    assert [mark.data.name for mark in document.marks if mark.role is Role.PLACE] == ["list.docx"]


def test_winmail_in_a_mail_does_not_repeat_the_headers():
    document = read_document(mail(attachments=[("winmail.dat", WINMAIL)]))
    assert mailboxes(document) == ["ann", "di", "ed"]


def test_winmail_that_is_cut_short_gives_what_it_has():
    document = read_document(WINMAIL[:-50], "a.msg")
    assert (mailboxes(document), document.warnings) == (["bo", "cy", "di"], (DAMAGED,))
