"""Whatever changes the text can be undone, and what was replaced stays gone."""

import pytest
from playwright.sync_api import expect

from browser.driver import numbered_links

LINK = "https://example.com/kept"
SHOP = "https://example.com/shop"
RICH = ("our shop", f'our <a href="{SHOP}">shop</a>')
UNDO, REDO = "ControlOrMeta+Z", "ControlOrMeta+Shift+Z"


@pytest.fixture
def loading(newcomer, url):
    """A page whose Python waits, and the function that lets it load."""
    app = newcomer(service_workers="block")
    held = []
    app.page.route("**/*.asm.wasm.bin", lambda route: held.append(route))
    app.page.goto(url)
    expect(app.tab("URLs")).to_be_visible()
    return app, lambda: held[0].continue_()


def test_undo_after_a_rich_paste_brings_back_what_it_replaced(app):
    app.enter(LINK, 1)
    app.box.press("ControlOrMeta+A")
    app.paste(*RICH)
    expect(app.values).to_have_text([SHOP])
    app.page.keyboard.press(UNDO)
    expect(app.box).to_have_value(LINK)
    expect(app.values).to_have_text([LINK])
    app.page.keyboard.press(REDO)
    expect(app.values).to_have_text([SHOP])


def test_undo_after_clear_brings_back_text_files_and_ticks(app):
    app.box.fill(LINK)
    app.upload({"links.txt": SHOP.encode()})
    app.checkbox(f"Include: {SHOP}").uncheck()
    for undo in (lambda: app.page.keyboard.press(UNDO), app.button("Undo").click):
        app.button("Clear").click()
        expect(app.status).to_have_text("Ready")
        undo()
        expect(app.status).to_have_text("2 found, 0 repeats removed, 1 unticked")
        expect(app.box).to_have_value(LINK)


def test_undo_goes_back_through_the_sample_and_the_typing_before_it(app):
    app.paste("pasted ")
    app.page.keyboard.type("typed")
    app.button("Try a sample").click()
    app.expect_found(6)
    for text in ("pasted typed", "pasted ", ""):
        app.page.keyboard.press(UNDO)
        expect(app.box).to_have_value(text)


def test_undo_after_a_send_brings_back_the_tools_own_text(app):
    app.tab("Remove Duplicate Lines").click()
    lines = app.page.get_by_role("textbox", name="Lines")
    lines.fill("my own list")
    app.tab("URLs").click()
    app.enter(LINK, 1)
    app.button("Export").click()
    app.button("To Remove Duplicate Lines").click()
    expect(lines).to_have_value(LINK)
    app.page.keyboard.press(UNDO)
    expect(lines).to_have_value("my own list")
    expect(app.page.get_by_role("textbox", name="Result")).to_have_value("my own list")


def test_select_all_and_paste_replaces_a_held_paste_and_a_plain_paste_adds(app):
    app.upload({"file.txt": LINK.encode()})
    app.paste(numbered_links(30_000))
    expect(app.status).to_have_text("30001 found, 0 repeats removed")
    expect(app.box).to_have_accessible_description(
        "A large paste is held below. Select all and paste to replace it."
    )
    app.box.press("ControlOrMeta+A")
    app.paste(numbered_links(30_001))
    expect(app.status).to_have_text("30002 found, 0 repeats removed")
    app.paste(SHOP)
    expect(app.status).to_have_text("30003 found, 0 repeats removed")
    app.box.press("ControlOrMeta+A")
    app.paste(SHOP)
    expect(app.values).to_have_text([SHOP, LINK])
    app.page.keyboard.press(UNDO)
    app.expect_found(30_003)


def test_a_large_rich_paste_gives_its_hidden_links(app):
    filler = "word " * 110_000
    app.paste(f"{filler}shop", f'{filler}<a href="{SHOP}">shop</a>')
    expect(app.values).to_have_text([SHOP])
    expect(app.box).to_have_value("")


@pytest.mark.parametrize("replacement", [LINK, f"{RICH[0]} {LINK}"])
def test_a_rich_paste_that_is_replaced_while_python_loads_stays_gone(loading, replacement):
    app, load = loading
    app.paste(*RICH)
    app.box.press("ControlOrMeta+A")
    app.paste(replacement)
    load()
    expect(app.values).to_have_text([LINK])
    expect(app.box).to_have_value(replacement)
    app.page.keyboard.press(UNDO)
    expect(app.values).to_have_text([SHOP])


def test_a_rich_paste_that_is_edited_while_python_loads_keeps_edit_and_links(loading):
    app, load = loading
    app.paste(*RICH)
    app.box.press("Home")
    app.box.press("Delete")
    app.box.press_sequentially("See yo")
    load()
    expect(app.box).to_have_value(f"See your shop {SHOP}")
    expect(app.values).to_have_text([SHOP])


def test_dragged_rich_text_keeps_its_links(app):
    app.box.fill("Before. ")
    area = app.box.bounding_box()
    items = [
        {"mimeType": kind, "data": data}
        for kind, data in zip(("text/plain", "text/html"), RICH, strict=True)
    ]
    drag = {
        "x": area["x"] + 300,
        "y": area["y"] + 20,
        "data": {"items": items, "dragOperationsMask": 1},
    }
    session = app.page.context.new_cdp_session(app.page)
    for step in ("dragEnter", "dragOver", "drop"):
        session.send("Input.dispatchDragEvent", {"type": step, **drag})
    expect(app.box).to_have_value(f"Before. our shop {SHOP}")
    expect(app.values).to_have_text([SHOP])


def test_clear_stops_a_file_that_is_being_read(app):
    endless = """
import linksift._read.files
def read_whole(*_):
    while True:
        pass
linksift._read.files.read_whole = read_whole
"""
    app.upload({"warm.txt": LINK.encode()})
    app.expect_found(1)
    app.worker().evaluate("(code) => void pyodide.runPython(code)", endless)
    app.upload({"slow.txt": SHOP.encode()})
    expect(app.button("Cancel")).to_be_visible()
    app.button("Clear").click()
    expect(app.status).to_have_text("Ready")
    app.enter(SHOP, 1)


def test_a_file_that_does_not_fit_is_read_once_there_is_room(app):
    limit = "import linksift._bridge.sources as sources; sources.MAX_TEXT = 40"
    app.worker().evaluate("(code) => void pyodide.runPython(code)", limit)
    app.upload({"first.txt": LINK.encode(), "second.txt": SHOP.encode()})
    expect(app.alert).to_contain_text("second.txt: it does not fit")
    app.button("Remove first.txt").click()
    expect(app.values).to_have_text([SHOP])
    expect(app.alert).to_be_empty()
