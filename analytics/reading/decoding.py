"""Bytes to text."""

import codecs
import io
import re
from itertools import islice

import chardetng_py
import ftfy.bad_codecs  # noqa: F401  # registers the codec "sloppy-windows-1252"
import webencodings

from wordbasket.analytics.errors import Fix, InputError

SAMPLE_LINES = 2000  # of those with more than ASCII, which alone tell encodings apart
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
    codec = encoding or detect_codec(data, non_ascii_lines(data))
    text = to_utf8(data, codec).removeprefix(codecs.BOM_UTF8)
    if len(_CONTROL.findall(head := text[:4096])) * 20 > len(head):
        raise NotTextError(
            "This is not text or a table, but an image, a recording or another binary file. "
            "Save its text as CSV, Excel or plain text, or else give its encoding."
        )
    return with_line_feeds(text), encoding or encoding_name(codec)


def with_line_feeds(text: bytes) -> bytes:
    return text.replace(b"\r\n", b"\n").replace(b"\r", b"\n") if b"\r" in text else text


def non_ascii_lines(data: bytes) -> list[bytes]:
    """The first `SAMPLE_LINES` lines that have more than ASCII."""
    lines = () if data.isascii() else io.BytesIO(data)
    return list(islice((line for line in lines if not line.isascii()), SAMPLE_LINES))


def detect_codec(head: bytes, lines: list[bytes]) -> str:
    """As a browser reads a file: by its byte-order mark, or else as chardetng says of its lines."""
    name = chardetng_py.detect(b"".join(lines[:SAMPLE_LINES]), allow_utf8=True)
    return str(webencodings.decode(head[:4], _LABELS.get(name, name))[1].codec_info.name)


def encoding_name(codec: str) -> str:
    return codec.replace("sloppy-windows-", "cp")


def to_utf8(data: bytes, codec: str) -> bytes:
    """An invalid byte becomes U+FFFD."""
    try:
        return data.decode(codec, "replace").encode(errors="replace")
    except (LookupError, ValueError):
        message = f'There is no encoding "{codec}". Try utf-8, cp1252 or utf-16.'
        raise InputError(message, _GUESS) from None
