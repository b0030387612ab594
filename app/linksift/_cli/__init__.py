"""The command. It exits with 0, with 1 for input not read whole, and with 2 for wrong use."""

import gc
import sys
from collections.abc import Sequence

_FOUND = 3  # with --fail-if-found
_INTERRUPTED = 130  # as a shell reports Ctrl-C


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command and return its exit status."""
    gc.set_threshold(20_000)  # a scan makes many small objects, and few cycles
    try:
        return _run(list(sys.argv[1:] if argv is None else argv))
    except KeyboardInterrupt:
        return _INTERRUPTED


def _run(words: list[str]) -> int:
    # Imported here, where Ctrl-C is caught: they take most of the time of a short run.
    from linksift._cli import companion_commands, extracting
    from linksift._cli.arguments import REDACTING
    from linksift._cli.sharing import WorkerLost
    from linksift._cli.terminal import Terminal

    terminal = Terminal()
    try:
        if words and words[0] in companion_commands.COMPANIONS:
            companion_commands.run(words[0], words[1:], terminal)
        elif words and words[0] in REDACTING:
            from linksift._cli import redacting

            redacting.run(words[0], words[1:], terminal)
        else:
            extracting.run(words, terminal)
    except MemoryError:
        terminal.error("out of memory: try fewer files at a time")
    except WorkerLost:
        terminal.error("a worker process failed, so the list is not complete: try --jobs 1")
    finally:
        terminal.progress("")
    return _FOUND if terminal.found_too_much and not terminal.failed else int(terminal.failed)
