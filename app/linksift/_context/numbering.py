"""Syntax in which numbers are joined by dots or colons, and are no address."""

from linksift._context.signs import Syntax

_NO_PORT = r"(?!:[0-9])"

# An OID, a long version or a date with its time.
AFTER_MORE_PARTS = Syntax("a longer dotted number", before=r"(?<![A-Za-z])[0-9]++\.")
BEFORE_MORE_PARTS = Syntax("a longer dotted number", after=r"\.[0-9]")
AFTER_V = Syntax("a version", before=r"(?<![A-Za-z0-9])[vV]\.?")
VERSION_FIELD = Syntax(
    "the value of a version's key",
    before=r"""(?:[vV]ersion|VERSION|\b[vV]er|\brv)_{0,2}["']?[ ]?[:=>][ ]{0,9}["']?""",
)
# pip's requirements, and the identity of a Windows package.
PINNED_VERSION = Syntax("a package's version", before=r"[\w\]](?:[=~<>]=|~~|~[a-z-]{2}-[A-Z]{2}~)")
# RFC 9110, section 10.1.5: one follows another, or a comment.
PRODUCT = Syntax(
    "a product in a User-Agent",
    before=r"(?:\)|/[0-9][\w.]*|Mobile|[aA]gent:) [A-Z][A-Za-z]*/",
    after=_NO_PORT,
)
ROUND_PRODUCT = Syntax(
    "a product and its version",
    before=r"\b[A-Z][A-Za-z]*[a-z]/",
    inside=r"\.0\.0\Z",
    after=r"(?![:/][0-9])",
)
# SVG's path data leaves out a zero before a point, and a space before a point or a command.
_PATH_DATA = r"(?:[ ,-]\.[0-9]|\.[0-9]+[ACHLMQSVachlmqsv][0-9.-])"
_PATH_NUMBERS = r"[0-9 ,.ACHLMQSVZachlmqsvz-]{0,60}"
AFTER_PATH_DATA = Syntax("a drawing's path", before=_PATH_DATA + _PATH_NUMBERS)
BEFORE_PATH_DATA = Syntax("a drawing's path", after=_PATH_NUMBERS + _PATH_DATA)
SLICE = Syntax("a slice", before=r"[\w)\]]\[(?:[\w:.-]*+, ?)*-?", after=r"[\],]")
SCOPED_NAME = Syntax("a call or a template in a namespace", after=r"\(|<[A-Za-z]")
# A long MAC address, a Fibre Channel name or a fingerprint.
BYTES = Syntax("bytes in hex", inside=r"(?<![0-9A-Fa-f])(?:[0-9A-Fa-f]{2}:){7}[0-9A-Fa-f]{2}\Z")
