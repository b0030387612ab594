"""Fill in index.html, once as the hosted page and once as the saved file."""

import base64
import hashlib
import json

import phonenumbers

from linksift._grammar import LISTED_SCHEMES
from linksift._kinds import KINDS, OPTIONS
from linksift._read import MAX_TEXT
from tools.esbuild import bundle
from tools.project import ROOT, STATIC, BuildError

_STYLES = ("base", "layout", "input", "results", "companions")
_OPTION_KEYS = ("name", "defaults", "label", "cleaning")
_NEVER = "default-src 'none'; base-uri 'none'; form-action 'none'"


def hosted(release: str, download_size: int) -> str:
    """The page for a server. It may reach its own origin and no other."""
    return _page(
        policy=(
            "connect-src 'self'; img-src 'self'; manifest-src 'self'; worker-src 'self' blob:; "
            "script-src 'self'"
        ),
        head=(
            '<link rel="icon" href="icon.svg">\n'
            '<link rel="manifest" href="manifest.webmanifest">\n'
            f'<script defer src="release/{release}/page.js" data-size="{download_size}"></script>'
        ),
        edition="hosted",
    )


def saved(parts: dict[str, bytes]) -> str:
    """The page as one file, with its gzipped parts inside. It may reach nothing."""
    script = bundle(STATIC, "saved.js", "iife")
    if "</script" in script.lower() or "<!--" in script:
        raise BuildError("the saved file's script holds markup that would end its <script> early")
    icon = _base64((STATIC / "site" / "icon.svg").read_bytes())
    payload = "".join(
        f'<script type="text/plain" id="part:{name}">{_base64(content)}</script>\n'
        for name, content in parts.items()
    )
    return _page(
        policy=f"img-src data:; worker-src data:; script-src data: {_hash(script)}",
        head=f'<link rel="icon" href="data:image/svg+xml;base64,{icon}">',
        edition="saved",
        tail=f"{payload}<script>{script}</script>",
    )


def _page(*, policy: str, head: str, edition: str, tail: str = "") -> str:
    """`policy` ends with script-src, to which the page's own inline script is added."""
    sheets = (STATIC / "styles" / f"{name}.css" for name in _STYLES)
    style = "".join(sheet.read_text(encoding="utf-8") for sheet in sheets)
    early = (STATIC / "early.js").read_text(encoding="utf-8")
    policy = f"{_NEVER}; style-src {_hash(style)}; {policy} {_hash(early)} 'wasm-unsafe-eval'"
    slots = {
        "edition": edition,
        "policy": policy,
        "head": f"<style>{style}</style>\n<script>{early}</script>\n{head}",
        "catalog": json.dumps(_catalog()).replace("<", "\\u003c"),
        "tail": tail,
    }
    page = (ROOT / "index.html").read_text(encoding="utf-8")
    for name, content in slots.items():
        slot = f"<!-- build:{name} -->" if name in ("head", "tail") else f"{{{{{name}}}}}"
        page = page.replace(slot, content, 1)
    return page


def _catalog() -> dict[str, object]:
    """What the page must know to show its controls before Python has started."""
    return {
        "kinds": {name: kind.plural for name, kind in KINDS.items()},
        "options": [{key: getattr(option, key) for key in _OPTION_KEYS} for option in OPTIONS],
        "schemes": LISTED_SCHEMES,
        "regions": sorted(phonenumbers.SUPPORTED_REGIONS),
        "limit": MAX_TEXT,
    }


def _hash(source: str) -> str:
    return f"'sha256-{_base64(hashlib.sha256(source.encode()).digest())}'"


def _base64(content: bytes) -> str:
    return base64.b64encode(content).decode()
