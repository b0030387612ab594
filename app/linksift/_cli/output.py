"""Where the list goes, and in which format."""

import argparse
import os
import sys
from collections.abc import Iterable

from linksift._cli.folders import holds
from linksift._cli.inputs import STDIN, shown_name, with_wildcards_expanded
from linksift._cli.terminal import Parser, is_terminal
from linksift._export import FORMATS

# Their programs would call a file of plain lines damaged, or show it wrongly.
OTHER_FORMATS = (
    "xls xlsb xlsm xltx ods fods numbers doc docm docx odt pages rtf ppt pptx odp pdf "
    "htm html xml yaml yml ndjson ics eml msg mbox db sqlite parquet zip gz tgz tar bz2 xz 7z"
)


def check_output(parser: Parser, arguments: argparse.Namespace) -> None:
    output = arguments.output = None if arguments.output == "-" else arguments.output
    if arguments.format is None:
        arguments.format = _format_named_by(output or "", parser)
    if arguments.format == "xlsx" and output is None and is_terminal(sys.stdout):
        parser.error("a workbook cannot be shown in a terminal: add --output FILE")
    if arguments.top_hosts and arguments.format in ("commas", "semicolons", "defanged"):
        parser.error(f"--top-hosts has two columns, so it cannot be written as {arguments.format}")
    inputs = with_wildcards_expanded(arguments.files + arguments.not_in + arguments.also_in)
    check_target(parser, "--output", output, inputs)


def check_target(parser: Parser, flag: str, file: str | None, inputs: Iterable[str]) -> None:
    """Refuse, before a long read, a file that cannot or must not be written."""
    if not file:
        return
    if not os.path.isdir(os.path.dirname(file) or "."):
        parser.error(f"{flag} {file}: there is no such folder")
    for path in inputs if os.path.isfile(file) else ():
        if _reads(path, file):
            inside = f", in the folder {shown_name(path)}" if os.path.isdir(path) else ""
            parser.error(f"{flag} {file} would overwrite an input file{inside}")


def _reads(path: str, file: str) -> bool:
    """Whether reading a file, a folder or standard input would read this file."""
    try:
        if path == STDIN:
            return sys.stdin is not None and os.path.samestat(
                os.fstat(sys.stdin.fileno()), os.stat(file)
            )
        return holds(path, file) if os.path.isdir(path) else os.path.samefile(path, file)
    except OSError:  # reading it will say what is wrong
        return False


def _format_named_by(output: str, parser: Parser) -> str:
    extension = os.path.splitext(output)[1][1:].lower()
    if extension in FORMATS and FORMATS[extension].has_columns:
        return extension
    if extension in OTHER_FORMATS.split():
        parser.error(
            f"--output {output}: .{extension} files are not written; "
            "end the name in .csv, .xlsx, .json or .txt, or give --format"
        )
    return "lines"
