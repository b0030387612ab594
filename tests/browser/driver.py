"""Uses the page as a person does: by the roles and names of its controls."""

import re
from pathlib import Path

from playwright.sync_api import expect

PATIENCE_MS = 60_000
CLIPBOARD = ["clipboard-read", "clipboard-write"]
_NOT_YET_COPIED = "not yet copied"
expect.set_options(timeout=PATIENCE_MS)


def numbered_links(count):
    return "".join(f"https://example.com/{number}\n" for number in range(count))


class App:
    """The tool in `page`, or in one of its frames."""

    def __init__(self, page, frame=None):
        self.page = page
        self.root = root = frame or page
        self.box = root.get_by_role("textbox", name="Text")
        self.status = root.get_by_role("status")
        self.alert = root.get_by_role("alert")
        self.rows = root.get_by_role("list", name="Results").get_by_role("listitem")
        self.values = root.locator("#results .value")

    def open(self, url):
        self.page.goto(url)
        expect(self.status).to_have_text("Ready")
        return self

    def button(self, name):
        return self.root.get_by_role("button", name=name, exact=True)

    def tab(self, name):
        return self.root.get_by_role("tab", name=name, exact=True)

    def field(self, name):
        return self.root.get_by_label(name, exact=True)

    def checkbox(self, name):
        return self.root.get_by_role("checkbox", name=name)

    def choose(self, name, label):
        self.root.get_by_role("combobox", name=name).select_option(label=label)

    def enter(self, text, found):
        self.box.fill(text)
        self.expect_found(found)

    def expect_found(self, found):
        expect(self.status).to_have_text(re.compile(rf"^{found} found"))

    def paste(self, text, html=None, into=None):
        """Paste through the real clipboard."""
        (into or self.box).focus()
        self.page.evaluate(
            """(versions) => navigator.clipboard.write([new ClipboardItem(Object.fromEntries(
              Object.entries(versions).map(([type, data]) => [type, new Blob([data], { type })]),
            ))])""",
            {"text/plain": text} | ({"text/html": html} if html else {}),
        )
        self.page.keyboard.press("ControlOrMeta+V")

    def upload(self, files):
        """`files` maps names to bytes."""
        self.root.locator("input[type=file]").set_input_files(
            [{"name": name, "mimeType": "", "buffer": data} for name, data in files.items()]
        )

    def copy(self, button="Copy All"):
        toast = self.root.locator("#toast")
        toast.evaluate("(toast) => toast.replaceChildren()")
        # An earlier copy says "Copied" again when its account comes late.
        self.page.evaluate("(text) => navigator.clipboard.writeText(text)", _NOT_YET_COPIED)
        self.button(button).click()
        expect(toast).to_contain_text("Copied")
        for _ in range(PATIENCE_MS // 50):
            if (text := self.page.evaluate("navigator.clipboard.readText()")) != _NOT_YET_COPIED:
                return text.replace("\r\n", "\n")
            self.page.wait_for_timeout(50)
        raise AssertionError("nothing reached the clipboard")

    def download(self, button):
        with self.page.expect_download() as started:
            self.button(button).click()
        return started.value.suggested_filename, Path(started.value.path()).read_bytes()

    def worker(self):
        """The running Python worker."""
        return self.page.workers[-1]
