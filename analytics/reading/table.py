"""What reading starts from and what it gives."""

from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import msgspec
import pandas as pd
import pyarrow as pa

from wordbasket.analytics.settings.reading import Reading
from wordbasket.analytics.strings import resolve_name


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
        return resolve_name(column, self.cells.column_names)


def filled(reading: Reading, **guesses: object) -> Reading:
    return msgspec.structs.replace(reading, **guesses)


TextRow = list[str]
