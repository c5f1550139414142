"""Write a command so that this machine's shell passes each word on unchanged."""

import os
import platform
import re
import shlex
from collections.abc import Sequence

_BARE = re.compile(r"[\w.][\w./-]*|--[\w-]*")
_SHELLS_DIFFER = re.compile(r'[$`"“”„]|%\w+%|\\$')  # on what this means between double quotes


def join_command(words: Sequence[str]) -> str:
    """A line for a POSIX shell or, on Windows, for both cmd and PowerShell.

    A word that no quoting gives to both is quoted for the one that started this process.
    """
    if platform.system() != "Windows":
        return shlex.join(words)
    return " ".join(map(_quote_for_windows, words))


def _quote_for_windows(word: str) -> str:
    if _BARE.fullmatch(word):
        return word
    if not _SHELLS_DIFFER.search(word):
        return f'"{word}"'
    is_cmd = "PROMPT" in os.environ  # which cmd sets, and PowerShell does not
    return _quote_for_cmd(word) if is_cmd else _quote_for_powershell(word)


def _quote_for_cmd(word: str) -> str:
    escaped = re.sub(r'(\\+)(?="|$)', r"\1\1", word).replace('"', '""')
    # %NAME% is expanded even between quotes, but not once there are quotes inside the name.
    return '"' + re.sub(r"%(\w)(?=\w*%)", r'%"\1"', escaped) + '"'


def _quote_for_powershell(word: str) -> str:
    return "'" + re.sub("['‘’‚‛]", r"\g<0>\g<0>", word) + "'"
