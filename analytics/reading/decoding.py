"""Bytes to text."""

import chardet

from wordbasket.analytics.errors import Fix, InputError

_UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
_LEGACY = ("cp1252", "cp1251", "cp1256", "gb18030", "big5hkscs", "cp932", "cp949")
_CENTRAL_BYTES = 1000  # in less, chardet takes a Western ñ or ï for the Central European ń or ď
_GUESS = Fix("Guess the encoding", {"reading.encoding": None})


class NotTextError(InputError):
    """The bytes are a PDF, an image or the like."""


def decode_text(data: bytes) -> str:
    """Text in whatever encoding it was saved, with plain line feeds."""
    return as_utf8(data, None)[0].decode()


def as_utf8(data: bytes, encoding: str | None) -> tuple[bytes, str]:
    """The text as valid UTF-8 with plain line feeds, and the encoding that it had."""
    used = encoding or _detect(data)
    if encoding or used != "utf-8" or not data[-1:].isascii():  # a file may end in half a letter
        data = _decoded(data, used).removeprefix("\ufeff").encode(errors="replace")
    if b"\r" in data:
        data = data.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    return data, used


def _detect(data: bytes) -> str:
    included = _UNICODE + _LEGACY + (("cp1250",) if len(data) >= _CENTRAL_BYTES else ())
    found = chardet.detect(
        data, max_bytes=len(data) + 1, include_encodings=included, compat_names=False
    )
    if found["encoding"] is None:
        raise NotTextError(
            f"This is {_kind(found['mime_type'] or '')}, not text or a table. "
            "Save its text as CSV, Excel or plain text, and use that."
        )
    return "utf-8" if found["encoding"] == "ascii" else found["encoding"]


def _kind(mime_type: str) -> str:
    kinds = {"pdf": "a PDF", "image": "an image", "audio": "a recording", "video": "a video"}
    return next((kind for mark, kind in kinds.items() if mark in mime_type), "a binary file")


def _decoded(data: bytes, encoding: str) -> str:
    try:
        return data.decode(encoding)
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        message = f"Line {line:,} is not valid {encoding}. Choose another encoding."
    except (LookupError, ValueError):
        message = f'There is no encoding "{encoding}". Try utf-8, cp1252 or utf-16.'
    raise InputError(message, _GUESS)
