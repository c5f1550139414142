"""Write a command so that this machine's shell passes each word on unchanged."""

import platform
import re
import shlex
from collections.abc import Sequence

# After this word PowerShell reads a line as cmd does. cmd passes it on, and our parser drops it.
STOP_PARSING = "--%"

_BARE = re.compile(r"[\w.][\w./-]*|--[\w-]*")
_CHANGED_BY_POWERSHELL = re.compile(r'[$`"“”„]|\\$|^$')  # even between double quotes
_VARIABLE_START = re.compile(r"%(\w)(?=\w*%)")


def join_command(words: Sequence[str]) -> str:
    """A line for a POSIX shell or, on Windows, one line that suits both cmd and PowerShell."""
    if platform.system() != "Windows":
        return shlex.join(words)
    program, *arguments = map(_quote_for_windows, words)
    stop = [STOP_PARSING] if any(map(_needs_stop_parsing, words)) else []
    return " ".join([program, *stop, *arguments])


def _needs_stop_parsing(word: str) -> bool:
    return bool(_CHANGED_BY_POWERSHELL.search(word) or _VARIABLE_START.search(word))


def _quote_for_windows(word: str) -> str:
    if _BARE.fullmatch(word):
        return word
    escaped = re.sub(r'(\\+)(?="|$)', r"\1\1", word).replace('"', '""')
    # cmd expands %NAME% even between quotes, but not once there are quotes inside the name.
    return '"' + _VARIABLE_START.sub(r'%"\1"', escaped) + '"'
