"""What reading starts from and what it gives."""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import msgspec
import pandas as pd
import pyarrow as pa

from wordbasket.analytics.errors import unknown
from wordbasket.analytics.settings.reading import Reading


class Source(NamedTuple):
    """A file, folder or DataFrame. `name` is what the user calls it, and never a location."""

    content: Path | pd.DataFrame
    name: str


class Problem(NamedTuple):
    """A row that could not be read as it stood, and what was done with it."""

    line: int  # 0 when the problem is a whole file
    reason: str
    content: str
    file: str = ""  # which one, when there are several


@dataclass(frozen=True, eq=False)
class FileTable:
    """A file's rows. Every cell is text, and a blank one is empty, never null."""

    cells: pa.Table
    format: str
    reading: Reading  # with every guess filled in
    sheets: tuple[str, ...] = ()
    problems: tuple[Problem, ...] = ()

    def find(self, column: str) -> str:
        """The column that a user's spelling means."""
        return find(column, self.cells.column_names)


def find(name: str, choices: Sequence[str], kind: str = "column") -> str:
    if name in choices:
        return name
    for choice in choices:
        if folded(choice) == folded(name):
            return choice
    raise unknown(kind, name, choices)


def folded(text: str) -> str:
    """What is left of a name when letter case and spacing do not count."""
    return " ".join(unicodedata.normalize("NFC", text).casefold().split())


def filled(reading: Reading, **guesses: object) -> Reading:
    return msgspec.structs.replace(reading, **guesses)
