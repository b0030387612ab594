"""`linksift redact` and `linksift restore`."""

import argparse
import os
import sys
from collections.abc import Iterable
from pathlib import Path

from linksift._cli.exact_text import ExactText, exact_text
from linksift._cli.inputs import STDIN, add_input_flags, describe_failure, shown_name
from linksift._cli.output import OTHER_FORMATS, check_target
from linksift._cli.replacing import replacing
from linksift._cli.terminal import Parser, Terminal, is_terminal, typed_text
from linksift._document import ReadError
from linksift._export import printable
from linksift._read.compose import cut_after
from linksift._sheets.redaction import (
    DEFAULT_KINDS,
    HIDDEN_KINDS,
    Redactor,
    key_json,
    read_key,
    restore,
)

_NOT_FOUND = "names and street addresses are not found"
_DESCRIPTIONS = {
    "redact": "Copy a text with placeholders for its emails, phone numbers, IP addresses and\n"
    f"secrets. Read the copy before you share it: {_NOT_FOUND}.",
    "restore": "Turn the placeholders of a redacted copy, or of a reply to it, back.",
}
_NEVER_TEXT = {"xlsx", *OTHER_FORMATS.split()} - {"htm", "html", "xml", "yaml", "yml", "ndjson"}


def run(command: str, words: list[str], terminal: Terminal) -> None:
    parser = _parser(command)
    arguments = parser.parse(words)
    path = _checked_input(parser, arguments)
    terminal.quiet = arguments.quiet
    try:
        is_new = not arguments.key or (command == "redact" and not os.path.exists(arguments.key))
        key = {} if is_new else read_key(Path(arguments.key).read_bytes())
    except (OSError, ValueError) as error:
        terminal.error(f"{shown_name(arguments.key)}: {getattr(error, 'strerror', error)}")
        return
    redactor = _redactor(parser, arguments, key) if command == "redact" else None
    try:
        first_pass = redactor.learn if redactor else iter
        with exact_text(path, arguments.encoding, terminal, first_pass) as text:
            if redactor:
                _redact(text, redactor, arguments, terminal)
            else:
                # In whole lines, so that no placeholder is cut.
                whole_lines = cut_after("\n", (part.text for part in text.parts()))
                _write((restore(each, key) for each in whole_lines), text, arguments, terminal)
    except (OSError, ReadError) as error:
        terminal.error(describe_failure(path, error))
    except UnicodeError:
        terminal.error(f"{shown_name(path)}: its encoding lacks a character; save it as UTF-8")


def _redact(
    text: ExactText, redactor: Redactor, arguments: argparse.Namespace, terminal: Terminal
) -> None:
    _write(redactor.redact(text.parts()), text, arguments, terminal)
    if arguments.key:
        try:
            with replacing(arguments.key, private=True) as file:
                file.write(key_json(redactor.key).encode())
        except OSError as error:
            terminal.error(f"cannot write to {shown_name(arguments.key)}: {error.strerror}")
    if not text.is_plain:
        terminal.notice("the copy is the file's text, not a file of its type")
    counts = ", ".join(f"{kind} {count:,}" for kind, count in redactor.counts.items())
    terminal.notice(f"replaced: {counts or 'nothing'}; {_NOT_FOUND}")


def _write(
    pieces: Iterable[str], text: ExactText, arguments: argparse.Namespace, terminal: Terminal
) -> None:
    if arguments.output is None and is_terminal(sys.stdout):
        shown = ("\n".join(map(printable, each.replace("\r", "").split("\n"))) for each in pieces)
        terminal.write(each.encode(errors="replace") for each in shown)
    else:
        terminal.write(map(text.encode, pieces), arguments.output)


def _redactor(parser: Parser, arguments: argparse.Namespace, key: dict[str, str]) -> Redactor:
    kinds = [kind for kind in (*DEFAULT_KINDS, *arguments.add) if kind not in arguments.leave]
    keep = dict.fromkeys(kinds, arguments.keep)
    try:
        return Redactor(kinds, words=arguments.word, keep=keep, region=arguments.region, key=key)
    except ValueError as error:
        parser.error(str(error))


def _checked_input(parser: Parser, arguments: argparse.Namespace) -> str:
    path, *more = arguments.words + arguments.literal or [STDIN]
    if more:
        parser.error("give one file at a time; one --key keeps their placeholders alike")
    output = arguments.output = None if arguments.output == "-" else arguments.output
    if (extension := os.path.splitext(output or "")[1][1:].lower()) in _NEVER_TEXT:
        parser.error(f"--output {output}: the copy is text, not .{extension}; end it in .txt")
    check_target(parser, "--output", output, [path])
    check_target(parser, "--key", arguments.key, [path])
    if output and arguments.key and os.path.realpath(output) == os.path.realpath(arguments.key):
        parser.error("--output and --key name the same file")
    return str(path)


def _parser(command: str) -> Parser:
    parser = Parser(f"linksift {command}", "%(prog)s [FLAG...] [FILE]", _DESCRIPTIONS[command])
    add_input_flags(parser)
    add = parser.add_argument
    add("-o", "--output", metavar="FILE", help="write to this file")
    if command == "restore":
        add("--key", required=True, metavar="FILE", help="the key that redact wrote")
        return parser
    add("--key", metavar="FILE", help="write the way back to this file, or add to it")
    for flag, help in (("--add", "replace this kind too"), ("--leave", "do not replace this kind")):
        add(flag, action="append", default=[], choices=HIDDEN_KINDS, help=help)
    for flag, help in (("--word", "replace this too, such as a name"), ("--keep", "leave this be")):
        add(flag, action="append", default=[], type=typed_text, metavar="TEXT", help=help)
    add("--region", metavar="CODE", help="the country of national phone numbers, such as GB")
    return parser
