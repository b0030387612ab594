"""Each kind's rule table, and ways to search with and without the fast paths."""

import re
from importlib import import_module

from linksift._context.recognition import contexts
from linksift._document import Document
from linksift._find.domain import fast_path as domain_fast_path
from linksift._find.domain import names
from linksift._find.email import fast_path as email_fast_path
from linksift._find.ip import fast_path as ip_fast_path
from linksift._find.phone import fast_path as phone_fast_path
from linksift._find.url import fast_path as url_fast_path
from linksift._kinds import KINDS, Options

TABLES = {kind: import_module(f"linksift._find.{kind}.rules").RULES for kind in KINDS}
ROWS = [(kind, rule) for kind, table in TABLES.items() for rule in table.rules]
# Near the start of a text, no fast path has the room that it needs.
OPENING = "An opening line that is long enough. " * 4 + "\n\nSome words.\n\n"


def split(example):
    """What stands before the candidate, the candidate, and what stands after it."""
    return re.split("[⟦⟧]", example)


def examples():
    """Those of every rule, with its counter-example."""
    return [split(each) for _, rule in ROWS for each in (rule.example, rule.counter_example)]


def found(text, kind, **options):
    """The finder's own table for a short text."""
    (context,) = contexts([Document(text)], joining=True)
    finder = import_module(f"linksift._find.{kind}")
    return finder.find(context.for_kind(kind), Options(kind, options))


def turn_off_fast_paths(monkeypatch):
    """Every candidate then gets the full grammar, and every rule for its form."""
    for module, name, pattern in [
        (url_fast_path, "_WITH_SCHEME", "((?!))"),
        (email_fast_path, "_AT_AND_PLAIN_HOST", "(@)"),
        (ip_fast_path, "_PLAIN_ADDRESS", "(?!)"),
        (names, "_PLAIN_TLD", "(?!)"),
        (domain_fast_path, "_PLAIN_WEB_HOST", r"\n(\n\0)?(\n\0)?.*"),
    ]:
        monkeypatch.setattr(module, name, re.compile(pattern))
    monkeypatch.setattr(url_fast_path, "_without_scheme", lambda: re.compile("(?!)"))
    monkeypatch.setattr(phone_fast_path, "read", lambda *_: False)
    for table in TABLES.values():
        monkeypatch.setattr(table, "_plan", _without_prefilter(table._plan))


def _without_prefilter(plan_for):
    return lambda form: plan_for(form)._replace(prefilter=(bool, None, None))
