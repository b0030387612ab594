"""The page in each of its languages."""

import re

import pytest
from playwright.sync_api import expect

from browser.driver import numbered_links
from tools.pages import hosted_words

CATALOGUES = hosted_words()
WORDS = """() => {
  const words = [document.title];
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    if (!walker.currentNode.parentElement.closest("script")) words.push(walker.currentNode.data);
  }
  for (const { ariaLabel, placeholder } of document.querySelectorAll("*")) {
    words.push(ariaLabel ?? "", placeholder ?? "");
  }
  return words;
}"""


def language_of(app):
    return app.root.locator("html").get_attribute("lang")


@pytest.mark.parametrize(
    ("locale", "query", "language"),
    [("de-AT", "", "de"), ("de-AT", "?lang=zh-CN", "zh-Hans"), ("zh-TW", "", "en")],
)
def test_the_parameter_comes_before_the_browsers_language(newcomer, url, locale, query, language):
    app = newcomer(locale=locale, service_workers="block")
    app.page.goto(url + query)
    expect(app.root.get_by_role("tab").nth(1)).to_have_text(CATALOGUES[language]["tab.email"])
    assert language_of(app) == language


def test_the_picker_changes_every_word_keeps_the_work_and_is_remembered(app, url):
    app.enter("https://ana:pw@example.com/ https://ana:pw@example.com/ http://example.com:99999", 1)
    app.upload({"photo.gif": b"GIF89a\1\0\1\0\0\0\0", "notes.txt": b"words"})
    expect(app.alert).to_contain_text("an image")
    app.values.first.click()
    expect(app.button("Open link")).to_be_visible()
    app.button("2 need a look").click()

    app.choose("Language", "简体中文")
    chinese = CATALOGUES["zh-Hans"]
    for key in ("problem.image", "note.credentials", "reason.bad_port"):
        expect(app.page.locator("main")).to_contain_text(chinese[key])
    # Whatever is left in Latin letters is a name, the user's own, or part of a Chinese message.
    known = f"{chinese} {app.page.locator('#text').input_value()} photo.gif notes.txt"
    known += " linksift TXT CSV JSON XLSX vCard Deutsch English Español Français search sift byte"
    shown = app.page.evaluate(WORDS)
    encodings = app.page.locator("#sources option").all_text_contents()
    words = set(re.findall(r"[^\W\d_\u2e80-\uffff]{2,}", " ".join(set(shown) - set(encodings))))
    known = re.sub(r"'[\w.-]+': ", "", known)  # less the keys
    assert {word for word in words if word not in known} == set()

    app.page.goto(url)
    expect(app.status).to_have_text(chinese["status.ready"])


def test_numbers_plurals_and_sorting_follow_the_language(app, url):
    app.page.goto(f"{url}?lang=de")
    app.upload({"links.txt": (numbered_links(1234) + numbered_links(1)).encode()})
    expect(app.status).to_have_text("1.234 gefunden, 1 Duplikat entfernt")

    app.page.goto(f"{url}?lang=es&kind=email")
    names = ["ana", "élia", "nuria", "ñato", "zoe"]
    app.page.locator("#text").fill(" ".join(f"{name}@example.com" for name in reversed(names)))
    app.page.locator("#filter-toggle").click()
    app.page.locator("[data-filter=order]").select_option("az")
    expect(app.values).to_have_text([f"{name}@example.com" for name in names])


def test_the_saved_file_has_every_language_and_each_fits_a_phone(newcomer, dist):
    app = newcomer(viewport={"width": 360, "height": 740}, has_touch=True, is_mobile=True)
    app.open((dist / "linksift.html").as_uri())
    for language, words in CATALOGUES.items():
        app.page.locator("#language").select_option(language)
        app.button(words["input.clear"]).click()
        app.button(words["input.sample"]).click()
        expect(app.page.locator(".badge")).to_have_text(["6", "2", "5", "2", "0"])
        for drawer in ("filter.toggle", "export.toggle"):
            app.button(words[drawer]).click()
            clipped = """() => [...document.querySelectorAll("html, .card")]
              .filter((each) => each.scrollWidth > each.clientWidth).map((each) => each.id)"""
            assert app.page.evaluate(clipped) == [], language
