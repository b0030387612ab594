"""Labels and places. The examples are model-labelled."""

import dataclasses
import json
import pickle

import pytest

import linksift
from file_makers import docx, mail, packed, pdf, pptx, run, xlsx
from linksift import read_document
from linksift._context.chunks import CHUNK
from linksift._context.recognition import contexts
from linksift._document import Person
from linksift._export.rows import rows, unread_rows
from linksift._read.known_links import with_links
from linksift._read.paste import read_rich_paste
from linksift._results.labels import Labeller
from tallies import tally_of

LINK = "https://example.com/a"


def labels(text, kind="url", **options):
    return [item.label for item in linksift.extract(text, kind, **options).items]


def places(document, kind="url"):
    tally = tally_of(document, kind=kind)
    return [row.place for row in rows(tally, range(tally.found))]


@pytest.mark.parametrize(
    ("text", "label"),
    [
        ('<a class="x" href="@">Our\n  <b>pri</b>ces &amp; more</a>', "Our prices & more"),
        ("<A HREF=@>caf&eacute;</A>", "café"),
        ('<a onclick="a=>b" href="@"><code>&lt;div&gt;</code></a>', "<div>"),
        ('<a href="@"><h2>Title</h2><p>Lead</p></a>', "Title Lead"),
        ('<a href="@"><img alt="Logo"></a>', "Logo"),
        ('<a href="@"><img alt="Logo"></a> <a href="@">Home</a>', "Home"),
        ('@ and <a href="@">later</a>', "later"),
        ('<a href="@">never closed <a href="#top">Top</a>', ""),
        ('<!-- <a href="@">old</a> -->', ""),
        ('{"html": "<a href=\\"@\\">caf\\u00e9</a>"}', "café"),
        ("See [the **new** `a*b*c` guide](@ 'Title').", "the new a*b*c guide"),
        ("[![Build](badge.svg)](@)", "Build"),
        ("Read [the guide][1].\n\n[1]: @", "the guide"),
        ("Read [Guide].\n\n[guide]: <@>", "Guide"),
        ("> See [it][].\n>\n> [it]:\n  @", "it"),
        ("```\n[code](@)\n```", ""),
        ("Plain @ in a sentence", ""),
        ("Title,Name,Profile\nDr,Ana Lima,@\n", "Ana Lima"),
    ],
)
def test_a_link_has_its_words(text, label):
    assert labels(text.replace("@", LINK)) == [label]


@pytest.mark.parametrize(
    ("text", "label"),
    [
        ("Ana Lima <@>", "Ana Lima"),
        ('To: "Lima, Ana \\"Nana\\"" <@>', 'Lima, Ana "Nana"'),
        ("To: Bo Kay; Lima, Ana <@>", "Lima, Ana"),
        ("Cc: team: ana lima\n <@>;", "ana lima"),
        ("From: =?iso-8859-1?q?J=F6rg?=\n =?utf-8?b?IE3DvGxsZXI=?= <@>", "Jörg Müller"),
        ("From: @ (Ana Lima)", "Ana Lima"),
        ("> From: Ana Lima [mailto:@]", "Ana Lima"),
        ('To: "@" <@>', ""),
        ("On Mon, Mar 3, 2025 at 10:00 AM Ana de Lima <@> wrote:", "Ana de Lima"),
        ("Please write to Ana Lima <@> today.", "Ana Lima"),
        ("Lima, Ana <@>; ", "Lima, Ana"),
        ("Thanks, Ana <@>", "Ana"),
        ("Ask Ana <@> about it.", ""),
        ("Write to <@>.", ""),
        ("Regards,\nAna Lima\n@", ""),
        ('<a href="mailto:@">Write to Ana</a>', "Write to Ana"),
        ("BEGIN:VCARD\nEMAIL:@\nFN:Lima\\, Ana\nEND:VCARD", "Lima, Ana"),
        ("BEGIN:VCARD\nN:Lima;Ana;;;\nitem1.EMAIL;type=WORK:@\nEND:VCARD", "Ana Lima"),
        ("BEGIN:VCARD\nFN:Bo Kay\nNOTE:ask @\nEND:VCARD", ""),
        ('id,Email,Full Name\n7,@,"Lima, Ana"\n', "Lima, Ana"),
        ("Name;Vorname;E-Mail\nLima;Ana;@\n", "Ana Lima"),
        ("Nombre;Apellidos;Correo electrónico\nAna;Lima;@\n", "Ana Lima"),
        ("firstName\tlastName\tLast contact\temailAddress\nAna\tLima\tMay\t@\n", "Ana Lima"),
        ("Product name,Customer name,Email\nTea,Ana Lima,@\n", "Ana Lima"),
        ("Customer,Email\nAna Lima,@\n", "Ana Lima"),
        ("Author,Recipient,Recipient email\nBo,Ana Lima,@\n", "Ana Lima"),
        ("Company Name,Email\nAcme,@\n", "Acme"),
        ("Name,Email,Manager,Manager email\nBo,,Ana Lima,@\n", "Ana Lima"),
        ("Name,Email,Name,Email\nBo,,Ana Lima,@\n", "Ana Lima"),
        ("Name,Email,Emergency email\nBo,,@\n", ""),
        ("Name,Email,Remarks\nBo,,referred by @\n", ""),
        ("| Name | Email |\n|---|---|\n| Ana Lima | @ |\n", "Ana Lima"),
    ],
)
def test_an_address_has_its_owner(text, label):
    assert labels(text.replace("@", "ana@example.com"), "email") == [label]


