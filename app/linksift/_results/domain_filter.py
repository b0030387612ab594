"""What people type or paste into a filter for domains."""

import re

from linksift._find.hosts import host_of, is_ip, is_tld, to_unicode

# A link's path may have commas and semicolons. There, one separates only before a name.
_TERM = re.compile(
    r"(?:[A-Za-z]{2,9}://[^\s,;，；、/?#]*+[/?#](?:[^\s,;，；、]++|[,;](?![\w-]{0,63}[.:@]))*"
    r"|[^\s,;，；、]++)"
)
_NAME_BEFORE_ADDRESS = re.compile(r'(?:^|(?<=[,;]))\s*+(?:"[^"]*+"\s*+|[^,;<>"@/]*+)<')
_NAME = re.compile(r"[\w-]++(?:\.[\w-]++)+|localhost|\[[\da-f:.]++\]")
_MOST_LABELS = 127  # in a name of DNS


class DomainFilter:
    """Domains, each with its subdomains, and single email addresses.

    >>> wanted = DomainFilter("@example.com; https://example.org/a, Ana <ana@example.net> oops")
    >>> [wanted.has(host) for host in ("mail.example.com", "example.org", "example.net")]
    [True, True, False]
    >>> wanted.has("example.net", "Ana"), wanted.unclear
    (True, ['oops'])
    """

    def __init__(self, text: str) -> None:
        self.unclear: list[str] = []  # neither a domain nor an address, but tried as a host
        self._addresses: set[tuple[str, str]] = set()
        self._hosts: set[str] = set()
        for term in _TERM.findall(_NAME_BEFORE_ADDRESS.sub(" ", text)):
            self._add(term)

    def __bool__(self) -> bool:
        return bool(self._hosts or self._addresses)

    def has(self, host: str, local_part: str = "") -> bool:
        """Whether it names a host, given in `to_unicode`'s spelling, or the address there."""
        labels = host.split(".")[-_MOST_LABELS:]
        parents = (".".join(labels[at:]) for at in range(len(labels)))
        return not self._hosts.isdisjoint(parents) or (local_part.lower(), host) in self._addresses

    def _add(self, term: str) -> None:
        bare = term.strip("<>()\"'“”‘’").lower().removeprefix("mailto:")
        host = to_unicode(host_of(bare).strip("*.")) if bare else ""
        local_part = "" if "/" in bare else bare.rpartition("@")[0].strip("*")
        if local_part:
            self._addresses.add((local_part, host))
        elif host:
            self._hosts.add(host)
        if not (host and (_NAME.fullmatch(host) or is_tld(host) or is_ip(host))):
            self.unclear.append(term)
