"""The flags of each kind's command, and of `all`, `contacts` and `compare`."""

import argparse
import os
from difflib import get_close_matches
from typing import Any

from linksift import __version__
from linksift._cli.companion_commands import COMPANIONS
from linksift._cli.inputs import STDIN, add_input_flags
from linksift._cli.output import check_output
from linksift._cli.terminal import Parser, typed_text
from linksift._export import FORMATS
from linksift._kinds import (
    CONTACT_KINDS,
    KINDS,
    OPTIONS,
    Option,
    Options,
    TextOption,
    options_of_each,
)
from linksift._results.view import FLAGGED, NETWORKS, ORDERS, SCOPES

_COMMANDS = {kind.plural.lower(): (name,) for name, kind in KINDS.items()} | {"all": (*KINDS,)}
_COMMANDS["contacts"] = CONTACT_KINDS
_COMMANDS["compare"] = tuple(name for name, kind in KINDS.items() if kind.is_link)
REDACTING = {
    "redact": "copy a text with its addresses and secrets replaced",
    "restore": "turn them back",
}
_FORMATS = tuple(name for name, format in FORMATS.items() if not format.page_only)
_FOR_LISTS = (
    "contains excludes domain exclude_domain not_in also_in scope flagged sort group each top_hosts"
)


def parse_arguments(words: list[str]) -> tuple[argparse.Namespace, list[Options]]:
    """The flags, with `command`, `files` and `format` filled in, and the options of each kind."""
    parser = _parser()
    arguments = parser.parse(words)
    if arguments.version:
        print(f"linksift {__version__}")
        parser.exit()
    command, files = "urls", arguments.words
    if files and files[0] in _COMMANDS:
        command, *files = files
    elif files and files[0].replace("-", "").isalpha() and not os.path.lexists(files[0]):
        hints = get_close_matches(files[0].lower(), [*_COMMANDS, *REDACTING, *COMPANIONS], 1)
        hint = f": did you mean 'linksift {hints[0]}'?" if hints else ""
        parser.error(f"{files[0]!r} is neither a command nor a file{hint}")
    arguments.files = files + arguments.literal or [STDIN]
    arguments.command = command
    has_format = arguments.format is not None
    check_output(parser, arguments)
    if command in ("contacts", "compare") and not has_format and arguments.format == "lines":
        arguments.format = "csv"
    _check_together(parser, arguments)
    if not any(KINDS[kind].has_host for kind in _COMMANDS[command]) and (
        arguments.domain or arguments.exclude_domain or arguments.group or arguments.top_hosts
    ):
        parser.error(f"{command} have no domain to filter, group or count by")
    if arguments.network != "all" and not any(KINDS[k].is_numeric for k in _COMMANDS[command]):
        parser.error(f"--network is for ips, not for {command}")
    return arguments, _options(parser, arguments, command)


def _check_together(parser: Parser, arguments: argparse.Namespace) -> None:
    """Refuse what would be passed over in silence."""
    format = FORMATS[arguments.format]
    if arguments.command == "contacts":
        if not format.has_columns:
            parser.error(f"contacts have columns, so they cannot be written as {arguments.format}")
        if arguments.each or arguments.group or arguments.top_hosts or arguments.sort == "count":
            parser.error("--each, --group, --top-hosts and --sort count are not for contacts")
    elif format.contacts_only or arguments.keep_opted_out or arguments.keep_unowned:
        flag = "--keep-opted-out" if arguments.keep_opted_out else "--keep-unowned"
        misplaced = arguments.format if format.contacts_only else flag
        parser.error(f"{misplaced} is for 'linksift contacts'")
    if arguments.fail_if_found and arguments.command in ("contacts", "compare"):
        parser.error(f"--fail-if-found is not for {arguments.command}")
    if arguments.command == "compare":
        _check_comparison(parser, arguments)
    if arguments.each and (arguments.group or arguments.top_hosts or arguments.sort != ORDERS[0]):
        parser.error("--each writes matches in order, so it cannot sort, group or count them")
    if arguments.scope != "all" and not arguments.base:
        parser.error("--scope needs --base, which says what is internal")
    if [*arguments.files, *arguments.not_in, *arguments.also_in].count(STDIN) > 1 and (
        STDIN in arguments.not_in + arguments.also_in
    ):
        parser.error("standard input cannot be compared with itself")


def _check_comparison(parser: Parser, arguments: argparse.Namespace) -> None:
    if len(arguments.files) != 2 or arguments.files == [STDIN, STDIN]:
        parser.error("compare takes two files or folders: linksift compare OLD NEW")
    if not FORMATS[arguments.format].has_columns:
        parser.error(f"changes have columns, so they cannot be written as {arguments.format}")
    for name in _FOR_LISTS.split():
        if getattr(arguments, name) != parser.get_default(name):
            parser.error(f"--{name.replace('_', '-')} is not for compare")


