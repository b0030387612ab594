"""The library's redacted copy, and the way back."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from linksift._document import Document
from linksift._library import as_document
from linksift._sheets.redaction import DEFAULT_KINDS, Redactor, restore

__all__ = ["Redacted", "redact", "restore"]


@dataclass(frozen=True, slots=True)
class Redacted:
    """A text that is fit to share, and the key that is not."""

    text: str
    key: Mapping[str, str] = field(repr=False)  # a log of the result must not show it


def redact(
    text: str | Document,
    kinds: Iterable[str] = DEFAULT_KINDS,
    *,
    words: Iterable[str] = (),
    keep: Iterable[str] = (),
    region: str | None = None,
) -> Redacted:
    """Replace emails, phones, IP addresses and secrets. Names and street addresses are not found.

    >>> redact("Ask ana@example.com, or ANA@example.com.").text
    'Ask [EMAIL-1], or [EMAIL-1].'
    """
    document, kinds, kept = as_document(text), _listed(kinds), _listed(keep)
    redactor = Redactor(kinds, words=_listed(words), keep=dict.fromkeys(kinds, kept), region=region)
    for _ in redactor.learn([document]):
        pass
    return Redacted("".join(redactor.redact([document])), redactor.key)


def _listed(texts: Iterable[str]) -> list[str]:
    return [texts] if isinstance(texts, str) else [*texts]
