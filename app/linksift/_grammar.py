"""Schemes, top-level domains (TLDs) and file extensions.

Every pattern and list elsewhere is built from these.
"""

import re
from collections.abc import Iterable
from typing import NamedTuple

from linksift._data import tlds


class Scheme(NamedTuple):
    """A scheme that linksift knows by name. A link of any other still gives its host."""

    name: str
    port: int | None = None  # the default; browsers know one for each "special" scheme
    listed: bool = False  # its links are results of the kind "url"
    holds: str | None = None  # the kind of address that follows its colon, with no "//"


SCHEMES = (
    Scheme("https", port=443, listed=True),
    Scheme("http", port=80, listed=True),
    Scheme("ftp", port=21, listed=True),
    Scheme("sftp"),
    Scheme("tftp"),
    Scheme("wss", port=443),
    Scheme("ws", port=80),
    Scheme("mailto", holds="email"),
    Scheme("tel", holds="phone"),
    Scheme("sms", holds="phone"),
    Scheme("callto", holds="phone"),
)


def any_of(choices: Iterable[str]) -> str:
    """A pattern for one of some plain words."""
    return f"(?:{'|'.join(sorted(choices, key=lambda word: (-len(word), word)))})"


def words(listing: str) -> frozenset[str]:
    """The words of a list that is written with spaces."""
    return frozenset(listing.split())


LISTED_SCHEMES = tuple(scheme.name for scheme in SCHEMES if scheme.listed)
CONTACT_SCHEMES = tuple(scheme.name for scheme in SCHEMES if scheme.holds)
DEFAULT_PORTS = {scheme.name: scheme.port for scheme in SCHEMES if scheme.port}
LONGEST_SCHEME = max(len(scheme.name) for scheme in SCHEMES)

LISTED_SCHEME = f"(?i:{any_of(LISTED_SCHEMES)})"
CONTACT_SCHEME = f"(?i:{any_of(CONTACT_SCHEMES)})"
EMAIL_SCHEME = f"(?i:{any_of(scheme.name for scheme in SCHEMES if scheme.holds == 'email')})"
PHONE_SCHEME = f"(?i:{any_of(scheme.name for scheme in SCHEMES if scheme.holds == 'phone')})"
# What shows that another link starts here, even with no space before it.
LINK_START = rf"(?:{LISTED_SCHEME}://|(?i:www\.[a-z0-9])|{EMAIL_SCHEME}:|{PHONE_SCHEME}:\+)"
# What relative links can be resolved against.
WEB_ADDRESS = re.compile(
    rf"{LISTED_SCHEME}://(?:[^\s/?#\[\]]*@)?(?:[\w.~%:-]++|\[[\da-f:.]++\][:\d]*+)(?:[/?#].*)?"
)
IGNORED_IN_URL = re.compile(r"[\t\n\r]")  # WHATWG URL Standard, section 4.4

TLDS = frozenset(tlds.TLDS.split())
# No standard says how a TLD is mostly used, so these groups are our own judgement.
COMMONEST_TLDS = words("com org net")
SURE_TLDS = COMMONEST_TLDS | words("edu gov mil")
SECOND_LEVEL_SUFFIXES = SURE_TLDS | words("co ac")  # as in "example.co.uk"
# With the country codes, these are read as domains unless something speaks against it.
POPULAR_TLDS = words(
    "info biz int xyz online site shop store app dev tech club blog top pro cloud live news mobi "
    "asia website design agency studio digital media art travel museum cat berlin london nyc"
)
# Top-level domains that are more often a file's extension or an attribute, or as often.
FILE_TLDS = words("zip mov md py sh rs so pm ps mk tf cf cab java pub sc gs sv mm")
CODE_TLDS = words(
    "name data map style next target date search select call open read save show run new now "
    "final properties total author case fail free got here how like phone play post prod "
    "property safe secure you"
)
AMBIGUOUS_TLDS = words("pl cc ml id am ac")
# Country codes that some files have too, and those that are words in a program.
SOURCE_TLDS = words("pl cc ml am ac in ai")
WORD_TLDS = words("as at by do id in is it no to")
# These stay doubtful even in a list of domains.
MOSTLY_FILE_TLDS = words("zip mov py sh java")
# Few registries give out names of one letter, as in "t.co".
ONE_LETTER_TLDS = words("co me ai io ly mp")

# Last labels that are no TLDs.
RESERVED_TLDS = words("example test invalid local internal onion")  # RFC 6761, and its heirs
PAGE_EXTENSIONS = words("html htm php aspx asp pdf")
FILE_EXTENSIONS = words(
    "png jpg jpeg gif svg webp avif ico bmp tif tiff heic css js jsx cjs mjs ts tsx json html htm "
    "xml txt pdf doc docx xls xlsx csv log mp3 mp4 tgz gz patch yml yaml"
)
SYSTEMD_UNITS = words("service socket timer slice mount")

COMMONEST_TLD = any_of(COMMONEST_TLDS)
PAGE_EXTENSION = any_of(PAGE_EXTENSIONS)
