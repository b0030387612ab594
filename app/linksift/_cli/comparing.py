"""`linksift compare`: the links that were lost and added between two files or folders."""

import argparse
from collections import Counter

from linksift._cli.feeding import Files
from linksift._cli.terminal import Terminal
from linksift._export.changes import export_changes
from linksift._kinds import Options
from linksift._sheets.link_changes import LinkSets, changes, with_base


def write_changes(arguments: argparse.Namespace, options: Options, terminal: Terminal) -> None:
    versions = []
    for path in arguments.files:
        files = Files(
            [path],
            [with_base(options)],
            arguments.encoding,
            terminal,
            excluded=arguments.exclude_path,
            jobs=arguments.jobs,
        )
        links = LinkSets()
        with files:
            for (matches,) in files.tables("locations", "row_labels"):
                links.add(matches, matches.source.path if matches.source.in_folder else "")
        if not files.any_whole:
            return  # every link of the other version would pass for a change
        versions.append(links)
    found = list(changes(*versions))
    chunks = export_changes(found, arguments.format, to_file=arguments.output is not None)
    terminal.write(chunks, arguments.output)
    counts = Counter(each.change for each in found)
    terminal.notice(f"{counts['lost']:,} lost, {counts['added']:,} added")
