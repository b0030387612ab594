"""An Outlook .msg file (MS-OXMSG), as the same text that the mail gives as .eml."""

import re
from collections.abc import Callable, Iterator
from io import BytesIO

from compressed_rtf import decompress

from linksift._document import MAX_TEXT, Document, Link
from linksift._read.compose import joined, sliced
from linksift._read.formats.code_pages import code_page_codec
from linksift._read.formats.mail import read_mail
from linksift._read.formats.mail_versions import without_repeats
from linksift._read.formats.msg_people import cards, header_lines
from linksift._read.formats.msg_properties import PROPERTIES, Properties, Tag
from linksift._read.formats.ole_storage import Storage
from linksift._read.formats.rtf import encapsulated_html, mail_origin, read_rtf
from linksift._read.reading import Parts, Reading, TooLarge, Unreadable, damage_reported
from linksift._read.targets import usable_target, written

# Reads an OLE object of any format, given its name. That module imports this one.
ReadObject = Callable[[Storage, str, Reading], Parts]

_CONTENT_TYPE = re.compile(rb"^content-type:.*\n(?:[ \t].*\n)*", re.I | re.M)
_PICTURE_NAME = re.compile(r"\.(?:bmp|emf|gif|jpe?g|png|wmf)\Z", re.I)
_PICTURE_CLASSES = ("00000315-", "00000316-")  # of the pictures in a body that is written as RTF
_SHOWN_IN_BODY = 0x4
_RTF_GROWTH = 8  # at the most, whatever size the data claims


def read_msg(storage: Storage, reading: Reading, read_object: ReadObject) -> Document:
    reading.format = "msg"
    return MessageReader(reading, read_object).message(Properties.of_file(storage, reading))


class MessageReader:
    def __init__(self, reading: Reading, read_object: ReadObject) -> None:
        self._reading = reading
        self._read_object = read_object

    def message(self, message: Properties, *, with_headers: bool = True) -> Document:
        head = cards(message, self._reading) or (
            header_lines(message, self._reading) if with_headers else Document("")
        )
        self._reading.count_written(len(head.text))
        signed, attached = [], []
        is_secured = ".smime" in message.text(Tag.MESSAGE_CLASS).lower()
        for attachment in message.attachments():
            kind = attachment.text(Tag.MIME_TYPE).lower()
            if is_secured and kind.startswith("multipart/signed"):
                signed.append(self._signed(attachment.binary(Tag.ATTACHED_DATA)))
            elif is_secured and "pkcs7-mime" in kind:
                self._reading.warn("sealed_message")
            else:
                attached.append(self._attachment(attachment, kind))
        bodies = signed or without_repeats(list(self._bodies(message)))
        parts = (part for part in (*bodies, *attached) if part.text)
        return joined([head, joined(parts, "\n"), ""], "\n")

    def _signed(self, entity: bytes) -> Document:
        """Signed mail is kept as it was sent (MS-OXOSMIME). Its other headers are read already."""
        head, *body = re.split(rb"\n(?=\r?\n)", entity, maxsplit=1)
        return self._mime(b"".join([*_CONTENT_TYPE.findall(head + b"\n"), *body]))

    def _bodies(self, message: Properties) -> Iterator[Document]:
        """The plain version and the best formatted one."""
        if plain := message.body(Tag.PLAIN_BODY):
            yield self._text("plain", plain)
        if html := message.binary(Tag.HTML_BODY).rstrip(b"\0"):
            codec = code_page_codec(message.number(Tag.INTERNET_CODE_PAGE)) or ""
            yield self._mime(f"Content-Type: text/html; charset={codec}\n\n".encode() + html)
        elif source := message.body(Tag.HTML_BODY):
            yield self._text("html", source)
        elif packed := message.binary(Tag.RTF_BODY):
            try:
                with damage_reported():
                    yield self._rtf(packed, has_plain=bool(plain))
            except Unreadable as cause:
                if cause.code != "damaged":
                    raise
                self._reading.warn("damaged_message")

    def _rtf(self, packed: bytes, *, has_plain: bool) -> Document:
        most = len(packed) * (_RTF_GROWTH if packed[8:12] == b"LZFu" else 1)
        claimed = int.from_bytes(packed[4:8], "little")
        if min(claimed, most) > MAX_TEXT or most > 2 * MAX_TEXT:  # unpacking is slow and unbounded
            raise TooLarge
        data = decompress(packed)
        self._reading.count_unpacked(len(data))
        origin = mail_origin(data)
        if origin == "html":
            return self._text("html", encapsulated_html(data, self._reading))
        if origin == "text" and has_plain:
            return Document("")
        return read_rtf(data[: data.rfind(b"}") + 1], self._reading)  # stray bytes may follow

    def _text(self, subtype: str, text: str) -> Document:
        """The byte order mark outranks any encoding that the user or the HTML names."""
        return self._mime(f"Content-Type: text/{subtype}\n\n\ufeff{text}".encode(errors="replace"))

    def _mime(self, entity: bytes) -> Document:
        """A body goes through the reader of .eml, so that both follow the same rules."""
        mail = read_mail(entity, self._reading)
        return sliced(mail, mail.text.startswith("\n"), len(mail.text) - 1)

    def _attachment(self, attachment: Properties, kind: str) -> Document:
        storage = attachment.attached_storage()
        tags = (Tag.FILE_NAME, Tag.DISPLAY_NAME, Tag.SHORT_FILE_NAME)
        name = next(filter(None, map(attachment.text, tags)), f"({kind or '?'})")
        if storage and storage.class_id.startswith(_PICTURE_CLASSES):
            return Document("")
        if (kind.startswith("image/") or _PICTURE_NAME.search(name)) and _is_layout(attachment):
            return Document("")
        return self._reading.attached(name, self._content(attachment, storage, name))

    def _content(self, attachment: Properties, storage: Storage | None, name: str) -> Parts:
        reading = self._reading
        if storage and PROPERTIES in storage:
            with reading.nested():
                yield self.message(attachment.attached_message(storage))
        elif storage:
            yield from self._read_object(storage, name, reading)
        elif data := attachment.attached_data():
            yield from reading.inner_parts(BytesIO(data), name)
        elif target := usable_target(attachment.text(Tag.ATTACHED_PATH)):  # a file in the cloud
            reading.hidden_links += 1
            yield written(Link(target, name, hidden=True))


def _is_layout(picture: Properties) -> bool:
    """Whether it is shown in the item itself, like a logo, and not as an attached file."""
    flags = picture.number(Tag.ATTACHMENT_FLAGS)
    in_body = flags & _SHOWN_IN_BODY if flags is not None else picture.text(Tag.CONTENT_ID)
    return bool(in_body or picture.number(Tag.IS_HIDDEN) or picture.number(Tag.IS_CONTACT_PHOTO))
