"""Lists to leave out, rows that opted out, a remembered region, passwords and partial reads."""

import csv
import io

import pytest
from playwright.sync_api import expect

import linksift
from file_makers import PNG, packed

PEOPLE = """Name,Email,Email 2,Phone,Unsubscribed
Ann,ann@example.com,ann@example.org,,
Bo,bo@example.com,,+44 20 7946 0958,
Pat,pat@example.com,,,
Cy,cy@example.com,,,yes
Di,di@example.com,,,no
"""
DROP = """(target, files) => {
  const dataTransfer = new DataTransfer();
  for (const [name, text] of Object.entries(files)) dataTransfer.items.add(new File([text], name));
  target.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
}"""


@pytest.fixture
def people(app):
    app.tab("Emails").click()
    app.enter(PEOPLE, 6)
    app.button("Leave out a list").click()
    return app


def choose_folder(app, folder, files):
    folder.mkdir()
    for name, data in files.items():
        (folder / name).write_bytes(data)
    with app.page.expect_file_chooser() as chooser:
        app.button("Choose a folder").click()
    chooser.value.set_files(folder)


def downloaded_names(app):
    dialog = app.page.get_by_role("dialog")
    with app.page.expect_download() as started:
        dialog.get_by_role("button", name="CSV", exact=True).click()
    text = started.value.path().read_text("utf-8-sig")
    return [row["name"] for row in csv.DictReader(io.StringIO(text))]


def test_every_list_counts_and_the_sheet_says_who_went(people, tmp_path):
    app = people
    app.field("Compare with").evaluate(DROP, {"a.txt": "ann@example.org", "b.txt": "020 7946 0958"})
    choose_folder(app, tmp_path / "lists", {"c.txt": b"pat@example,com", "d.png": PNG})
    lists = app.page.get_by_role("list", name="Files in the comparison").get_by_role("listitem")
    expect(lists).to_have_text(["a.txt", "b.txt", "lists"])
    expect(app.status).to_contain_text("showing 4 of 6")

    app.button("Contacts").click()
    dialog = app.page.get_by_role("dialog")
    expect(dialog).to_contain_text("1 contact. 3 people are in the list to leave out, and were")
    expect(dialog).to_contain_text("1 person opted out in the column Unsubscribed, and was removed")
    assert downloaded_names(app) == ["Di"]
    app.checkbox("Include those who opted out").check()
    expect(dialog).to_contain_text("2 contacts.")
    assert downloaded_names(app) == ["Cy", "Di"]
    app.button("Close").click()
    app.button("Contacts").click()
    expect(dialog).to_contain_text("1 contact.")


@pytest.mark.parametrize(
    "bad",
    [{"b.xlsx": b"PK\3\4cut"}, {"b.zip": packed({"c.txt": "bo@example.com", "d.xlsx": "PK\3\4"})}],
    ids=["file", "inner file"],
)
def test_a_list_that_is_not_whole_stops_every_way_out(people, tmp_path, bad):
    app, downloads = people, []
    app.page.on("download", lambda download: downloads.append(download))
    choose_folder(app, tmp_path / "lists", {"a.txt": b"ann@example.com", **bad})
    expect(app.alert).to_contain_text("damaged")
    expect(app.page.locator("#empty")).to_contain_text("was not read whole")
    expect(app.rows).to_have_count(0)
    expect(app.button("Copy All")).to_be_disabled()
    app.button("Export").click()
    for name in ("CSV", "Joined by commas", "Contacts"):
        app.button(name).click()
        expect(app.alert).to_contain_text("nothing is listed, copied or saved")
        app.alert.get_by_role("button", name="Dismiss").last.click()
    assert downloads == []
    app.button("Leave out a list").click()
    app.button("Remove lists").click()
    expect(app.rows).to_have_count(6)


def test_a_remembered_region_needs_the_texts_support(app, url):
    region = app.page.get_by_role("combobox", name="Region")
    asking = app.page.get_by_text("Germany was set for an earlier text")
    app.tab("Phones").click()
    app.choose("Region", "Germany")
    app.checkbox("E.164").check()
    app.paste("Tel. 03090182012")
    expect(app.values).to_have_text(["+493090182012"])

    for start_anew in (app.box.select_text, lambda: app.open(f"{url}?kind=phone")):
        start_anew()
        app.paste("Tel. 07400123456")
        expect(asking).to_be_visible()
        expect(region).to_have_value("")
        assert app.copy() == "07400123456"

    app.box.fill("Tel. 030 901820, info@example.de")
    expect(app.values).to_have_text(["+4930901820"])
    expect(region).to_have_value("DE")
    expect(asking).to_have_count(0)
    app.box.fill("Tel. 07400123456")
    app.button("Use Germany").click()
    expect(app.values).to_have_text(["+497400123456"])


def test_a_preset_region_always_applies(app, url):
    app.open(f"{url}?kind=phone&region=DE&e164=1")
    for number in ("3090182012", "7400123456"):
        app.box.fill(f"Tel. 0{number}")
        expect(app.values).to_have_text([f"+49{number}"])


def test_a_password_is_only_in_the_plain_list(app):
    link = "https://deploy:hunter2@example.com/x"
    app.enter(f"[{link}]({link})", 1)
    assert app.copy() == link
    app.button("Export").click()
    assert app.copy("Copy defanged") == "hxxps://example[.]com/x"
    app.page.get_by_text("Clean up the list").click()
    app.checkbox("Drop user names").check()
    expect(app.values).to_have_text(["https://example.com/x"])
    app.checkbox("All kinds").check()
    for format in ("CSV", "JSON"):
        assert b"hunter2" not in app.download(format)[1]


def test_a_file_that_is_partly_read_is_marked_for_good(app):
    app.upload({"a.zip": packed({"a.txt": "https://example.com/", "b.docx": "PK\3\4"})})
    app.expect_found(1)
    app.alert.get_by_role("button", name="Dismiss").click()
    expect(app.page.locator("#sources")).to_contain_text("partly read")


def test_the_footer_has_the_version(app):
    expect(app.page.get_by_role("contentinfo")).to_contain_text(linksift.__version__)
