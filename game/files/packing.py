"""Text as capitals and digits, for a link or a code. People keep those, so this must never change.

In base 32 come two bytes of length, four of CRC-32, and the text, deflated with a dictionary.
Capitals and digits pass through chat programs untouched, and a QR code holds them more tightly
than it holds base 64.
"""

import re
import struct
import zlib
from base64 import b32decode, b32encode
from typing import NamedTuple

from collision_lab.engine import InputError

from ..text.messages import Words

LONGEST = 30_000  # characters, which every system's command line can take
MOST_BYTES = 300_000  # once it is unpacked

_HEAD = struct.Struct(">HI")
# What e-mail and word processors put inside a long word: breaks, hyphens and marks of quoting.
_GAPS = re.compile(r"[\s>=\-\u00ad\u200b\u2060]")


class Packing(NamedTuple):
    dictionary: bytes
    cut_off: Words
    damaged: Words
    too_long: Words

    def packed(self, text: str) -> str | None:
        """None if it is too long."""
        data = text.encode(errors="replace")
        if len(data) > MOST_BYTES:
            return None
        packer = zlib.compressobj(9, wbits=-15, zdict=self.dictionary)
        body = packer.compress(data) + packer.flush()
        if _characters_for(len(body)) >= LONGEST:
            return None
        return b32encode(_HEAD.pack(len(body), zlib.crc32(body)) + body).decode().rstrip("=")

    def unpacked(self, letters: str) -> str:
        """Any letters after its end are not read. Raises `InputError`."""
        if len(letters) < _characters_for(0):
            raise InputError(self.cut_off)
        length, checksum = _HEAD.unpack(_bytes_in(letters, 0))
        if _characters_for(length) >= LONGEST:
            raise InputError(self.too_long)
        if len(letters) < _characters_for(length):
            raise InputError(self.cut_off)
        body = _bytes_in(letters, length)[_HEAD.size :]
        if zlib.crc32(body) != checksum:
            raise InputError(self.damaged)
        data = self._inflated(body, MOST_BYTES + 1)
        if len(data) > MOST_BYTES:
            raise InputError(self.too_long)
        return data.decode(errors="replace")

    def start_of(self, letters: str, most: int) -> str:
        """Up to `most` bytes of a text that may be damaged, unchecked. Raises `InputError`."""
        body = b32decode(letters[: min(len(letters), LONGEST) // 8 * 8])[_HEAD.size :]
        return self._inflated(body, most).decode(errors="replace")

    def _inflated(self, body: bytes, most: int) -> bytes:
        try:
            return zlib.decompressobj(-15, self.dictionary).decompress(body, most)
        except zlib.error:
            raise InputError(self.damaged) from None


def after_its_end(letters: str) -> str:
    """Those that follow a packed text, by the length that it gives."""
    if len(letters) < _characters_for(0):
        return ""
    return letters[_characters_for(_HEAD.unpack(_bytes_in(letters, 0))[0]) :]


def without_gaps(text: str) -> str:
    return _GAPS.sub("", text).upper()


def _characters_for(length: int) -> int:
    """Those that spell the head, and a body of that many bytes."""
    return (8 * (_HEAD.size + length) + 4) // 5


def _bytes_in(letters: str, length: int) -> bytes:
    count = _characters_for(length)
    return b32decode(letters[:count] + "=" * (-count % 8))
