from base64 import encodebytes

import pytest

from container_makers import mbox
from file_makers import PNG, docx, mail, run
from file_text import text_of_file
from linksift._document import Role
from linksift._read import MAX_DEPTH, read_document
from linksift._read.reading import CHUNK
from marked import values


def test_only_the_headers_for_people_are_kept():
    text = text_of_file(
        mail(
            "See [cid:image001.png@01D2.example]\n> Message-ID: <old@mx.example>",
            To="Jörg Müller <joerg@example.org>",
            Message_ID="<1@mx.example>",
            References="<0@mx.example>",
            Received="from mx.example id <2@mx.example>",
            DKIM_Signature="v=1; i=@mx.example",
        )
    )
    assert text.split("\n")[:2] == ["From: ann@example.com", "To: Jörg Müller <joerg@example.org>"]
    assert text.count("@") == 2
    assert "Content-Transfer-Encoding" not in text


def test_the_body_is_decoded_once():
    link = "https://example.com/" + "long/" * 30 + "?a=3D&é"
    assert text_of_file(mail(link)).split()[-1] == link


def test_padding_at_line_ends_cuts_no_address():
    link = "https://example.com/" + "long/" * 30
    assert link in text_of_file(mail(link).replace(b"=\n", b"=  \r\n"))
    assert link in text_of_file(f"BEGIN:VCARD \nURL:{link[:50]}  \n {link[50:]} \n".encode())
    padded = b"BEGIN:VCALENDAR\nATTENDEE;CN=A \n B;EMAIL=a@exa\n mple.com:\n".replace(
        b"\n", b"  \n"
    )
    assert "A B <a@example.com>" in text_of_file(padded)


def test_an_address_split_between_encoded_words_is_whole():
    source = b"Subject: =?utf-8?q?j=C3?=\n =?UTF-8?B?tnJnQGV4YW1wbGUuY29t?=\n\n"
    assert text_of_file(source, "a.eml").strip() == "Subject: jörg@example.com"


@pytest.mark.parametrize(
    ("parameters", "body", "text"),
    [
        (b"charset=koi8-r", "Иван".encode("koi8-r"), "Иван"),
        (b"charset=iso-2022-jp", "日本".encode("iso-2022-jp"), "日本"),
        (b"charset=unknown-8bit", "jörg".encode(), "jörg"),
        (b"charset=us-ascii", "jörg".encode(), "jörg"),
        (b"format=flowed; delsp=yes", b"https://exam \nple.com/", "https://example.com/"),
    ],
)
def test_bodies(parameters, body, text):
    source = b"MIME-Version: 1.0\nContent-Type: text/plain; %s\n\n%s" % (parameters, body)
    assert text_of_file(source).strip() == text


def test_two_versions_of_a_body_count_once_and_lose_nothing():
    html = (
        '<p><a href="https://a.example/">A</a> and <a href="https://b.example/">B</a></p>'
        '<p>Call 202-555-0143<img src="cid:x@y.example"><img src="https://c.example/i.png">'
    )
    text = text_of_file(mail("A <https://a.example/> https://d.example/\nCall 202-555-0143", html))
    assert [text.count(f"https://{host}.example/") for host in "abcd"] == [1, 1, 1, 1]
    assert text.count("202-555-0143") == 1
    assert "cid:" not in text


def test_attachments_are_read_or_reported():
    files = [("a.docx", docx(run("bob@example.org"))), ("scan.png", PNG)]
    document = read_document(mail(attachments=files), "note.eml")
    assert "bob@example.org" in document.text
    assert document.format == "mail"
    assert document.warnings == ("note.eml > scan.png: an image, not text",)


@pytest.mark.parametrize("start", [PNG, b"\xff\xd8\xff\xe0", b"GIF89a"])
def test_only_a_pictures_start_is_parsed_and_nothing_after_it_is_lost(start):
    picture = start.ljust(999, b"\0")
    pasted = f"\n\n{encodebytes(picture).decode()}bob@example.org\n-- \nAnn"
    data = mail("BODY", attachments=[("a", picture), ("b.txt", b"cy@example.org")])
    document = read_document(data.replace(b"BODY", pasted.encode()), "a.eml")
    assert values(document, "email") == ["ann@example.com", "bob@example.org", "cy@example.org"]
    assert document.warnings == ("a.eml > a: an image, not text",)


def test_mail_nested_past_the_limit_is_reported():
    data = mail("innermost")
    for _ in range(MAX_DEPTH):
        data = b"MIME-Version: 1.0\nContent-Type: message/rfc822\n\n" + data
    assert "innermost" in text_of_file(data)
    document = read_document(mail(attachments=[("a.eml", data)]))
    assert "innermost" not in document.text
    assert "nested too deeply" in document.warnings[0]