def test_every_kind_has_labels_and_each_match_its_own():
    card = "BEGIN:VCARD\nFN:Ana\nTEL:+1 202 555 0143\nEMAIL:ana@example.com\nEND:VCARD"
    for source in card, linksift.read_document(card.encode()):
        assert labels(source, "phone") == labels(source, "domain") == ["Ana"]
    found = linksift.find(f"[one]({LINK}) {LINK} [two]({LINK})")
    assert [match.label for match in found] == ["one", "", "two"]


CARDS = """BEGIN:VCARD
N:Lima;Ana;Maria;;Jr
ORG:Acme\\; Söhne;
 Sales
item1.URL:https://example.com/
TEL;TYPE="work,fax":+1 202 555 0143
NOTE:ask bo@example.org
BEGIN:VCARD
N:;Bo;Li;;
EMAIL:bo@example.org
END:VCARD
BEGIN:VCALENDAR
ATTENDEE;CN="Dorn, Cy":mailto:cy@example.net
END:VCALENDAR
"""
HEADERS = """From: =?utf-8?q?Lima=2C_Ana?= <ana@example.com>
To: bo@example.org,
 "Cy \\"C\\" Dorn" <cy@example.net>
MIME-Version: 1.0
"""


def owners(source, *texts):
    (context,) = contexts([source], joining=True)
    found = (Labeller(context, "email").owner(context.text.index(text)) for text in texts)
    return [owner and (owner.person, owner.field) for owner in found]


@pytest.mark.parametrize("read", [linksift.Document, lambda text: read_document(text.encode())])
def test_pasted_text_gives_the_records_that_its_file_gives(read):
    ana = Person("Ana Maria Lima Jr", "Ana", "Lima", "Acme; Söhne", "https://example.com/")
    assert owners(read(CARDS), "https:", "+1", "bo@", "bo@example.org\nEND", "cy@") == [
        (ana, "website"),
        (ana, "fax"),
        None,
        (Person("Bo Li", "Bo"), "email"),
        (Person("Dorn, Cy"), "mailbox"),
    ]
    assert owners(read(HEADERS), "ana@", "bo@", "cy@") == [
        (Person(name), "mailbox") for name in ("Lima, Ana", "", 'Cy "C" Dorn')
    ]


def test_a_readers_records_are_not_parsed_from_its_text():
    for text, value, name in (CARDS, "+1", "Ana Maria Lima Jr"), (HEADERS, "ana@", "Lima, Ana"):
        document = read_document(text.encode())
        garbled = document._replace(
            text=document.text.replace("Ana", "Xyz").replace("From", "Xxxx")
        )
        assert owners(garbled, value)[0][0].name == name


def test_a_card_may_stand_in_a_string():
    card = json.dumps({"card": "BEGIN:VCARD\r\nFN:Ana\r\nEMAIL:ana@example.com\r\nEND:VCARD"})
    assert labels(card, "email") == ["Ana"]


def test_the_head_of_a_pasted_property_is_told_from_its_value():
    card = "BEGIN:VCARD\nitem3.ORG;X-A=b.de:a.org\nNOTE:see\\nc.org:80\nhttp://d.org\n"
    card += "\nSo it ends.\nf.org:80"
    (context,) = contexts([linksift.Document(card)], joining=True)
    words = "item3", "b.de", "a.org", "c.org", "http", "f.org"
    heads = [each for each in words if context.cards.property_head(context.text.index(each))]
    assert heads == ["item3", "b.de"]


