"""Fill in index.html, as each hosted page and as the saved file."""

import base64
import hashlib
import html
import json
import re
from typing import Any

import phonenumbers

from linksift import __version__
from linksift._document import MAX_TEXT
from linksift._grammar import LISTED_SCHEMES
from linksift._kinds import KINDS, OPTIONS
from linksift._problems import HARMLESS, NO_LOSS, NO_TEXT
from linksift._read.ignored_files import IGNORED_FILES
from linksift._sheets.redaction import DEFAULT_KINDS
from tools import guides
from tools.esbuild import bundle
from tools.project import ROOT, STATIC, BuildError, files_in, source_bytes

_STYLES = ("base", "layout", "input", "results", "companions", "guide", "touch")
_OPTION_KEYS = ("name", "defaults", "cleaning", "shared")
_END = '<template id="end">'
_NEVER = "default-src 'none'; form-action 'none'"
# What early.js may have to say before the rest of the page has come.
_EARLY_WORDS = (
    *("failure.page", "alert.kept", "alert.retry"),
    *(f"problem.download_{cause}" for cause in ("refused", "stalled", "damaged")),
)
# What `data-private` stands for: it turns off the helpers that can send a field's text away.
_PRIVATE = (
    'spellcheck="false" autocomplete="off" autocorrect="off" autocapitalize="off" '
    'writingsuggestions="false" translate="no" data-gramm="false"'
)


def hosted(
    release: str, sizes: dict[str, tuple[int, int]], saved_size: int, site_url: str = ""
) -> dict[str, str]:
    """The pages for a server, by their folders. They may reach their own origin and no other.

    Scripts run from blobs, once the page has downloaded them whole.
    """
    template = _template(
        policy=(
            "base-uri 'self'; connect-src 'self' blob:; img-src 'self'; manifest-src 'self'; "
            "worker-src 'self' blob:; script-src 'self' blob:"
        ),
        head='<link rel="icon" href="icon.svg">\n<link rel="manifest" href="manifest.json">',
        edition="hosted",
    )
    facts = _catalog() | {
        "release": f"release/{release}/",
        "sizes": sizes,
        "savedSize": saved_size,
        "siteUrl": site_url,
        "folders": {tab: row["folder"] for tab, row in guides.tools().items()},
    }
    languages = hosted_words()
    made = {}
    for language, words in languages.items():
        catalog = _json(facts | {"messages": {language: words}})
        early = {"words": {key: words[key] for key in _EARLY_WORDS}, "languages": list(languages)}
        for tab in (guides.HOME, *guides.tools()):
            path = guides.path(language, tab)
            page = _in_language(_for_tool(template, tab, words), language, words)
            made[path] = _filled(
                page,
                base=f'<base href="{"../" * path.count("/") or "./"}">\n',
                early=html.escape(_json(early)),
                links=guides.links(site_url, language, tab, list(languages)) if site_url else "",
                catalog=catalog,
            )
    return made


def saved(parts: dict[str, bytes]) -> str:
    """The page as one file, with its gzipped parts inside. It may reach nothing.

    Its last line is the hash of the rest, by which a download of it is checked.
    """
    script = _inline("saved.js")
    icon = _base64(source_bytes(STATIC / "site" / "icon.svg"))
    payload = "".join(
        f'<script type="text/plain" id="part:{name}">{_base64(content)}</script>\n'
        for name, content in parts.items()
    )
    template = _template(
        policy=(
            f"base-uri 'none'; img-src data:; worker-src data:; script-src data: {_hash(script)}"
        ),
        head=f'<link rel="icon" href="data:image/svg+xml;base64,{icon}">',
        edition="saved",
    )
    languages = _complete_messages()
    page = _filled(
        _in_language(template, "en", languages["en"]),
        base="",
        early="",
        links="",
        catalog=_json(_catalog() | {"messages": languages, "folders": {}}),
    )
    page = page.replace(_END, f"{payload}<script>{script}</script>\n{_END}", 1)
    return f"{page}<!-- sha256 {hashlib.sha256(page.encode()).hexdigest()} -->\n"


def messages() -> dict[str, dict[str, Any]]:
    """Each language's catalogue, by its tag."""
    files = files_in(STATIC / "messages", "*.json")
    return {file.stem: json.loads(file.read_bytes()) for file in files}


def hosted_words() -> dict[str, dict[str, Any]]:
    """All that the hosted site says, by language."""
    return {tag: words | guides.words(tag) for tag, words in _complete_messages().items()}


