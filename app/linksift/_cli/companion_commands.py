"""The companion tools as subcommands."""

import argparse
import os
import re
import sys
from collections.abc import Callable, Iterator
from dataclasses import asdict
from typing import NamedTuple

from linksift._cli.inputs import (
    STDIN,
    add_input_flags,
    describe_failure,
    opened,
    reading_notices,
    shown_name,
    with_wildcards_expanded,
)
from linksift._cli.terminal import Parser, Terminal, is_terminal, typed_text
from linksift._companions import (
    UrlParts,
    decode_entities,
    encode_entities,
    parse_url,
    remove_duplicate_lines,
)
from linksift._companions.cells import guarded
from linksift._document import ReadError
from linksift._export import JSON_VERSION, json_text, printable
from linksift._read import read_plain_text


class Companion(NamedTuple):
    summary: str
    operand: str
    switches: dict[str, str]  # flag and help
    run: Callable[[argparse.Namespace, Terminal], str]


def run(name: str, words: list[str], terminal: Terminal) -> None:
    tool = COMPANIONS[name]
    description = f"{tool.summary} With no {tool.operand}, read standard input."
    parser = Parser(f"linksift {name}", f"%(prog)s [FLAG...] [{tool.operand}...]", description)
    add_input_flags(parser)
    for flag, help in tool.switches.items():
        parser.add_argument(flag, action="store_true", help=help)
    if name == "parse-url":
        parser.add_argument("-f", "--format", choices=("lines", "json"), help="default: lines")
    arguments = parser.parse(words)
    arguments.words += arguments.literal
    terminal.quiet = arguments.quiet
    text = tool.run(arguments, terminal)
    if is_terminal(sys.stdout):  # in a pipe, the text must come out as it went in
        text = re.sub(r"[^\n\t]+", lambda run: printable(run[0]), text)
    terminal.write([text.encode("utf-8", "replace")])


def _texts(paths: list[str], encoding: str | None, terminal: Terminal) -> Iterator[str]:
    for path in with_wildcards_expanded(paths or [STDIN]):
        if path != STDIN and os.path.isdir(path):
            terminal.error(f"{shown_name(path)}: a folder: name the files in it")
            continue
        try:
            with opened(path, terminal) as file:
                document = read_plain_text(file.read(), shown_name(path), encoding=encoding)
        except (OSError, ReadError) as error:
            terminal.error(describe_failure(path, error))
        else:
            for notice in reading_notices(shown_name(path), document):
                terminal.warn(notice)
            yield document.text


def _parse_urls(arguments: argparse.Namespace, terminal: Terminal) -> str:
    urls = list(map(typed_text, arguments.words))
    if not urls:
        lines = "".join(_texts([], arguments.encoding, terminal)).split("\n")
        urls = [line for line in lines if line.strip()]
    parsed = []
    for url in urls:
        try:
            parsed.append((url, parse_url(url)))
        except ValueError as error:
            terminal.error(f"{url}: {error}")
    if arguments.format == "json":
        listed = [{"url": url, **asdict(parts)} for url, parts in parsed]
        return json_text({"version": JSON_VERSION, "urls": listed}) + "\n"
    return "\n".join(_table(parts) for _, parts in parsed)


def _table(parts: UrlParts) -> str:
    rows = [
        (name, str(value))
        for name in ("scheme", "username", "password", "host", "unicode_host", "port", "path")
        if (value := getattr(parts, name)) not in ("", None)
        and not (name == "unicode_host" and value == parts.host)
    ]
    rows += [("query", parts.query)] if parts.query else []
    rows += [("parameter", " = ".join(map(guarded, pair))) for pair in parts.query_pairs]
    rows += [("fragment", parts.fragment)] if parts.fragment else []
    rows += [("warning", warning) for warning in parts.warnings]
    return "".join(f"{name:14}{guarded(value)}\n" for name, value in rows)


def _dedupe(arguments: argparse.Namespace, terminal: Terminal) -> str:
    texts = _texts(arguments.words, arguments.encoding, terminal)
    unique = remove_duplicate_lines(
        "".join(text.removesuffix("\n") + "\n" for text in texts if text),
        sort=arguments.sort,
        ignore_case=arguments.ignore_case,
        trim=arguments.trim,
        drop_empty=arguments.drop_empty,
    )
    counted = zip(unique.counts, unique.lines, strict=True)
    return "".join(f"{n}\t{line}\n" if arguments.count else f"{line}\n" for n, line in counted)


def _encode(arguments: argparse.Namespace, terminal: Terminal) -> str:
    text = "".join(_texts(arguments.words, arguments.encoding, terminal))
    return encode_entities(text, numeric=arguments.numeric, non_ascii=not arguments.markup_only)


def _decode(arguments: argparse.Namespace, terminal: Terminal) -> str:
    return "".join(map(decode_entities, _texts(arguments.words, arguments.encoding, terminal)))


COMPANIONS = {
    "parse-url": Companion("Show the parts of a URL.", "URL", {}, _parse_urls),
    "dedupe": Companion(
        "Remove duplicate lines.",
        "FILE",
        {
            "--sort": "sort from A to Z",
            "--ignore-case": "lines that differ only in letter case are the same",
            "--trim": "take the white space off both ends of each line",
            "--drop-empty": "leave out empty lines",
            "--count": "put each line's count and a tab before it",
        },
        _dedupe,
    ),
    "encode-entities": Companion(
        "Write text with HTML entities.",
        "FILE",
        {"--numeric": "numbers, not names", "--markup-only": "encode only & < > \" and '"},
        _encode,
    ),
    "decode-entities": Companion("Turn HTML entities back into text.", "FILE", {}, _decode),
}
