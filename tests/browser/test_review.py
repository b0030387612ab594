"""Checking, trimming and exporting a list, and the companion tools."""

import csv
import io
import json

import openpyxl
from playwright.sync_api import expect


def test_audit_an_articles_outside_links_to_a_csv(app):
    app.paste(
        '<p>Our <a href="https://blog.ourpaper.example/a">last piece</a>\n'
        'cites <a href="https://example.org/study?id=7&amp;utm_source=paper">a study</a>,\n'
        'twice: <a href="https://example.org/study?id=7&amp;utm_medium=web">here</a>,\n'
        'and <a href="https://example.net/café">a café</a>.</p>'
    )
    app.expect_found(4)
    app.page.locator("#input summary").click()
    app.checkbox("Drop tracking parameters").check()
    app.button("Filter and sort").click()
    app.field("Leave out domains").fill("ourpaper.example")
    expect(app.status).to_have_text("3 found, 1 repeat removed, showing 2 of 3")
    expect(app.rows.first).to_contain_text("Was https://example.org/study?id=7&utm_source=paper")

    app.button("Export").click()
    name, content = app.download("CSV")
    rows = csv.DictReader(io.StringIO(content.decode("utf-8-sig")))
    assert name == "linksift-urls.csv"
    assert [(row["value"], row["count"], row["line"]) for row in rows] == [
        ("https://example.org/study?id=7", "2", "2"),
        ("https://example.net/café", "1", "4"),
    ]


def test_turn_a_contact_export_into_addresses_without_ones_own_domain(app):
    export = (
        "Name;Email;Other\r\nRenée;renée@example.org;\r\nBo;bo@mail.ours.example;BO@example.com\r\n"
        "Cy;cy@example.com;bo@example.com\r\nDi;di@example.net;\r\n"
    )
    app.tab("Emails").click()
    app.upload({"contacts.csv": export.encode("windows-1252")})
    app.button("Filter and sort").click()
    app.field("Leave out domains").fill("ours.example")
    app.choose("Sort by", "A to Z")
    app.checkbox("Include: di@example.net").uncheck()
    expect(app.status).to_have_text("5 found, 1 repeat removed, showing 4 of 5, 1 unticked")
    app.button("Export").click()
    assert app.copy("Joined by semicolons") == "BO@example.com; cy@example.com; renée@example.org"


def test_find_the_top_hosts_in_a_log(app):
    hosts = ["rare.example.com"] + ["busy.example.org"] * 9 + ["some.example.net"] * 4
    lines = (f'203.0.113.7 "GET /" 200 "https://{host}/{n % 2}"\n' for n, host in enumerate(hosts))
    app.upload({"access.log": "".join(lines).encode()})
    app.button("Filter and sort").click()
    app.checkbox("Group by domain").check()
    bars = app.page.get_by_role("list", name="Top hosts").get_by_role("listitem")
    expect(bars).to_have_text(["busy.example.org 9", "some.example.net 4", "rare.example.com 1"])
    expect(app.page.locator(".group")).to_have_text(
        ["busy.example.org 2 results", "some.example.net 2 results", "rare.example.com 1 result"]
    )


def test_choosing_a_result_steps_through_its_repeats_after_emoji_and_crlf(app):
    link = "https://example.com/😀x"
    app.paste(f"👩‍👩‍👧 {link}\r\n" + "filler 🙂\r\n" * 80 + f"last {link} end")
    app.upload({"notes.txt": f"🙂🙂\r\n\r\nin a file {link}.".encode()})
    expect(app.status).to_have_text("1 found, 2 repeats removed")
    expect(app.page.locator("#highlights mark")).to_have_text([link, link])
    where, selection = (
        app.page.locator(".where"),
        "(b) => b.value.slice(b.selectionStart, b.selectionEnd)",
    )

    app.values.first.click()
    expect(where).to_have_text("1 of 3 · Line 1")
    assert app.box.evaluate(selection) == link
    app.button("Next repeat").click()
    expect(where).to_have_text("2 of 3 · Line 82")
    assert app.box.evaluate(selection) == link
    expect(app.page.locator("#highlights .current")).to_be_in_viewport()
    app.button("Next repeat").click()
    expect(where).to_have_text("3 of 3 · notes.txt, line 3")
    expect(app.page.locator("#excerpt .current")).to_have_text(link)


