import pytest

from file_makers import PNG, docx, mail, run
from linksift import read_file
from linksift._read import MAX_DEPTH, read_document


def test_only_the_headers_for_people_are_kept():
    text = read_file(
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
    assert read_file(mail(link)).split()[-1] == link


def test_padding_at_line_ends_cuts_no_address():
    link = "https://example.com/" + "long/" * 30
    assert link in read_file(mail(link).replace(b"=\n", b"=  \r\n"))
    assert link in read_file(f"BEGIN:VCARD \nURL:{link[:50]}  \n {link[50:]} \n".encode())


def test_an_address_split_between_encoded_words_is_whole():
    source = b"Subject: =?utf-8?q?j=C3?=\n =?UTF-8?B?tnJnQGV4YW1wbGUuY29t?=\n\n"
    assert read_file(source, "a.eml").strip() == "Subject: jörg@example.com"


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
    assert read_file(source).strip() == text


def test_two_versions_of_a_body_count_once_and_lose_nothing():
    html = (
        '<p><a href="https://a.example/">A</a> and <a href="https://b.example/">B</a></p>'
        '<p>Call 202-555-0143<img src="cid:x@y.example"><img src="https://c.example/i.png">'
    )
    text = read_file(mail("A <https://a.example/> https://d.example/\nCall 202-555-0143", html))
    assert [text.count(f"https://{host}.example/") for host in "abcd"] == [1, 1, 1, 1]
    assert text.count("202-555-0143") == 1
    assert "cid:" not in text


def test_attachments_are_read_or_reported():
    files = [("a.docx", docx(run("bob@example.org"))), ("scan.png", PNG)]
    document = read_document(mail(attachments=files), "note.eml")
    assert "bob@example.org" in document.text
    assert document.format == "mail"
    assert document.warnings == ("note.eml > scan.png: an image, not text",)


def test_mail_nested_past_the_limit_is_reported():
    data = mail("innermost")
    for _ in range(MAX_DEPTH):
        data = b"MIME-Version: 1.0\nContent-Type: message/rfc822\n\n" + data
    assert "innermost" in read_file(data)
    document = read_document(mail(attachments=[("a.eml", data)]))
    assert "innermost" not in document.text
    assert "nested too deeply" in document.warnings[0]


def test_encrypted_and_cut_mail_is_reported():
    sealed = b"From: a@example.com\nContent-Type: application/pkcs7-mime\n\nMIAGCSqG"
    assert "encrypted" in read_document(sealed).warnings[0]
    assert "incomplete" in read_document(mail(html="<p>Hello")[:-20]).warnings[0]


def test_an_mbox_is_split_only_at_its_separators():
    start = b"From sender@mx.example Tue Mar 12 10:00:00 2024\n"
    text = read_file(start + mail("From here:\nSite: a.example") + b"\n" + start + mail("Two"))
    assert "From here:\nSite: a.example" in text
    assert text.count("From: ann@example.com") == 2
    assert "mx.example" not in text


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
    assert read_file(line_end.join(lines).encode(codec)).split("\n")[1:8] == [
        "EMAIL: jörg@example.com",
        "",
        "NOTE: renée@example.org",
        "",
        "URL: https://example.com/a,b",
        "",
        "",
    ]


def test_a_fold_may_fall_inside_a_character():
    assert "jörg@" in read_file(b"BEGIN:VCARD\nEMAIL:j\xc3\n \xb6rg@example.com")


@pytest.mark.parametrize("between", [b"", b"\n\xef\xbb\xbf"])
def test_cards_that_were_joined_from_files_are_each_unfolded(between):
    card = b"BEGIN:VCARD\nEMAIL:ann@exa\n mple.com\nEND:VCARD"
    assert read_file(card + between + card).count("ann@example.com") == 2
