"""Bytes to text."""

import codecs
import io
import re
from itertools import islice

import chardetng_py
import ftfy.bad_codecs  # noqa: F401  # registers the codec "sloppy-windows-1252"
import webencodings

from wordbasket.analytics.errors import Fix, InputError

_EVIDENCE_LINES = 2000  # of those with more than ASCII, which alone tell encodings apart
_STRAY_SHARE = 0.1  # of the bytes beyond ASCII; in other encodings, most are invalid as UTF-8
_BLOCK_BYTES = 1 << 22
# Python's codec for an answer of chardetng's, where the names differ. A mixture with UTF-8 is
# taken for windows-1252, so that must keep every byte for `repair`. ISO-8859-4, which no
# spreadsheet writes, is its answer to a lone ï or ì.
_CODECS = {
    "windows-1252": "sloppy-windows-1252",
    "ISO-8859-4": "sloppy-windows-1252",
    "GBK": "gb18030",
    "Big5": "big5hkscs",
    "Shift_JIS": "cp932",
    "EUC-KR": "cp949",
}
_CONTROL = re.compile(rb"[\0-\x08\x0e-\x1a]")
_GUESS = Fix("Guess the encoding", {"reading.encoding": None})


class NotTextError(InputError):
    """The bytes are an image, a program or the like."""


def decode_text(data: bytes) -> str:
    """Text in whatever encoding it was saved, with plain line feeds."""
    return as_utf8(data, None)[0].decode()


def as_utf8(data: bytes, encoding: str | None) -> tuple[bytes, str]:
    """The text as UTF-8 with plain line feeds, and its encoding. An invalid byte becomes U+FFFD."""
    if encoding:
        text = _as_named(data, encoding)
    else:
        text, encoding = _as_detected(data)
    if len(_CONTROL.findall(head := text[:4096])) * 20 > len(head):
        raise NotTextError(
            "This is not text or a table, but an image, a recording or another binary file. "
            "Save its text as CSV, Excel or plain text, or else give its encoding."
        )
    return text.replace(b"\r\n", b"\n").replace(b"\r", b"\n") if b"\r" in text else text, encoding


def _as_detected(data: bytes) -> tuple[bytes, str]:
    """As a browser reads it: by its byte-order mark, or else as chardetng says."""
    telling = (line for line in io.BytesIO(data) if not line.isascii())
    evidence = b"".join(islice(telling, _EVIDENCE_LINES))
    name = chardetng_py.detect(_without_stray_bytes(evidence), allow_utf8=True)
    detected = webencodings.Encoding(name, codecs.lookup(_CODECS.get(name, name)))
    blocks = (data[start : start + _BLOCK_BYTES] for start in range(0, len(data), _BLOCK_BYTES))
    texts, used = webencodings.iter_decode(blocks, detected)
    return b"".join(map(str.encode, texts)), used.codec_info.name.replace("sloppy-windows-", "cp")


def _without_stray_bytes(evidence: bytes) -> bytes:
    """Less its invalid bytes, if it is nearly all UTF-8. One makes chardetng rule UTF-8 out."""
    valid = evidence.decode(errors="ignore").encode()
    beyond_ascii = len(evidence) - len(evidence.decode("ascii", "ignore"))
    return valid if len(evidence) - len(valid) <= _STRAY_SHARE * beyond_ascii else evidence


def _as_named(data: bytes, encoding: str) -> bytes:
    try:
        return data.decode(encoding, "replace").removeprefix("\ufeff").encode(errors="replace")
    except (LookupError, ValueError):
        message = f'There is no encoding "{encoding}". Try utf-8, cp1252 or utf-16.'
        raise InputError(message, _GUESS) from None
