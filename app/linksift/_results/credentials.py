"""Take user names and passwords out of links, and out of the texts that repeat them."""

import re

from linksift._context.escapes import unescaped
from linksift._results.link_parts import split_link
from linksift._results.wrappers import is_wrapped, unwrapped

# A user with a password, in a link or in one that is percent-encoded inside another's query.
_LOGIN = re.compile(
    r"""(?<=//)[^\s/?\#:]*+:(?:[^\s/?\#&]|&(?![\w;]++=))*@
      | (?<=%2F%2F)(?>(?:(?!%2F|%3A|%253A)[^\s/?\#&:])*)(?:%3A|%253A|:)
        (?:(?!%2F|%3F|%23)[^\s/?\#&])*(?:%40|@)""",
    re.VERBOSE | re.I,
)
_BEFORE_LAST_AT = re.compile(r"\A(?!mailto:)((?:[^/@]*+/++)?+)[^/:]*+:(?!\d++[/?]).*@\]?", re.S)


def without_passwords(text: str) -> str:
    """The user name goes too, since a token may stand in either place.

    >>> without_passwords("See https://ana:pw@example.com/ and ftp://bo@example.com/")
    'See https://example.com/ and ftp://bo@example.com/'
    """
    plain = unescaped(text, "url").text if "\\" in text or "&#" in text else text
    plain = unwrapped(plain) if is_wrapped(plain) else plain
    stripped, count = _LOGIN.subn("", plain)
    return stripped if count else text


def without_credentials(url: str) -> str:
    """As `without_passwords`, and less the link's own user name too."""
    link = split_link(url)
    return without_passwords(
        url[: link.start("user")] + url[link.end("user") :] if link["user"] else url
    )


def link_without_password(value: str) -> str:
    """For one link that may be malformed: with no scheme, or with "#" or "/" in its password."""
    return without_passwords(_BEFORE_LAST_AT.sub(r"\1", value))
