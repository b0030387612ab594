"""The one entry that the page calls: a JSON request and bytes in, a JSON reply and bytes out.

static/engine/requests.d.ts lists the requests and their replies.
"""

import json
from collections.abc import Callable
from functools import partial

from linksift._bridge import companion_requests, pasting
from linksift._bridge.handover import Handover
from linksift._bridge.packs import PackNeeded, install_finder
from linksift._bridge.redaction import Redaction, key_file, restore
from linksift._bridge.replies import Refused, Reply
from linksift._bridge.search import Collate
from linksift._bridge.workspace import Workspace


class Bridge:
    """Answers the requests of one page."""

    def __init__(self, collate: Collate | None = None) -> None:
        workspace = Workspace(collate)
        redaction = Redaction(workspace.sources)
        handover = Handover(workspace.sources)
        handlers: list[Callable[..., Reply]] = [
            workspace.sources.arrange,
            workspace.sources.set_text,
            workspace.sources.set_file,
            workspace.sources.set_files,
            workspace.sources.expect_file,
            workspace.scan,
            workspace.select,
            workspace.rows,
            workspace.spellings,
            workspace.assessment,
            workspace.details,
            workspace.with_suggestions,
            workspace.excerpt,
            workspace.locate,
            workspace.export,
            workspace.account,
            workspace.contacts,
            workspace.host_totals,
            workspace.link_changes,
            redaction.start_redaction,
            redaction.redact,
            handover.kinds_to_share,
            handover.give_scans,
            handover.take_scans,
            restore,
            key_file,
            pasting.rich_paste,
            companion_requests.parse_url,
            companion_requests.convert_entities,
        ]
        self._handlers = {handler.__name__: handler for handler in handlers}
        self._handlers["remove_duplicate_lines"] = partial(
            companion_requests.remove_duplicate_lines, collate
        )

    def handle(self, request: str, data: bytes | str = b"") -> tuple[str, bytes]:
        """Answer one request. A failure is a reply too."""
        call = json.loads(request)
        try:
            reply = self._handlers[call["name"]](data, **call["args"])
        except PackNeeded as needed:
            reply = {"needs_pack": needed.pack}
        except Refused as refusal:
            reply = refusal.reply
        except MemoryError:
            reply = {"error": "memory"}
        except Exception as fault:
            # Its type is for the debugger. Its message could quote the text.
            reply = {"error": "crash", "fault": type(fault).__name__}
        payload = reply.pop("data", b"")
        return json.dumps(reply), payload


def prepare() -> None:
    """Set up a new Pyodide. What happens here is in the snapshot, so later starts skip it."""
    install_finder()
    rehearse("url", "See https://example.com/?a=1&amp;b=2 and (www.example.org).")


def rehearse(kind: str, text: str) -> None:
    """Search a text as the page does, which imports and compiles what that needs."""
    workspace = Workspace()
    workspace.sources.arrange(b"", ids=[0])
    workspace.sources.set_text(text.encode(), id=0, name="")
    workspace.scan(b"", kind=kind, options={})
    workspace.select(b"", kind=kind, view={}, unticked=[])
    workspace.rows(b"", kind=kind, start=0, stop=100, context=True)