def _complete_messages() -> dict[str, dict[str, Any]]:
    catalogues = messages()
    return {tag: catalogues["en"] | words for tag, words in catalogues.items()}


def _template(*, policy: str, head: str, edition: str) -> str:
    """`policy` ends with script-src, to which the page's own inline scripts are added."""
    sheets = (STATIC / "styles" / f"{name}.css" for name in _STYLES)
    style = "".join(sheet.read_text(encoding="utf-8") for sheet in sheets)
    early, loader = _inline("early.js"), _inline("loader.js")
    scripts = f"{_hash(early)} {_hash(loader)} 'wasm-unsafe-eval'"
    slots = {
        "edition": edition,
        "version": __version__,
        "policy": f"{_NEVER}; style-src {_hash(style)}; {policy} {scripts}",
        # The script is first, so that its clock runs while the rest arrives.
        "head": (
            f'{{{{base}}}}<script data-facts="{{{{early}}}}">{early}</script>\n'
            f"<style>{style}</style>\n{{{{links}}}}{head}"
        ),
        "tail": f"<script>{loader}</script>",
    }
    page = (ROOT / "index.html").read_text(encoding="utf-8")
    return _filled(page.replace(" data-private", f" {_PRIVATE}"), **slots)


def _for_tool(page: str, tab: str, words: dict[str, Any]) -> str:
    """Give a page its title, description and guide. Its heading takes the tagline's place."""
    title, heading, description = (
        (f"guide.{tab}.{part}" for part in ("title", "heading", "description"))
        if tab
        else ("page.title", "page.tagline", "guide.description")
    )
    changes = {
        r"<title [^>]*>": f'<title data-text="{title}">',
        r'(?<=<meta name="description" content=")[^"]*': html.escape(words[description]),
        "<h1>": '<p class="brand">',
        "</h1>": "</p>",
        r'<p class="tagline"[^>]*></p>': f'<h1 class="tagline" data-text="{heading}"></h1>',
        "(?<=</main>)": "\n" + guides.section(tab, words),
    }
    for pattern, content in changes.items():
        if not (found := re.search(pattern, page)):
            raise BuildError(f"expected {pattern} in index.html")
        page = page[: found.start()] + content + page[found.end() :]
    return page


def _json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c")


def _filled(page: str, **slots: str) -> str:
    for name, content in slots.items():
        slot = f"<!-- build:{name} -->" if name in ("head", "tail") else f"{{{{{name}}}}}"
        page = page.replace(slot, content, 1)
    return page


def _inline(entry: str) -> str:
    script = bundle(STATIC, entry, "iife")
    if "</script" in script.lower() or "<!--" in script:
        raise BuildError(f"{entry} holds markup that would end its <script> early")
    return script


def _in_language(page: str, language: str, words: dict[str, Any]) -> str:
    """Write out the words that the markup names, so that they show before any script runs."""
    page = page.replace('<html lang="en"', f'<html lang="{language}"', 1)
    for name, attribute in (("label", "aria-label"), ("placeholder", "placeholder")):
        for key in set(re.findall(rf' data-{name}="([\w.-]+)"', page)):
            named = f' data-{name}="{key}"'
            page = page.replace(named, f'{named} {attribute}="{html.escape(words[key])}"')
    return re.sub(
        r'data-text="([^"]+)"[^>]*>', lambda tag: tag[0] + html.escape(words[tag[1]]), page
    )


def _catalog() -> dict[str, object]:
    """What the page must know to show its controls before Python has started."""
    return {
        "kinds": {name: kind._asdict() for name, kind in KINDS.items()},
        "options": [
            {key: getattr(option, key) for key in _OPTION_KEYS}
            for option in OPTIONS
            if option.in_page
        ],
        "schemes": LISTED_SCHEMES,
        "regions": sorted(phonenumbers.SUPPORTED_REGIONS),
        "redacted": DEFAULT_KINDS,
        "limit": MAX_TEXT,
        "ignored_files": IGNORED_FILES,
        "noText": sorted(NO_TEXT),
        "harmless": sorted(HARMLESS),
        "noLoss": sorted(NO_LOSS),
        "languages": {tag: words["language.name"] for tag, words in messages().items()},
    }


def _hash(source: str) -> str:
    return f"'sha256-{_base64(hashlib.sha256(source.encode()).digest())}'"


def _base64(content: bytes) -> str:
    return base64.b64encode(content).decode()
