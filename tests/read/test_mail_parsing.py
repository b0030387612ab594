"""The quick split of a message's head, against the standard library as an oracle."""

import random
from email import message_from_bytes

import pytest

from linksift._read.formats.mail_parsing import parsed

HEAD_LINES = [
    *(b"To: ana@example.com", b"Subject:caf\xe9 ", b"X-Empty:", b"https://example.com/a"),
    *(b"\tfolded on", b" ", b"From here on", b"no header", b": no name", b"Cc: a\rBcc: b"),
    b"Content-Type: text/plain; charset=utf-8",
    b'content-type: multipart/mixed;\n boundary="b"',
    b"Content-Type: message/rfc822",
    b"Content-Transfer-Encoding: quoted-printable",
]
BODIES = [b"", b"\n", b"\nCaf=C3=A9 \xff\n\nmore", b"\n--b\nTo: bo@example.org\n\nOne\n--b--\n"]


def described(headers, message):
    parts = [
        (part.get_content_maintype(), part.get_payload(decode=True)) for part in message.walk()
    ]
    return [(name, value.split()) for name, value in headers], parts


@pytest.mark.parametrize("line_end", [b"\n", b"\r\n"])
def test_headers_and_parts_are_those_of_the_standard_parser(line_end):
    chance = random.Random(1)
    for _ in range(2000):
        lines = [b"Date: today", *chance.choices(HEAD_LINES, k=chance.randrange(5))]
        data = b"\n".join([*lines, chance.choice(BODIES)]).replace(b"\n", line_end)
        whole = message_from_bytes(data)
        assert described(*parsed(data)) == described(whole.raw_items(), whole), data