def test_flagged_results_can_be_shown_alone_or_left_out(app):
    app.enter("https://example.com/plain https://ana:secret@example.com/", 2)
    expect(app.rows.last).to_contain_text("Holds a password.")
    app.page.locator("#review-toggle").click()
    expect(app.values).to_have_text(["https://ana:secret@example.com/"])
    app.button("Filter and sort").click()
    app.choose("Results that need a look", "Leave out")
    assert app.copy() == "https://example.com/plain"


def test_near_misses_are_listed_apart(app):
    app.tab("Emails").click()
    app.enter("bo@example.com\nana@example,com", 1)
    app.page.locator("#review-toggle").click()
    expect(app.field("Near misses")).to_contain_text("ana@example,com Line 2")
    assert app.copy() == "bo@example.com"


def test_national_numbers_bring_a_hint_whose_region_puts_them_into_e164(app):
    app.tab("Phones").click()
    app.enter("Call 020 7946 0958.", 1)
    expect(app.page.locator("#hints")).to_be_empty()
    app.checkbox("Add the country code, like +12025550143 (E.164)").check()
    app.button("Use United Kingdom").click()
    expect(app.values).to_have_text(["+442079460958"])
    expect(app.page.locator("#hints")).to_be_empty()


def test_downloads_hold_one_kind_or_all(app):
    app.enter("https://example.com/ jörg@example.org +44 20 7946 0958", 1)
    app.button("Export").click()
    assert app.download("TXT") == ("linksift-urls.txt", b"https://example.com/\n")
    app.checkbox("All kinds").check()
    items = json.loads(app.download("JSON")[1])["items"]
    values = [
        "https://example.com/",
        "jörg@example.org",
        "example.com",
        "example.org",
        "+44 20 7946 0958",
    ]
    assert [item["value"] for item in items] == values
    sheet = openpyxl.load_workbook(io.BytesIO(app.download("XLSX")[1])).active
    assert [cell.value for cell in sheet["A"]] == ["value", *values]


def test_a_result_goes_to_the_url_parser(app):
    app.enter("https://ana@bücher.example:8443/a?q=caf%C3%A9#top", 1)
    app.values.first.click()
    app.button("To URL Parser").click()
    expect(app.tab("URL Parser")).to_have_attribute("aria-selected", "true")
    parts = app.page.get_by_role("table", name="Parts").get_by_role("cell")
    expect(parts).to_have_text(
        [
            "https",
            "ana",
            "bücher.example",
            "xn--bcher-kva.example",
            "8443",
            "/a",
            "q=caf%C3%A9",
            "top",
        ]
    )
    expect(app.page.get_by_role("table", name="Query").get_by_role("cell")).to_have_text(["café"])

    app.page.get_by_role("textbox", name="URL").fill("https://example.com:99999/")
    expect(app.page.locator("#url-problem")).to_contain_text("port")
    expect(parts).to_have_count(0)


def test_the_list_goes_to_remove_duplicate_lines(app):
    app.enter("https://example.com/b https://example.com/A https://example.com/a", 3)
    app.button("Export").click()
    app.button("To Remove Duplicate Lines").click()
    app.checkbox("Ignore letter case").check()
    app.checkbox("Sort from A to Z").check()
    expect(app.status).to_have_text("2 found, 1 repeat removed")
    assert app.copy("Copy result") == "https://example.com/A\nhttps://example.com/b"


def test_entities_go_both_ways(app):
    app.tab("HTML Entities").click()
    source, result = (app.page.get_by_role("textbox", name=name) for name in ("Input", "Result"))
    source.fill("<café>")
    expect(result).to_have_value("&lt;caf&eacute;&gt;")
    app.choose("Direction", "Decode")
    source.fill("&lt;caf&#233;&gt;")
    expect(result).to_have_value("<café>")
