"""The table of formats. Each has a module here, and the first row that fits a file wins."""

from typing import NamedTuple

from linksift._document import MAX_TEXT
from linksift._read.reading import MAX_FILE, MB

MAX_MESSAGE = 250 * MB  # with its attachments, of which the parser holds several copies


class Format(NamedTuple):
    """How to tell a format, and who reads it. Each signature is a pattern for a file's start."""

    name: str
    reader: str  # "module.function"
    signature: bytes | str  # for the bytes, or for the decoded text with \n line ends
    extensions: tuple[str, ...] = ()  # of a file's name, which vouch for the weaker signature
    weaker_signature: bytes | str = ""
    # A reader takes (data, reading) and returns a Document. One that streams takes
    # (file, codec, reading) and yields its parts.
    streams: bool = False
    limit: int = MAX_TEXT  # on the bytes, where they must all be held
    seeks: bool = False  # its reader takes a file that can be read in any order


_HEADER = r"(?>[!-9;-~]+:.*\n(?:[ \t].*\n)*)"
# A note may have lines that start with "From:" or "Received:". Only mail has this syntax.
RECEIVED = r"[\s(]*+(?:from|by|qmail)\b(?>(?:[^;\n]++|\n[ \t])*);(?:[^\n]|\n[ \t]){0,60}?\d\d:\d\d"
MESSAGE_ID = r"<[^<>\s@]++@[^<>\s]++>"
_MAIL_SYNTAX = (
    rf"received:{RECEIVED}|message-id:\s*+{MESSAGE_ID}|return-path:\s*+<|mime-version:\s*+1\.0"
    r"|content-type:\s*+(?:text|multipart|message|application)/"
    r"|content-transfer-encoding:\s*+(?:[78]bit|binary|base64|quoted-printable)"
)
_MAIL = (
    rf"(?i:(?={_HEADER}*?(?:from|received|return-path|mime-version|content-transfer-encoding):)"
    rf"(?={_HEADER}*?(?:{_MAIL_SYNTAX})){_HEADER}{{2}})"
)
# Thunderbird's first line may be a bare "From ", and a second one may follow it.
_ENVELOPE = r"(?:>?From (?![ \t]*:).*\n){1,3}"
# Apple Mail puts a message's length before it, and a POP server its answer.
PREAMBLE = r"(?:\d{1,10}[ \t]*\r?\n|\+OK\b.*\n)"
_LDIF_START = r"(?i)(?>(?:#.*\n(?: .*\n)*|version: *1 *\n| *\n)*)dn:"
_MBOX = (
    rf"(?=From \S.*?\w{{3}} \w{{3}} ++\d\d? \d\d:\d\d){_ENVELOPE}{_HEADER}"
    rf"|(?=>?From (?:.*?\d\d:\d\d|-? *\n)){_ENVELOPE}{_MAIL}"
)
MAIL_EXTENSIONS = (".eml", ".emlx", ".mht", ".mhtml")
MBOX_EXTENSIONS = (".mbox", ".mbx", ".eml")

FORMATS = (
    Format("gzip", "compressed.read_compressed", rb"\x1f\x8b", streams=True),
    Format("bzip2", "compressed.read_compressed", rb"BZh\d1AY&SY", streams=True),
    Format("xz", "compressed.read_compressed", rb"\xfd7zXZ", streams=True),
    Format(
        "zip",
        "zip_archive.read_zip",
        rb"PK(?:\x03\x04|\x05\x06|\x07\x08)",
        streams=True,
        limit=MAX_FILE,
        seeks=True,
    ),
    Format(
        "tar",
        "tar_archive.read_tar",
        rb"(?s).{257}ustar(?:\0|  \0)",
        (".tar",),
        rb"(?s).{99}\0.{48}[ 0-7]{6}[ 0-7\0][ \0]",  # the oldest kind has only a checksum
        streams=True,
    ),
    Format("ole", "ole.read_ole", rb"\xd0\xcf\x11\xe0", limit=MAX_FILE),
    Format("tnef", "tnef.read_tnef", rb"\x78\x9f\x3e\x22", limit=MAX_MESSAGE),
    Format(
        "pdf",
        "pdf.read_pdf",
        rb"(?:\xef\xbb\xbf)?\s*%PDF-\d",
        (".pdf",),
        rb"(?s).{0,1019}%PDF-",
        limit=MAX_FILE,
    ),
    Format("rtf", "rtf.read_rtf", rb"(?:\xef\xbb\xbf)?\s*\{\\rtf", limit=MAX_FILE),
    Format(
        "vcard",
        "cards.read_cards",
        r"(?i)BEGIN:(?:VCARD|VCALENDAR)[ \t]*\n",
        (".vcf", ".ics"),
        r"(?ims).*?^BEGIN:V",
        limit=MAX_FILE,  # photos give no text, so the limit on text does not count them
    ),
    Format("mbox", "mailbox.read_mbox", _MBOX, MBOX_EXTENSIONS, _ENVELOPE + _HEADER, streams=True),
    Format(
        "mail",
        "mail.read_mail",
        f"{PREAMBLE}?{_MAIL}",
        MAIL_EXTENSIONS,
        f"{PREAMBLE}?{_HEADER}",
        limit=MAX_MESSAGE,
    ),
    Format(
        "ldif",
        "ldif.read_ldif",
        rf"{_LDIF_START}(?:.+\n)+?(?:objectclass|changetype): *\w",
        (".ldif", ".ldi"),
        r"(?ims).*?^dn:",
        streams=True,
    ),
    Format("flat-odf", "odf.read_odf_part", r"(?s)(?=<).{0,1024}?<office:document\s"),
    Format(
        "html",
        "plain.read_text",
        r"(?is)(?=<).{0,1024}?<(?:!doctype\s+html|html|head|body|meta)\b",
        (".html", ".htm", ".xhtml"),
        streams=True,
    ),
    Format(
        "xml",
        "plain.read_text",
        r"(?i)<(?:\?xml|!doctype|!--|[\w:.-]+[\s>])",
        (".xml", ".svg"),
        streams=True,
    ),
    Format("text", "plain.read_text", "", streams=True),
)
CONTAINERS = ("zip", "tar", "mbox")

# What no reader takes, by the code of its problem.
# Each pattern is long enough that no ordinary text starts so.
REFUSED = {
    "image": (
        rb"\x89PNG|\xff\xd8\xff|GIF8[79]a.{0,16}[\0-\x08]|II\*\0|MM\0\*|RIFF....WEBP"
        rb"|BM....\0\0\0\0|....ftyp(?:hei|mif1|avif)|\0\0\x01\0.\0|8BPS\0"
    ),
    "media": rb"ID3[\x02-\x04]|OggS\0|fLaC[\0\x80]|RIFF....(?:WAVE|AVI )|\0...ftyp|\x1aE\xdf\xa3",
    "archive": rb"7z\xbc\xaf|Rar!\x1a|\x28\xb5\x2f\xfd",
    "database": rb"SQLite format 3\0|PAR1\x15",
    "old_excel": rb"\x09[\0\x02\x04\x08][\x04\x06\x08\x10]\0..[\x05\x10\x20\x40]\0",
    "outlook_data": rb"!BDN.{4}SM",
}
