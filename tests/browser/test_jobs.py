"""A link audit and a contact sheet, from start to end."""

import io

import openpyxl
import vobject
from playwright.sync_api import expect

from browser.driver import numbered_links
from file_makers import docx, mail, pdf, run

PAGE = """<!doctype html><!-- saved from url=(0029)https://example.com/blog/post -->
<script src="https://cdn.example.net/app.js"></script><img src="logo.png">
<a href="/prices">=Our <b>&lt;prices&gt;</b></a>
<a href="https://example.org/study">A study</a>
<a href="https://evil.example.net/">https://www.example.com/signin</a>"""
DRAFT = docx(
    f'<w:p/><w:p><w:hyperlink r:id="l">{run("the same study")}</w:hyperlink></w:p>',
    ("l", "hyperlink", "http://www.example.org/study/"),
)
EXPORT = """Vorname;Name;Firma;E-Mail;Telefon;Land
Ann;Lima;Acme;ann@example.com;030 901820;Deutschland
Joann;Käy;Acme;joann@example.com;044 668 18 00;Schweiz
Cy;Dorn;;cy@gmial.com;020 7946 0958;United Kingdom
Di;Neri;;di@example.com;02 3661 8300;IT
Ed;Ost;;ed@example.com;0171 2345678;DE
"""


def choose_other_file(app, name, data):
    with app.page.expect_file_chooser() as chooser:
        app.button("Choose a file").click()
    chooser.value.set_files({"name": name, "mimeType": "", "buffer": data})


def test_a_link_audit(app):
    app.upload({"post.html": PAGE.encode(), "draft.docx": DRAFT})
    expect(app.page.get_by_text("Base:")).to_contain_text("example.com/blog/post")
    expect(app.rows.filter(has_text="another site")).to_contain_text("www.example.com/signin")
    app.expect_found(8)
    app.button("Filter and sort").click()
    app.checkbox("Links only").check()
    app.checkbox("Merge near-repeats").check()
    app.expect_found(4)
    expect(app.rows.filter(has_text="A study")).to_contain_text("http://www.example.org/study/")
    app.choose("Internal or outside", "Outside links")
    expect(app.values).to_have_text(["https://example.org/study", "https://evil.example.net/"])
    app.choose("Internal or outside", "All links")
    app.field("Contains").fill("<PRICES")
    expect(app.rows).to_have_text(["https://example.com/prices=Our <prices>"])
    app.field("Contains").fill("")

    app.button("Export").click()
    app.checkbox("Every occurrence").check()
    header, *rows = openpyxl.load_workbook(io.BytesIO(app.download("XLSX")[1])).active.values
    assert "suggestions" not in header
    wanted = [header.index(name) for name in ("label", "value", "file", "line", "scope")]
    assert [tuple(row[at] for at in wanted) for row in rows] == [
        ("=Our <prices>", "https://example.com/prices", "post.html", 3, "internal"),
        ("A study", "https://example.org/study", "post.html", 4, "outside"),
        ("https://www.example.com/signin", "https://evil.example.net/", "post.html", 5, "outside"),
        (None, "https://www.example.com/signin", "post.html", 5, "internal"),
        ("the same study", "http://www.example.org/study/", "draft.docx", 2, "outside"),
    ]
    app.button("Clear").click()
    app.enter('<a href="/a">', 0)


def test_a_base_is_typed(app):
    app.enter("[Guide](guide.md)", 0)
    app.button("Enter a base").click()
    field = app.page.get_by_role("textbox", name="Base address")
    field.fill("/docs")
    app.button("Save").click()
    assert "whole address" in field.evaluate("(field) => field.validationMessage")
    field.fill("example.com/docs/")
    field.press("Enter")
    expect(app.values).to_have_text(["https://example.com/docs/guide.md"])
    assert "example.com" not in app.page.evaluate("JSON.stringify(localStorage) + location.href")


def test_a_saved_page_keeps_its_address_to_itself(app):
    app.upload({"post.html": PAGE.encode(), "notes.md": b"[Guide](guide.md)"})
    expect(app.page.get_by_text("1 relative link is not listed")).to_be_visible()
    app.expect_found(7)
    app.button("Change").click()
    app.page.get_by_role("textbox", name="Base address").fill("")
    app.button("Save").click()
    app.expect_found(5)


def test_a_base_is_given_with_no_relative_link(app):
    app.enter("https://example.com/a https://example.org/b", 2)
    app.button("Filter and sort").click()
    app.button("Base address").click()
    app.page.get_by_role("textbox", name="Base address").fill("example.com")
    app.button("Save").click()
    app.choose("Internal or outside", "Outside links")
    expect(app.values).to_have_text(["https://example.org/b"])


