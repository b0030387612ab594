"""Fill in index.html, once as the hosted page and once as the saved file."""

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
from tools.esbuild import bundle
from tools.project import ROOT, STATIC, BuildError, files_in, source_bytes

_STYLES = ("base", "layout", "input", "results", "companions", "touch")
_OPTION_KEYS = ("name", "defaults", "cleaning", "shared")
_NEVER = "default-src 'none'; base-uri 'none'; form-action 'none'"
# What `data-private` stands for: it turns off the helpers that can send a field's text away.
_PRIVATE = (
    'spellcheck="false" autocomplete="off" autocorrect="off" autocapitalize="off" '
    'writingsuggestions="false" translate="no" data-gramm="false"'
)


def hosted(release: str, sizes: dict[str, tuple[int, int]], saved_size: int) -> str:
    """The page for a server. It may reach its own origin and no other.

    Scripts run from blobs, once the page has downloaded them whole.
    """
    return _page(
        policy=(
            "connect-src 'self' blob:; img-src 'self'; manifest-src 'self'; "
            "worker-src 'self' blob:; script-src 'self' blob:"
        ),
        head='<link rel="icon" href="icon.svg">\n<link rel="manifest" href="manifest.json">',
        edition="hosted",
        facts={"release": f"release/{release}/", "sizes": sizes, "savedSize": saved_size},
    )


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
    page = _page(
        policy=f"img-src data:; worker-src data:; script-src data: {_hash(script)}",
        head=f'<link rel="icon" href="data:image/svg+xml;base64,{icon}">',
        edition="saved",
        facts={},
        tail=f"{payload}<script>{script}</script>",
    )
    return f"{page}<!-- sha256 {hashlib.sha256(page.encode()).hexdigest()} -->\n"


def messages() -> dict[str, dict[str, Any]]:
    """Each language's catalogue, by its tag."""
    files = files_in(STATIC / "messages", "*.json")
    return {file.stem: json.loads(file.read_bytes()) for file in files}


def _page(*, policy: str, head: str, edition: str, facts: dict[str, object], tail: str = "") -> str:
    """`policy` ends with script-src, to which the page's own inline scripts are added."""
    sheets = (STATIC / "styles" / f"{name}.css" for name in _STYLES)
    style = "".join(sheet.read_text(encoding="utf-8") for sheet in sheets)
    early, loader = _inline("early.js"), _inline("loader.js")
    scripts = f"{_hash(early)} {_hash(loader)} 'wasm-unsafe-eval'"
    catalog = json.dumps(_catalog() | facts, ensure_ascii=False, separators=(",", ":"))
    slots = {
        "edition": edition,
        "version": __version__,
        "policy": f"{_NEVER}; style-src {_hash(style)}; {policy} {scripts}",
        "head": f"<style>{style}</style>\n<script>{early}</script>\n{head}",
        "catalog": catalog.replace("<", "\\u003c"),
        "tail": f"<script>{loader}</script>\n{tail}",
    }
    page = _in_english((ROOT / "index.html").read_text(encoding="utf-8"))
    page = page.replace(" data-private", f" {_PRIVATE}")
    for name, content in slots.items():
        slot = f"<!-- build:{name} -->" if name in ("head", "tail") else f"{{{{{name}}}}}"
        page = page.replace(slot, content, 1)
    return page


def _inline(entry: str) -> str:
    script = bundle(STATIC, entry, "iife")
    if "</script" in script.lower() or "<!--" in script:
        raise BuildError(f"{entry} holds markup that would end its <script> early")
    return script


def _in_english(page: str) -> str:
    """Write out the words that the markup names, for a copy in which no script runs."""
    english = messages()["en"]
    return re.sub(
        r'data-text="([^"]+)"[^>]*>', lambda tag: tag[0] + html.escape(english[tag[1]]), page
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
        "limit": MAX_TEXT,
        "ignored_files": IGNORED_FILES,
        "noText": sorted(NO_TEXT),
        "harmless": sorted(HARMLESS),
        "noLoss": sorted(NO_LOSS),
        "messages": messages(),
    }


def _hash(source: str) -> str:
    return f"'sha256-{_base64(hashlib.sha256(source.encode()).digest())}'"


def _base64(content: bytes) -> str:
    return base64.b64encode(content).decode()
