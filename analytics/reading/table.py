"""What reading starts from and what it gives."""

from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import pandas as pd
import pyarrow as pa

from wordbasket.analytics.settings.reading import Reading


class Source(NamedTuple):
    """A file, folder or DataFrame. `name` is what the user calls it, and never a location."""

    content: Path | pd.DataFrame
    name: str


class Problem(NamedTuple):
    """A row that could not be read as it stood, and what was done with it."""

    line: int
    reason: str
    content: str


@dataclass(frozen=True, eq=False)
class Table:
    """A file's rows. Every cell is text, and a blank one is empty, never null."""

    cells: pa.Table
    format: str
    reading: Reading  # with every guess filled in
    sheets: tuple[str, ...] = ()
    problems: tuple[Problem, ...] = ()
