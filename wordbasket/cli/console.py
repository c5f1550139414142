"""Print help and messages on a console whose encoding lacks some of their characters."""

import codecs
import io
import sys

_ERROR_HANDLER = "wordbasket-ascii"
_IN_ASCII = str.maketrans({"⇒": "=>", "…": "...", "’": "'", "²": "^2"})


def tolerate_any_character() -> None:
    """Make standard output and error write what they cannot encode in ASCII, or as an escape."""
    codecs.register_error(_ERROR_HANDLER, _in_ascii)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors=_ERROR_HANDLER)


def _in_ascii(error: UnicodeError) -> tuple[str, int]:
    if not isinstance(error, UnicodeEncodeError):
        raise error
    text = error.object[error.start : error.end].translate(_IN_ASCII)
    return text.encode("ascii", "backslashreplace").decode(), error.end
