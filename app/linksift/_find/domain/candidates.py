"""A name with no scheme, and what the rules ask about it. Each answer is worked out once."""

import re
from functools import cached_property

from linksift._context import Context, code
from linksift._context.evidence import Evidence
from linksift._context.signs import Candidate
from linksift._find.domain import nearby
from linksift._find.domain.spelling import Form, Tld

_PATH = re.compile(r"/\w")
# The last word of a key or a column's name: "domains", "allowedHosts", "server_name".
_DOMAIN_KEY = re.compile(
    r"(?:(?<![^\W\d_])|(?<=[a-z])(?=[A-Z]))(?i:(?:sub)?dom(?:ain|aine|[ií]nio|än|en|ein)[aeny]?"
    r"|host|(?:web)?site|webseite|homepage|fqdn|dns|server(?=[ _-]?name)|домены?|域名)"
    r"(?i:[ _-]?(?:name|list))?(?i:s)?\Z"
)


class Name(Candidate):
    context: Context
    form: Form
    wants_hosts: bool  # also those of emails and of links with a broken scheme

    @property
    def host(self) -> str:
        return self.text[self.start : self.end]

    @property
    def tld(self) -> str:
        return self.host.rpartition(".")[2].lower()

    @property
    def has_path(self) -> bool:
        return _PATH.match(self.text, self.end) is not None

    @property
    def is_quoted(self) -> bool:
        quote = self.behind[0]
        return quote in "\"'" and self.text.startswith((quote, "/", ":"), self.end)

    @property
    def may_be_assigned_code(self) -> bool:
        """``host = url.host`` is code, but ``host = example.de`` is a setting."""
        is_wordy = self.form.is_variable or (len(self.tld) > 2 and self.form.tld is not Tld.COMMON)
        return (is_wordy or self.form.is_member) and self.text.endswith("= ", 0, self.start)

    @cached_property
    def expression(self) -> Evidence:
        return code.expression(self)

    @cached_property
    def key(self) -> str:
        return self.context.field_name(self.start)

    @property
    def has_domain_key(self) -> bool:
        return _DOMAIN_KEY.search(self.key) is not None

    @cached_property
    def is_in_field_of_domains(self) -> bool:
        if self.may_be_assigned_code:
            return False
        if self.has_domain_key:
            return True
        return _DOMAIN_KEY.search(self.context.list_name(self.start, self.end)) is not None

    @cached_property
    def domains_beside(self) -> int:
        return nearby.domains_beside(self.context, self.start, self.end)

    @cached_property
    def first_label_is_code(self) -> bool:
        return nearby.first_label_is_code(self.text, self.start, self.end)