def test_encrypted_and_cut_mail_is_reported():
    sealed = b"From: a@example.com\nContent-Type: application/pkcs7-mime\n\nMIAGCSqG"
    assert "encrypted" in read_document(sealed).warnings[0]
    assert "incomplete" in read_document(mail(html="<p>Hello")[:-20]).warnings[0]


def test_an_mbox_is_split_only_at_its_separators():
    start = b"From sender@mx.example Tue Mar 12 10:00:00 2024\n"
    text = text_of_file(start + mail("From here:\nSite: a.example") + b"\n" + start + mail("Two"))
    assert "From here:\nSite: a.example" in text
    assert text.count("From: ann@example.com") == 2
    assert "mx.example" not in text


@pytest.mark.parametrize("name", ["Inbox", "a.mbox"])
@pytest.mark.parametrize(
    ("line_end", "codec"),
    [("\n", "utf-8"), ("\r\n", "utf-8-sig"), ("\r", "ascii"), ("\r\n", "utf-16")],
)
@pytest.mark.parametrize(
    "separator",
    [
        b"From \n",
        b"From - Sat Apr 12 15:59:28 2025\n",
        b"From \n>From - Sat Apr 12 15:59:28 2025\n",
        b"From \nFrom - Sat Apr 12 15:59:28 2025\n",
        b"From a@mx.example Fri Apr 11 15:36:11 2025\n>From - Sat Apr 12 2025 15:59:28\n",
    ],
)
def test_thunderbirds_separators(separator, line_end, codec, name):
    messages = [mail("One", "<p>One"), mail("Two", "<p>Two"), mail("Three")]
    data = mbox(*messages, separator=separator).decode().replace("\n", line_end).encode(codec)
    document = read_document(data, name)
    assert document == read_document(mbox(*messages))._replace(encoding=document.encoding)
    assert [mark.data.name for mark in document.marks if mark.role == "place"] == [1, 2, 3]


def test_a_saved_message_may_start_with_an_escaped_separator():
    assert text_of_file(b">From - Sat Apr 12 15:59:28 2025\n" + mail()) == text_of_file(mail())


def test_a_separator_is_found_wherever_a_chunk_ends():
    first = mbox(mail())
    for edge in (CHUNK, CHUNK - (1 << 13)):
        for shift in range(-3, 60, 4):
            padding = b"x" * (edge - shift - len(first)) + b"\n"
            text = text_of_file(first + padding + mbox(mail("Two")))
            assert (text.count("x" * 9 + "\n"), text.count("Two"), text.count("mx.")) == (1, 1, 0)


def test_a_bad_message_or_attachment_is_named_and_costs_only_itself():
    endless = b"".join(
        b"Content-Type: multipart/mixed; boundary=%d\n\n--%d\n" % (n, n) for n in range(1200)
    )
    cut = mail("Two", attachments=[("a.txt", b"abcdef")]).replace(b"YWJjZGVm", b"YWJjZ")
    document = read_document(mbox(mail("One"), cut, endless, mail("Four")), "a")
    assert document.text.split()[2::3] == ["One", "Two", "Four"]
    assert document.warnings == (
        "a > message 2 > a.txt: a part of a message is damaged or incomplete",
        "a > message 3: the file is damaged or incomplete",
    )


@pytest.mark.parametrize(
    ("parameters", "body", "text"),
    [
        (b"", b"Call +44 20 \n7946 0958", "Call +44 20 7946 0958"),
        (b"", b"> +44 20 \n> 7946 \n>> 0958 \n1", "> +44 20 7946 \n>> 0958 \n1"),
        (b"; delsp=yes", b"> https://a.example/ \nThanks", "> https://a.example/ \nThanks"),
    ],
)
def test_flowed_lines_are_joined_within_one_quote_depth(parameters, body, text):
    source = b"MIME-Version: 1.0\nContent-Type: text/plain; format=flowed%s\n\n" % parameters
    assert text_of_file(source + body).strip() == text


def test_a_folded_list_link_is_whole():
    source = b"List-Unsubscribe: <https://example.com/u?\r\n\tid=1\r\n 2>,\r\n <mailto:u@exa"
    document = read_document(source + b"\r\n mple.com>\r\n\r\n", "a.eml")
    assert values(document) == ["https://example.com/u?id=12"]
    assert values(document, "email") == ["u@example.com"]


