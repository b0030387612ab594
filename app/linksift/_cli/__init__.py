"""The command. It exits with 0, with 1 for unreadable input, and with 2 for wrong use."""

import sys
from collections.abc import Sequence

from linksift._cli import companion_commands, extracting
from linksift._cli.terminal import Terminal

_INTERRUPTED = 130  # as a shell reports Ctrl-C


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command and return its exit status."""
    words = list(sys.argv[1:] if argv is None else argv)
    terminal = Terminal()
    try:
        if words and words[0] in companion_commands.COMPANIONS:
            companion_commands.run(words[0], words[1:], terminal)
        else:
            extracting.run(words, terminal)
    except KeyboardInterrupt:
        terminal.progress("")
        return _INTERRUPTED
    except MemoryError:
        terminal.error("out of memory: try fewer files at a time")
    return int(terminal.failed)
