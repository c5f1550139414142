"""Bytes to text."""

import codecs
import io
import re
from itertools import islice

import chardetng_py
import ftfy.bad_codecs  # noqa: F401  # registers the codec "sloppy-windows-1252"
import webencodings

from wordbasket.analytics.errors import Fix, InputError

_SAMPLE_LINES = 2000  # of those with more than ASCII, which alone tell encodings apart
_BLOCK_BYTES = 1 << 22
# UTF-8 with a stray byte is taken for windows-1252, so that must keep every byte for `repair`.
_WESTERN = webencodings.Encoding("windows-1252", codecs.lookup("sloppy-windows-1252"))
# What webencodings calls these answers of chardetng's. ISO-8859-4 is its answer to a lone ï or ì.
_LABELS = {
    "windows-1252": _WESTERN,
    "ISO-8859-4": _WESTERN,
    "cp874": "windows-874",
    "GBK": "gb18030",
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
    sample = islice((line for line in io.BytesIO(data) if not line.isascii()), _SAMPLE_LINES)
    name = chardetng_py.detect(b"".join(sample), allow_utf8=True)
    blocks = (data[start : start + _BLOCK_BYTES] for start in range(0, len(data), _BLOCK_BYTES))
    texts, used = webencodings.iter_decode(blocks, _LABELS.get(name, name))
    return b"".join(map(str.encode, texts)), used.codec_info.name.replace("sloppy-windows-", "cp")


def _as_named(data: bytes, encoding: str) -> bytes:
    try:
        return data.decode(encoding, "replace").removeprefix("\ufeff").encode(errors="replace")
    except (LookupError, ValueError):
        message = f'There is no encoding "{encoding}". Try utf-8, cp1252 or utf-16.'
        raise InputError(message, _GUESS) from None
