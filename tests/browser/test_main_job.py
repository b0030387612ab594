"""Paste, read the count, Copy All."""

from playwright.sync_api import expect

MARKDOWN = """# Release notes

Read the [guide](https://example.com/guide), or <https://example.com/api?v=2&amp;lang=en>.
![Chart](https://cdn.example.org/chart.png "Chart") comes from **https://example.com/guide**.

| Mirror | Notes |
|---|---|
| www.example.net/mirror | see https://en.wikipedia.org/wiki/Mirror_(computing). |

Mail help@example.com, or see [the index](./index.md).
"""
LINKS = [
    "https://example.com/guide",
    "https://example.com/api?v=2&lang=en",
    "https://cdn.example.org/chart.png",
    "www.example.net/mirror",
    "https://en.wikipedia.org/wiki/Mirror_(computing)",
]
WWW = "Also find addresses that start with www."


def test_a_markdown_document_gives_its_links(app):
    app.paste(MARKDOWN)
    expect(app.status).to_have_text("5 found, 1 repeat removed")
    expect(app.rows.first).to_contain_text("×2")
    expect(app.rows.last).not_to_contain_text("×")
    assert app.copy().split("\n") == LINKS

    app.checkbox(WWW).uncheck()
    expect(app.status).to_have_text("4 found, 1 repeat removed")
    assert app.copy().split("\n") == [link for link in LINKS if link.startswith("https")]
    assert app.copy(f"Copy: {LINKS[2]}") == LINKS[2]


def test_pasted_markup_stays_text(app):
    markup = (
        '<img src=x onerror="window.ran=1"><script>window.ran=1</script><b>https://example.com/<i>'
    )
    app.paste(markup)
    app.expect_found(1)
    app.upload({"<u>name.txt": markup.encode()})
    app.button("Filter and sort").click()
    app.checkbox("Show lines and nearby words").check()
    expect(app.rows.first).to_contain_text("</script><b>https://example.com/<i>")
    app.values.first.click()
    app.button("Next repeat").click()
    expect(app.page.locator("#excerpt")).to_contain_text("<u>name.txt, line 1")
    expect(app.box).to_have_value(markup)
    assert app.page.locator("main :is(img, script, i, u)").count() == 0
    assert app.page.evaluate("window.ran") is None


def test_results_follow_typing_and_clear_empties_everything(app):
    app.box.press_sequentially("see https://example.com/a and www.example.org")
    expect(app.values).to_have_text(["https://example.com/a", "www.example.org"])
    app.button("Clear").click()
    expect(app.status).to_have_text("Ready")
    expect(app.box).to_have_value("")
    expect(app.button("Copy All")).to_be_disabled()


def test_the_sample_fills_every_tab_and_keeps_existing_text(app):
    app.box.fill("my notes")
    app.button("Try a sample").click()
    for name, count in {"URLs": "6", "Emails": "2", "Domains": "5", "Phones": "2"}.items():
        expect(app.tab(name).locator(".badge")).to_have_text(count)
    assert app.box.input_value().startswith("my notes")


def test_copy_all_waits_for_the_latest_text(app):
    app.enter("https://example.com/old", 1)
    app.box.evaluate(
        """(box) => {
          box.value = "https://example.com/new";
          box.dispatchEvent(new Event("input"));
          document.getElementById("copy-all").click();
        }"""
    )
    expect(app.page.locator("#toast")).to_have_text("Copied 1 result")
    assert app.page.evaluate("navigator.clipboard.readText()") == "https://example.com/new"


def test_a_refused_clipboard_offers_the_list_to_copy_by_hand(app):
    app.enter("https://example.com/a https://example.com/b", 2)
    app.page.evaluate(
        """() => {
          const refuse = () => Promise.reject(new Error("refused"));
          Object.assign(navigator.clipboard, { write: refuse, writeText: refuse });
          document.execCommand = () => false;
        }"""
    )
    app.button("Copy All").click()
    selected = "(box) => box.value.slice(box.selectionStart, box.selectionEnd)"
    assert app.field("List to copy").evaluate(selected).split("\n") == [
        "https://example.com/a",
        "https://example.com/b",
    ]


def test_the_keyboard_alone_does_the_job(app):
    keyboard = app.page.keyboard
    expect(app.box).to_be_focused()
    keyboard.type("ana@example.com https://example.com/")
    for _ in range(6):  # back past the five actions above the box
        keyboard.press("Shift+Tab")
    keyboard.press("ArrowRight")
    expect(app.tab("Emails")).to_be_focused()
    expect(app.values).to_have_text(["ana@example.com"])
    for _ in range(8):
        keyboard.press("Tab")
    expect(app.button("Copy All")).to_be_focused()
    keyboard.press("Enter")
    expect(app.page.locator("#toast")).to_have_text("Copied 1 result")


def test_parameters_preset_the_page_and_are_not_remembered(app, url):
    app.open(f"{url}?kind=domain&strip_www=1&utm_source=x")
    app.enter("https://www.example.com/", 1)
    expect(app.values).to_have_text(["example.com"])
    app.checkbox("Reduce to the registrable domain").check()

    app.open(f"{url}?kind=domain")
    expect(app.checkbox("Drop a leading www.")).not_to_be_checked()
    expect(app.checkbox("Reduce to the registrable domain")).to_be_checked()


def test_a_wrong_parameter_is_named(app, url):
    app.open(f"{url}?kind=fax&region=XX")
    expect(app.alert).to_contain_text("“kind” was ignored")
    expect(app.alert).to_contain_text("“region” was ignored")
    app.enter("https://example.com/", 1)
