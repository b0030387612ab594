"""Why a file cannot be read or a URL parsed: a code for the page, and English for the rest."""

from typing import Self

# Each is worded to follow a file's name and a colon.
IN_FILES = {
    "damaged": "the file is damaged or incomplete",
    "encrypted": "the file is encrypted: save a copy without the password",
    "too_much_text": (
        "too large: the limit is {megabytes} MB of text in one document or message: split it, "
        "or save it as plain text or CSV, which the linksift command reads at any size"
    ),
    "too_much_at_once": (
        "too large: the limit is {megabytes} MB of text at once: "
        "the linksift command has no such limit"
    ),
    "too_much_unpacked": (
        "too large: the limit is {megabytes} MB after unpacking, pictures included: "
        "the linksift command has no such limit"
    ),
    "too_much_growth": (
        "too large: it unpacks to more than {times} times its size, which is the limit: "
        "if you trust it, unpack it first"
    ),
    "too_large": (
        "too large: the limit is {megabytes} MB for a file of this type: "
        "split it, or save a copy without its pictures and attachments"
    ),
    "packed_zip_too_large": (
        "too large: the limit is {megabytes} MB for a ZIP file in another file or a pipe: "
        "save it by itself, and give its name to the linksift command"
    ),
    "too_deep": (
        "nested too deeply: the limit is {limit} files inside each other: "
        "unpack the outer ones first"
    ),
    "message_too_deep": (
        "an attached message is nested too deeply: the limit is {limit} files inside each other: "
        "save it as a file of its own"
    ),
    "image": "an image, not text",
    "media": "sound or video, not text",
    "archive": "an archive of an unsupported type: unpack it first",
    "compression": "packed by a method that is not supported: unpack it first",
    "empty_container": "it holds no file or message with any text",
    "other_document": "a document of an unsupported type: export it as PDF",
    "database": "a database, which is not supported: export it as CSV",
    "outlook_data": (
        "an Outlook data file, which is not supported: export the mail as .eml or mbox"
    ),
    "old_word": "an old Word file, which is not supported: save it as .docx",
    "old_powerpoint": "an old PowerPoint file, which is not supported: save it as .pptx",
    "old_excel": "an old Excel file, which is not supported: save it as .xlsx",
    "old_office": (
        "an old or encrypted Office file, which is not supported: save it as .docx or .xlsx"
    ),
    "binary_excel": "a binary Excel file, which is not supported: save it as .xlsx",
    "binary": "not text, and not a supported type of file",
    "garbled": "not text, though it is named as text: it may be damaged",
    "zeros": "not text: it holds only zero bytes",
    "files_without_text": "pictures and other files with no text were left out: {count}",
    "more_warnings": "more warnings of the same kinds are not listed: {count}",
    "not_plain": "not plain text",
    "misnamed": "it is named {extension} but holds {format}, and was read as that",
    "wrong_encoding": "not valid {encoding}",
    "wrong_characters": "some characters are not valid {encoding}",
    "xml_too_deep": "the file is damaged: its XML is nested too deeply",
    "xml_entities": "the file is damaged: it defines XML entities, which can grow without limit",
    "missing_part": "its part {part} is missing",
    "formula_links": "some links are built by formulas, so only their shown text was read",
    "pdf_without_text": "the PDF has no text: if it is a scan, run text recognition (OCR) first",
    "scanned_pages": "{scans} of {pages} pages are scans or pictures, whose text was not read",
    "partly_damaged": "parts of the file are damaged, so some text may be missing or cut short",
    "sealed_message": "a message is encrypted or sealed, so only its headers were read",
    "exchange_addresses": (
        "some people are stored only by their Exchange names, with no email address"
    ),
    "unread_members": "the group's members were not read: in Outlook, save it as a text file",
    "damaged_message": "a part of a message is damaged or incomplete",
    "cut_message": "a message is incomplete: its end is missing",
}

# In a folder, an archive or a mailbox, several of these are summed up as "files_without_text".
NO_TEXT = frozenset({"image", "media", "binary", "zeros"})
# After any other problem with a file, some of its content is missing from the results.
HARMLESS = NO_TEXT | {"files_without_text", "empty_container", "misnamed", "more_warnings"}
# The file was read whole, but a list to leave out may lack people.
NO_LOSS = HARMLESS | {"exchange_addresses"}

IN_URLS = {
    "empty_url": "the URL is empty",
    "no_host": "the host is missing",
    "no_scheme": "it has no scheme, such as https://, and does not start with a host name",
    "relative_link": "it is a relative link: it has no scheme and no host",
    "bad_port": "the port {port} is not a number from 0 to 65535",
    "space_in_host": "the host has a space in it",
    "character_in_host": "the host has {character} in it",
    "open_bracket": "the host starts with [ but does not end with ]",
    "bad_ipv6": "the host in brackets is not an IPv6 address",
    "bad_idna": "The host is not a valid international name, so browsers may refuse it.",
    "bad_ipv4": "The host ends in a number but is no IP address, so browsers refuse it.",
    "ipv6_zone": "The address has a zone, which browsers refuse.",
}

PROBLEMS = IN_FILES | IN_URLS


class Problem(str):
    """An English message that keeps what it was made from, so that the page can translate it."""

    code: str
    values: dict[str, object]
    where: str  # the file, and the attachments that lead to the part

    @classmethod
    def of(cls, code: str, where: str = "", **values: object) -> Self:
        cause = PROBLEMS[code].format(**values)
        problem = cls(f"{where}: {cause}" if where else cause)
        problem.code, problem.values, problem.where = code, values, where
        return problem


def is_loss(message: str, strict: bool = False) -> bool:
    """Whether a message about a file says that content was lost."""
    return isinstance(message, Problem) and message.code not in (HARMLESS if strict else NO_LOSS)
