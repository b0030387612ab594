"""JSON records and the rows of HTML source, as rows under a header."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from functools import lru_cache
from operator import itemgetter

from linksift._context import Context
from linksift._context.column_names import folded_words
from linksift._context.decoded_text import span_at
from linksift._context.json_objects import Node, json_objects
from linksift._context.tables import Record, TableRow
from linksift._grammar import words
from linksift._results.labels.details import NAMES_TYPE, detail
from linksift._results.labels.owners import Owner
from linksift._results.labels.rows import column_role, names_values, row_owner

_PLURAL = re.compile(r"(?:(?<=address)e|(?<=fax)e|(?<=[^su]))s\Z")
# An object under such a key only groups some of its parent's fields.
_GROUPS = words("contact info detail profile personal property propertie attribute field location")
_NAMES = ("name", "given", "family")
_VALUES = ("email", "phone", "fax")
_MOST_OWN = 5  # a longer list of bare addresses is a mailing list, and not one person's

_Field = tuple[str, Node]  # the name that its column would have, and its value


class Records:
    """Those of one chunk. A record has the positions of the text as written."""

    def __init__(self, context: Context) -> None:
        self._decoded = context.decoded
        self._rows = [
            (record.row.start, record.end, record)
            for record in context.html_tables.records
            if names_values(tuple(record.row.names))
        ]
        self._spans: list[tuple[int, int, Record]] = []  # of each field
        for node in json_objects(context.decoded.written):
            self._add(node)
        self._spans.sort(key=itemgetter(0))

    def at(self, start: int) -> tuple[Record, int] | None:
        """The record that has a value, and where that starts as written."""
        if not (self._rows or self._spans):
            return None
        position = self._written(start)
        found = span_at(self._rows, position) or span_at(self._spans, position)
        return (found[2], position) if found else None

    def owner(self, start: int) -> Owner | None:
        """Of the value that starts here."""
        if not (found := self.at(start)) or not (owner := row_owner(*found)):
            return None
        first = max(0, start - (found[1] - owner.start))  # if no escape is between them
        if self._written(first) != owner.start:
            first = bisect_left(range(start), owner.start, key=self._written)
        return owner._replace(start=first)

    def _written(self, position: int) -> int:
        return self._decoded.restore([position], [position])[0][0]

    def _add(self, node: Node) -> None:
        others: list[Node] = []
        is_named = _has(node, _NAMES) or _has(node, ("organisation",))
        fields = [*_fields(node, "", others, is_named=is_named)]
        names = tuple(name for name, _ in fields)
        if names_values(names):
            row = TableRow("", node.start, [value.end for _, value in fields[:-1]], names)
            record = Record(row, fields[-1][1].end, [value.text for _, value in fields])
            self._spans += ((value.start, value.end, record) for _, value in fields)
        for other in others:
            self._add(other)


def _fields(node: Node, prefix: str, others: list[Node], *, is_named: bool) -> Iterator[_Field]:
    """An object's own fields. The objects in it that are about someone else go to ``others``."""
    for child in node.children or ():
        if child.children is None:
            name = f"{prefix} {child.key}".strip()
            if not prefix or _is_known(name):
                yield name, child
            continue
        key = _singular(child.key)
        role = column_role(key)[0]
        is_group = bool(key) and _GROUPS.issuperset(key.split())
        is_part = is_group or (_is_known(key) and role != "contact")
        name = prefix if is_group or role == "name" else f"{prefix} {key}".strip()
        if child.text == "{":
            if is_part and (role == "organisation" or not _is_person(child)):
                yield from _fields(child, name, others, is_named=is_named)
            else:
                others.append(child)
            continue
        items = child.children
        is_own = is_part and not is_group and (is_named or len(items) == 1)
        for nth, item in enumerate(items, 1):
            numbered = f"{name} {nth}" if role != "name" else name
            if item.children is None:
                if is_own and len(items) <= _MOST_OWN and role != "name":
                    yield numbered, item
            elif is_own and not _is_person(item):
                yield from _fields(item, numbered, others, is_named=is_named)
            else:
                others.append(item)


def _is_person(node: Node) -> bool:
    return _has(node, _NAMES) and _has(node, _VALUES)


def _has(node: Node, roles: tuple[str, ...]) -> bool:
    return any(column_role(_singular(child.key))[0] in roles for child in node.children or ())


@lru_cache(maxsize=1024)
def _is_known(name: str) -> bool:
    """Not the likes of "phone 1 notes" or "emails 2 from", which may be anyone's."""
    role, qualifier = column_role(name)
    is_type = NAMES_TYPE.search(" ".join(folded_words(name)))
    return bool((role and not qualifier) or is_type or detail(name))


@lru_cache(maxsize=1024)
def _singular(key: str) -> str:
    return _PLURAL.sub("", " ".join(folded_words(key)))
