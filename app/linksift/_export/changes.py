"""The lost and added links, as a file."""

from collections.abc import Iterable, Iterator

from linksift._export import JSON_VERSION, json_list, json_text
from linksift._export.table import csv_lines
from linksift._sheets.link_changes import Change

FORMATS = ("csv", "xlsx", "json", "jsonl")


def export_changes(changes: Iterable[Change], format: str, *, to_file: bool) -> Iterator[bytes]:
    """Only a CSV file gets a byte order mark: in a pipe it would be part of a column's name."""
    if format == "xlsx":
        from linksift._export.workbook import workbook

        return workbook(Change._fields, changes)
    objects = (change._asdict() for change in changes)
    if format == "csv":
        texts = ["\ufeff" * to_file, *csv_lines(Change._fields, changes)]
    elif format == "jsonl":
        texts = [json_text(each) + "\n" for each in objects]
    else:
        texts = [f'{{\n  "version": {JSON_VERSION},\n  "changes": [', *json_list(objects), "]\n}\n"]
    return iter(["".join(texts).encode()])