def _parser() -> Parser:
    summaries = REDACTING | {name: tool.summary for name, tool in COMPANIONS.items()}
    tools = "".join(f"\n  linksift {name:17}{summary}" for name, summary in summaries.items())
    parser = Parser(
        "linksift",
        f"%(prog)s [{'|'.join(_COMMANDS)}] [FLAG...] [FILE...]",
        "List the unique URLs (the default), email addresses, domains, phone numbers or IP\n"
        "addresses in files or in standard input, or the contacts that they belong to.\n"
        "'compare OLD NEW' lists the links that two files or folders differ by.\n"
        "Nothing is sent and no link is visited.",
        f"companion tools, each with its own --help:{tools}\n\n"
        "exit status: 0, also when nothing is found; 1 if any input is not read whole,\n"
        "or the output not written; 2 for wrong use; 3 for a result with --fail-if-found",
    )
    parser.add_argument("--version", action="store_true", help="show the version and exit")
    add_input_flags(parser)
    parser.add_argument(
        "-j",
        "--jobs",
        type=_count,
        metavar="N",
        help="scan in up to N processes; default: one for each core, once a run proves long",
    )

    finding = parser.add_argument_group("finding")
    for option in OPTIONS:
        if isinstance(option, TextOption):
            finding.add_argument(
                _flag(option), type=typed_text, metavar=option.metavar, help=_help(option)
            )
        else:
            switch = argparse.BooleanOptionalAction
            finding.add_argument(_flag(option), action=switch, help=_help(option))

    add = parser.add_argument_group("choosing and ordering").add_argument
    for flag, metavar, help in (
        ("--contains", "TEXT", "only results with this text in their value or label"),
        ("--excludes", "TEXT", "leave out results with this text"),
        ("--domain", "NAME", "only this domain and its subdomains"),
        ("--exclude-domain", "NAME", "leave out this domain and its subdomains"),
        ("--exclude-path", "GLOB", "pass over the files and folders that match"),
    ):
        add(flag, action="append", default=[], type=typed_text, metavar=metavar, help=help)
    for flag, help in (("--not-in", "leave out"), ("--also-in", "only")):
        add(
            flag,
            action="append",
            default=[],
            metavar="FILE",
            help=f"{help} the results of this file or folder",
        )
    add("--keep-opted-out", action="store_true", help="keep contacts whose row says Unsubscribed")
    add("--keep-unowned", action="store_true", help="add a contact for each value with no owner")
    add("--scope", choices=SCOPES, default="all", help="which links to list, given --base")
    add("--network", choices=NETWORKS, default="all", help="which IPs; private includes reserved")
    add("--flagged", choices=FLAGGED, default="all", help="which results with a note to list")
    add(
        "--sort",
        choices=ORDERS,
        default="appearance",
        help="az sorts IPs by number; default: appearance",
    )
    add("--group", action="store_true", help="keep each host's results together, largest first")

    add = parser.add_argument_group("output").add_argument
    add("-f", "--format", choices=_FORMATS, help="default: by the name of --output, else lines")
    add("-o", "--output", metavar="FILE", help="write to this file")
    add("--each", action="store_true", help="write every match with its place, as it is found")
    add("--top-hosts", type=_count, metavar="N", help="list the N hosts with the most matches")
    add("--fail-if-found", action="store_true", help="exit with 3 if the list is not empty")
    return parser


def _flag(option: Option[Any]) -> str:
    return "--" + option.name.replace("_", "-")


def _help(option: Option[Any]) -> str:
    states = {True: ": on", False: ": off", None: ""}
    if len(option.defaults) == len(KINDS) and len(set(option.defaults.values())) == 1:
        kinds = f"all{states[next(iter(option.defaults.values()))]}"
    else:
        kinds = ", ".join(f"{kind}s{states[on]}" for kind, on in option.defaults.items())
    return f"{option.label} ({kinds})".replace("%", "%%")


def _count(text: str) -> int:
    if not text.isdecimal() or len(text) > 18 or not int(text):
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number above 0")
    return int(text)


def _options(parser: Parser, arguments: argparse.Namespace, command: str) -> list[Options]:
    kinds = _COMMANDS[command]
    given = [option for option in OPTIONS if getattr(arguments, option.name) is not None]
    for option in given:
        if not option.defaults.keys() & kinds:
            takers = " and ".join(f"{kind}s" for kind in option.defaults)
            parser.error(f"{_flag(option)} is for {takers}, not for {command}")
    try:
        return options_of_each(kinds, {each.name: getattr(arguments, each.name) for each in given})
    except ValueError as error:
        parser.error(str(error))
