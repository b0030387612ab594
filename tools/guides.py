"""The site's pages: their addresses, their guides, and what search engines are told of them."""

import html
import json
from typing import Any

from linksift._kinds import KINDS
from tools.project import STATIC, BuildError

HOME = ""  # in place of a tab, for the page that names every tool
# ui/guide.js chooses the same words when the tab changes.
_SECTION = """<section id="guide" class="guide" aria-labelledby="guide-title"{hidden}>
  <h2 id="guide-title" data-text="guide.how"></h2>
  <p data-part="text">{text}</p>
  <figure><figcaption data-text="guide.example"></figcaption>\
<pre data-part="input" translate="no">{input}</pre></figure>
  <figure><figcaption data-text="guide.result"></figcaption>\
<pre data-part="output" translate="no">{output}</pre></figure>
</section>"""


def tools() -> dict[str, dict[str, str]]:
    """Each tab's folder, and its example's input and output."""
    rows = _read("tools")
    if missing := [kind for kind in KINDS if kind not in rows]:
        raise BuildError(f"static/guides/tools.json has no row for {', '.join(missing)}")
    return rows


def words(language: str) -> dict[str, str]:
    """The guides as messages. What is not translated yet is in English."""
    found = _read("en")
    if (STATIC / "guides" / f"{language}.json").exists():
        found |= _read(language)
    for tab, row in tools().items():
        for part in ("heading", "description", "text"):
            if f"{tab}.{part}" not in found:
                raise BuildError(f"static/guides/en.json lacks {tab}.{part}")
        found[f"{tab}.title"] = f"{found[f'{tab}.heading']} | linksift"
        found |= {f"{tab}.{part}": row[part] for part in ("input", "output")}
    return {f"guide.{key}": text for key, text in found.items()}


def path(language: str, tab: str) -> str:
    """From the site's root. address.js spells it the same way."""
    folders = (language != "en" and language, tab and tools()[tab]["folder"])
    return "".join(f"{folder}/" for folder in folders if folder)


def section(tab: str, messages: dict[str, Any]) -> str:
    parts = {
        part: html.escape(messages[f"guide.{tab}.{part}"]) if tab else ""
        for part in ("text", "input", "output")
    }
    return _SECTION.format(hidden="" if tab else " hidden", **parts)


def links(site_url: str, language: str, tab: str, languages: list[str]) -> str:
    """A page's own address, and those of its translations."""
    root = html.escape(site_url)
    versions = {each: each for each in languages} | {"x-default": "en"}
    return f'<link rel="canonical" href="{root}{path(language, tab)}">\n' + "".join(
        f'<link rel="alternate" hreflang="{name}" href="{root}{path(each, tab)}">\n'
        for name, each in versions.items()
    )


def sitemap(site_url: str, languages: list[str]) -> str:
    entries = "".join(
        f"<url><loc>{html.escape(site_url + path(language, tab))}</loc></url>\n"
        for language in languages
        for tab in (HOME, *tools())
    )
    return (
        '<?xml version="1.0" encoding="UTF-8"?>\n'
        f'<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">\n{entries}</urlset>\n'
    )


def _read(name: str) -> dict[str, Any]:
    content: dict[str, Any] = json.loads((STATIC / "guides" / f"{name}.json").read_bytes())
    return content