def test_lost_and_added_links(app):
    app.upload({"new.md": b"[A](http://example.com/a/) [C](https://example.com/c)"})
    app.expect_found(2)
    app.button("Leave out a list").click()
    choose_other_file(app, "old.md", b"[A](https://example.com/a) [B](/b)")
    assert app.download("Download lost and added links")[1].decode("utf-8-sig").split() == [
        "change,value,file,label,line",
        "lost,/b,old.md,B,1",
        "added,https://example.com/c,new.md,C,1",
    ]


def test_a_contact_sheet(app):
    app.tab("Phones").click()
    app.choose("Region", "Germany")
    mails = [
        mail(From="Fay Roux <fay@example.org>", To="Joann <JOANN@example.com>"),
        mail(From="Gus Müller <gus@example.org>", To="fay@example.org"),
        mail("Regards,\nAnn\n+1 202 555 0143", From="Ann Lima <ann@example.com>"),
    ]
    app.upload(
        {
            "export.csv": EXPORT.encode("cp1252"),
            **{f"{at}.eml": each for at, each in enumerate(mails)},
        }
    )
    app.checkbox("Include: 02 3661 8300").uncheck()
    app.tab("Emails").click()
    app.checkbox("Include: ed@example.com").uncheck()
    app.button("Leave out a list").click()
    choose_other_file(app, "unsubscribed.txt", b"Ann@example.com\n")
    expect(app.status).to_contain_text("showing 6 of 7")

    app.button("Contacts").click()
    dialog = app.page.get_by_role("dialog")
    expect(dialog).to_contain_text("5 contacts. 1 has a note. 1 address or number has no row")
    dialog.get_by_role("checkbox", name="E.164").check()
    expect(dialog.get_by_role("row").filter(has_text="Joann Käy")).to_contain_text("+41446681800")
    name, data = app.download("vCard")
    cards = [
        (card.fn.value, card.email.value, card.getChildValue("tel"), card.getChildValue("note"))
        for card in vobject.readComponents(data.decode(), validate=True)
    ]
    assert name == "linksift-contacts.vcf"
    assert cards == [
        ("Joann Käy", "joann@example.com", "+41446681800", None),
        ("Cy Dorn", "cy@gmial.com", "+442079460958", "cy@gmial.com: mistyped"),
        ("Di Neri", "di@example.com", None, None),
        ("Fay Roux", "fay@example.org", None, None),
        ("Gus Müller", "gus@example.org", None, None),
    ]
    app.button("Close").click()
    app.button("Use all").click()
    app.button("Contacts").click()
    expect(dialog).to_contain_text("cy@gmail.com")


def test_two_drafts_are_compared(app):
    app.enter("https://example.com/kept https://example.com/new", 2)
    app.button("Leave out a list").click()
    old = '<a href="https://example.com/kept">One</a> <a href="https://example.com/lost">two</a>'
    app.paste("One two", old, into=app.field("Compare with"))
    modes = {
        "Leave out what it has": "new",
        "Keep what both have": "kept",
        "Show what only it has": "lost",
    }
    for mode, last in modes.items():
        app.choose("Comparison", mode)
        expect(app.values).to_have_text([f"https://example.com/{last}"])
    assert app.copy() == "https://example.com/lost"
    app.values.first.click()
    expect(app.field("Excerpt")).to_contain_text("two https://example.com/lost")
    choose_other_file(app, "photo.gif", b"GIF89a\1\0\1\0\0\0\0")
    expect(app.alert).to_contain_text("photo.gif")
    app.button("Remove photo.gif").click()
    app.field("Compare with").fill("")
    expect(app.values).to_have_count(2)


def test_a_place_is_shown_and_a_long_text_gets_its_labels(app):
    links = "[First](https://example.org/)\n" + numbered_links(60_000)
    app.upload({"a.pdf": pdf("(https://example.net/) Tj"), "b.md": links.encode()})
    expect(app.rows.nth(1)).to_contain_text("First")
    app.values.first.click()
    expect(app.page.locator("#chosen")).to_contain_text("a.pdf › page 1")


def test_export_offers_the_tools_of_the_open_kind(app):
    app.enter("https://example.com/?a&b +1 202 555 0143", 1)
    app.button("Export").click()
    sends = app.page.get_by_role("group", name="Send").get_by_role("button")
    expect(sends).to_have_text(["To Remove Duplicate Lines", "To HTML Entities"])
    app.tab("Phones").click()
    expect(sends).to_have_text(["To Remove Duplicate Lines"])
