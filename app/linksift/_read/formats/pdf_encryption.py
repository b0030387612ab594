"""Open a PDF that needs no password. Many are encrypted only to forbid printing or changes.

pypdf has RC4 of its own, but takes AES from a native package, which is too large for the page.
Where there is none, a private copy of its encryption module gets pyaes. The importing program's
pypdf stays as it is.
"""

from functools import cache
from importlib.util import module_from_spec
from io import BytesIO
from types import ModuleType
from typing import Any

import pyaes
from pypdf import PdfReader, _encryption
from pypdf._crypt_providers import CryptBase, crypt_provider
from pypdf.errors import DependencyError

from linksift._read.formats.pdf_objects import entry
from linksift._read.reading import Unreadable

_BLOCK = 16


class UnlockedPdf(PdfReader):
    """It tries the empty password."""

    def __init__(self, data: bytes) -> None:
        super().__init__(BytesIO(data))

    def _handle_encryption(self, password: str | bytes | None) -> None:
        self._override_encryption = True  # the keys themselves are not encrypted
        ids = entry(self.trailer, "/ID")
        first_id = ids[0].get_object() if isinstance(ids, list) and ids else None
        try:
            encryption = _encryption_module().Encryption.read(
                self.trailer["/Encrypt"], getattr(first_id, "original_bytes", b"")
            )
        except NotImplementedError as error:  # for a certificate, or a rights server
            raise Unreadable("encrypted") from error
        if not encryption.verify(b""):
            raise Unreadable("encrypted")
        decrypt = encryption.decrypt_object

        def unless_picture(found: Any, *place: int, strict: bool) -> Any:
            """Pictures are most of a file, and are never looked at."""
            is_picture = isinstance(found, dict) and found.get("/Subtype") == "/Image"
            return found if is_picture else decrypt(found, *place, strict=strict)

        encryption.decrypt_object = unless_picture
        self._encryption, self._override_encryption = encryption, False


def _by_blocks(step: Any, data: bytes) -> bytes:
    starts = range(0, len(data) - _BLOCK + 1, _BLOCK)
    return b"".join(step(data[start : start + _BLOCK]) for start in starts)


def _cbc_encrypt(key: bytes, iv: bytes, data: bytes) -> bytes:
    return _by_blocks(pyaes.AESModeOfOperationCBC(key, iv).encrypt, data)


def _cbc_decrypt(key: bytes, iv: bytes, data: bytes) -> bytes:
    return _by_blocks(pyaes.AESModeOfOperationCBC(key, iv).decrypt, data)


def _ecb_decrypt(key: bytes, data: bytes) -> bytes:
    return _by_blocks(pyaes.AESModeOfOperationECB(key).decrypt, data)


class _Aes(CryptBase):
    def __init__(self, key: bytes) -> None:
        self._key = key

    def encrypt(self, data: bytes) -> bytes:
        raise DependencyError("writing AES needs the cryptography package")  # as pypdf says too

    def decrypt(self, data: bytes, *, strict: bool = True) -> bytes:
        """ISO 32000 7.6.3: a first block to start from, and padding at the end."""
        if len(data) < 2 * _BLOCK:
            return b""
        padded = _cbc_decrypt(self._key, data[:_BLOCK], data[_BLOCK:])
        return padded[: -padded[-1]] if 0 < padded[-1] <= _BLOCK else padded


@cache
def _encryption_module() -> ModuleType:
    if crypt_provider[0] != "local_crypt_fallback":
        return _encryption
    spec = _encryption.__spec__
    assert spec.loader  # it has been imported
    spec.loader.exec_module(copy := module_from_spec(spec))
    vars(copy).update(
        CryptAES=_Aes,
        aes_cbc_encrypt=_cbc_encrypt,
        aes_cbc_decrypt=_cbc_decrypt,
        aes_ecb_decrypt=_ecb_decrypt,
    )
    return copy