def test_files_and_rich_pastes_have_labels():
    link = f'<w:p><w:hyperlink r:id="l">{run("Our ")}{run("shop")}</w:hyperlink></w:p>'
    html = f'<a href="{LINK}">Our shop</a>'
    files = docx(link, ("l", "hyperlink", LINK)), pptx(), mail(html=html)
    assert [labels(linksift.read_document(data))[0].lower() for data in files] == ["our shop"] * 3
    assert labels(with_links(*read_rich_paste(html, "Our shop")[:2])) == ["Our shop"]


def test_a_link_in_a_pdf_has_the_words_under_it():
    link = "<< /Subtype /Link /Rect [{}] /A << /URI ({}) >> >>".format
    content = "(Read our new) Tj 0 -14 Td (prices today.) Tj 0 -14 Td (www.example.net) Tj"
    links = link("103 717 148 730", LINK), link("70 703 105 716", LINK)
    data = pdf(content, *links, link("70 689 200 702", "https://example.org/"))
    items = linksift.extract(linksift.read_document(data)).items
    assert [(item.value, item.label, item.notes) for item in items] == [
        ("www.example.net", "", ()),
        (LINK, "our new prices", ()),
        ("https://example.org/", "www.example.net", ("misleading",)),
    ]


def test_the_plain_version_of_a_mail_gets_the_words_of_the_formatted_one():
    html = f'<a href="{LINK}">Shop</a>, or <a href="{LINK}">buy</a>. '
    html += '<a href="mailto:b@example.org">Bo</a>'
    document = linksift.read_document(mail(f"Shop<{LINK}>, or buy ({LINK}). b@example.org", html))
    assert [(each.value, each.label) for each in linksift.find(document)] == [
        (LINK, "Shop"),
        (LINK, "buy"),
    ]
    assert labels(document, "email") == ["", "Bo"]


def test_a_label_is_worked_out_only_when_it_is_read(monkeypatch):
    asked = []
    label = Labeller.label
    monkeypatch.setattr(Labeller, "label", lambda *given: asked.append(1) or label(*given))
    text = f"[one]({LINK}) [two]({LINK}/b)"
    results = [*linksift.extract(text).items, *linksift.find(text)]
    assert asked == []
    assert (results[1].label, results[1].label, len(asked)) == ("two", "two", 1)
    assert [pickle.loads(pickle.dumps(each)).label for each in results] == ["one", "two"] * 2
    assert dataclasses.asdict(results[0])["label"] == "one"


def test_a_long_text_keeps_its_labels_across_every_cut():
    count = 6 * CHUNK // 100
    table = "".join(f"Ana {at},a{at}@example.com,{'x' * 70}\n" for at in range(count))
    assert labels("name,email,remark\n" + table, "email") == [f"Ana {at}" for at in range(count)]


def test_a_script_is_still_a_script_in_the_next_chunk():
    script = f"""write('<a href="{LINK}">no</a>');\n""" * (CHUNK // 30)
    assert labels(f'<script>{script}</script><a href="{LINK}">yes</a>') == ["yes"]


def test_places():
    attached = mail(attachments=[("a.pdf", pdf(f"({LINK}) Tj")), ("b.log", b"\n\nwww.example.org")])
    box = b"\n".join(b"From a Tue Mar 12 10:00:00 2024\n" + each for each in (mail(), attached))
    assert places(linksift.read_document(box)) == [
        "message 2 > a.pdf > page 1",
        "message 2 > b.log > line 3",
    ]
    assert places(linksift.read_document(pptx())) == ["slide 2"]
    assert places(linksift.Document(LINK)) == [""]


def test_an_archive_names_its_inner_files():
    page = '<base href="/{}/">\n<a href="x">'.format
    files = {"a.html": page("a"), "docs/b.html": page("b"), "c.log": "\n" * 3 * CHUNK + LINK}
    tally = tally_of(linksift.read_document(packed(files)), base=LINK)
    assert [(row.value, row.place) for row in rows(tally, range(tally.found))] == [
        (f"{LINK}/x", "a.html > line 2"),
        ("https://example.com/b/x", "docs/b.html > line 2"),
        (LINK, f"c.log > line {3 * CHUNK + 1}"),
    ]


def test_a_cell_is_named_in_any_chunk_and_for_a_near_miss():
    cell = '<row r="{0}"><c r="AB{0}" t="str"><v>{1}</v></c></row>'.format
    numbers = range(3, CHUNK // 20)
    cells = "".join(cell(at, f"a{at}@example.com") for at in numbers)
    document = linksift.read_document(xlsx(cell(1, "ana@example,com") + cells))
    assert places(document, "email") == [f"Sheet1!AB{at}" for at in numbers]
    assert [miss.place for miss in unread_rows([tally_of(document, kind="email")])] == [
        "Sheet1!AB1"
    ]