@pytest.mark.parametrize(
    ("parameters", "declared"),
    [(b"", b"iso-8859-2"), (b"; charset=unknown", b"latin2"), (b"; charset=iso-8859-2", b"koi8-r")],
)
def test_html_names_its_own_charset_where_the_header_does_not(parameters, declared):
    source = b'Content-Type: text/html%s\n\n<meta charset="%s">\xb1@example.com'
    document = read_document(source % (parameters, declared), "a.eml")
    assert (document.text.strip(), document.guessed) == ("ą@example.com", False)


@pytest.mark.parametrize("codec", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_cards_are_unfolded_and_keep_their_lines(codec, line_end):
    lines = [
        "BEGIN:VCARD",
        "item1.EMAIL;TYPE=WORK:jörg@exa",
        " mple.com",
        "NOTE;CHARSET=UTF-8;ENCODING=QUOTED-PRINTABLE:ren=C3=",
        "=A9e@example.org",
        r"URL:https\://example.com/a\,b",
        "PHOTO;ENCODING=b:2025550143",
        "UID:1234@example.net",
    ]
    assert text_of_file(line_end.join(lines).encode(codec)).split("\n")[1:8] == [
        "EMAIL: jörg@example.com",
        "",
        "NOTE: renée@example.org",
        "",
        "URL: https://example.com/a,b",
        "",
        "",
    ]


def test_a_fold_may_fall_inside_a_character():
    assert "jörg@" in text_of_file(b"BEGIN:VCARD\nEMAIL:j\xc3\n \xb6rg@example.com")


@pytest.mark.parametrize("between", [b"", b"\n\xef\xbb\xbf"])
def test_cards_that_were_joined_from_files_are_each_unfolded(between):
    card = b"BEGIN:VCARD\nEMAIL:ann@exa\n mple.com\nEND:VCARD"
    assert text_of_file(card + between + card).count("ann@example.com") == 2


def calendar(*lines):
    return read_document("\r\n".join(["BEGIN:VCALENDAR", *lines, "END:VCALENDAR"]).encode())


@pytest.mark.parametrize(
    ("line", "shown"),
    [
        ("ORGANIZER;CN=Jörg Lee:MAILTO:j%2Bl@example.com", "Jörg Lee <j+l@example.com>"),
        ('ATTENDEE;RSVP=TRUE;cn="Lee, Ann":mailto:a@example.com', '"Lee, Ann" <a@example.com>'),
        ("ATTENDEE;CN=Ann ^'A^' Lee:mailto:a@example.com", r'"Ann \"A\" Lee" <a@example.com>'),
        ("ATTENDEE;CN=A@example.com:mailto:a@example.com", "mailto:a@example.com"),
        ("ATTENDEE;CN=Ann;EMAIL=a@example.com:mailto:a@example.com", "Ann <a@example.com>"),
        ("ATTENDEE;CN=Ann;EMAIL=a@example.com:/aMTIz/principal/", "Ann <a@example.com>"),
        ('ATTENDEE;EMAIL="a@example.com":urn:uuid:12', "a@example.com"),
        ("ATTENDEE;CN=Room 1:invalid:nomail", "invalid:nomail"),
        (
            "ORGANIZER;CN=Ann;EMAIL=a@example.com:mailto:2_X@relay.example",
            "Ann <a@example.com>, Ann <2_X@relay.example>",
        ),
        (
            'ORGANIZER;SENT-BY="mailto:b@example.com";CN=Ann:mailto:a@example.com',
            "Ann <a@example.com>, mailto:b@example.com",
        ),
        ('LOCATION;ALTREP="https://example.com/map":Hall', "Hall, https://example.com/map"),
        ('DESCRIPTION;ALTREP="data:text/html,a@b//c":Hello', "Hello"),
    ],
)
def test_people_and_addresses_in_parameters(line, shown):
    assert calendar(line).text.split("\n")[1] == f"{line.partition(';')[0]}: {shown}"


def test_a_programs_own_addresses_are_left_out():
    document = calendar(
        "TZID:/example.net/2024/Europe/Paris",
        "TZURL:http://zones.example.net/Europe/Paris",
        'X-MS-OL-DESIGN;CHARSET=utf-8:<card xmlns="http://schemas.example.net/cards"/>',
        r"DESCRIPTION:Join <https://example.com/join>\nAgenda",
        'X-ALT-DESC;FMTTYPE=text/html:<html xmlns:m="http://schemas.example.net/omml"><p><a hr',
        r' ef="https://example.com/join">Join</a></p>\n<a href="https://example.com/?a&amp\;b">A</a>',
        "URL:https://example.org/",
    )
    assert values(document) == [
        "https://example.com/join",
        "https://example.com/?a&b",
        "https://example.org/",
    ]
    assert "example.net" not in document.text
    assert document.text.split("\n")[7] == "URL: https://example.org/"


@pytest.mark.parametrize(("version", "fold"), [("2.1", "\r\n "), ("3.0", "\r\n  ")])
def test_a_fold_keeps_its_space_in_version_2_1(version, fold):
    card = f"BEGIN:VCARD\r\nVERSION:{version}\r\nNOTE:Write to{fold}ann@example.com{fold}today"
    assert "NOTE: Write to ann@example.com today" in text_of_file(card.encode())


NOTES = b'<?xml version="1.0"?>\n<!DOCTYPE plist PUBLIC "a" "http://example.net/a.dtd">\n<plist/>\n'


@pytest.mark.parametrize("line_end", [b"\n", b"\r\n"])
@pytest.mark.parametrize(("before", "after"), [(b"312   \n", NOTES), (b"+OK 312 octets\n", b"")])
def test_what_a_program_puts_around_a_message_is_left_out(before, after, line_end):
    message = mail("https://example.com/?a=é", Message_ID="<1@mx.example>")
    assert text_of_file((before + message + after).replace(b"\n", line_end)) == text_of_file(
        message
    )


def test_an_attachment_that_apple_mail_keeps_elsewhere_is_named():
    message = mail(attachments=[("a.docx", b"")])
    message = message.replace(b"Content-Disp", b"X-Apple-Content-Length: 90\nContent-Disp")
    assert read_document(b"9\n" + message, "1.emlx").losses == (
        "1.emlx: its part a.docx is missing",
    )


@pytest.mark.parametrize(
    ("header", "name"),
    [
        (b"", "attached.eml"),
        (b"Content-Disposition: attachment; filename=Offer.eml\n", "Offer.eml"),
    ],
)
def test_a_forwarded_mail_is_an_inner_file(header, name):
    head = b"From: bo@example.com\nContent-Type: message/rfc822\n%s\n" % header
    document = read_document(head + mail())
    ((start, end, _, place),) = (mark for mark in document.marks if mark.role is Role.PLACE)
    assert (place.name, values(document.text[start:end], "email")) == (name, ["ann@example.com"])


@pytest.mark.parametrize(
    ("header", "names"),
    [
        ("Team:Bo Roe <b@x.org>,Cy <c@x.org>;", ["Bo Roe", "Cy"]),
        ('"A: team":"Roe: Bo" <b@x.org>;Others:Cy <c@x.org>;', ["Roe: Bo", "Cy"]),
        ("Nobody:;, Bo <b@x.org>", ["Bo"]),
        ("Re:Build <b@x.org>", ["Re:Build"]),
        ("Bo (IT: desk) <b@x.org>; Cy <c@x.org>", ["Bo (IT: desk)", "Cy"]),
    ],
)
def test_a_groups_name_is_nobodys(header, names):
    marks = read_document(f"To: {header}\n\nHello".encode(), "a.eml").marks
    assert [mark.data.name for mark in marks if mark.role is Role.MAILBOX] == names


ENTRY = """\
dn: uid=jm,dc=example
objectClass: inetOrgPerson
cn;lang-de:: SsO2cmcgTcO8bGxlcg==
o: Mill
mail:: am1AZXhh
 bXBsZS5jb20=
facsimileTelephoneNumber: +44 20 7946 0958
labeledURI: https://example.com/a/lo
 ng Home page
jpegPhoto:: /9j/4AAQYUBiLmNvbQ==
userPassword:: cEBzcy5jb20=

"""


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "  \n"])
def test_ldif_is_unfolded_and_decoded_and_keeps_its_lines(line_end):
    source = f"# An export\nversion: 1\n\n{ENTRY}"
    document = read_document(source.replace("\n", line_end).encode())
    assert document.text.count("\n") == source.count("\n")
    assert values(document) == ["https://example.com/a/long"]
    assert values(document, "email") == ["jm@example.com"]
    fields = [mark.data.field for mark in document.marks if mark.role is Role.CELL]
    assert fields == ["", "", "email", "fax", "website"]


def test_each_entry_of_a_long_ldif_file_is_one_card():
    count = CHUNK // len(ENTRY) + 9
    marks = read_document(ENTRY.encode() * count).marks
    people = [(mark.data.name, mark.data.organisation) for mark in marks if mark.role is Role.CARD]
    assert people == [("Jörg Müller", "Mill")] * count


def test_yaml_about_a_directory_is_no_ldif():
    assert read_document(b"dn: cn=a\nobjectClass:\n  - top\n", "a.yml").format == "text"
