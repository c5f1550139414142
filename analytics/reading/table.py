"""The types of reading: a source, the plan for it, its batches, and the table that they make."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import zip_longest
from pathlib import Path
from typing import Any, NamedTuple

import msgspec
import pandas as pd
import pyarrow as pa

from wordbasket.analytics.reading.repair import repair
from wordbasket.analytics.settings.reading import Reading
from wordbasket.analytics.sharding.executor import IN_MEMORY, Executor
from wordbasket.analytics.sharding.table import ShardedTable
from wordbasket.analytics.strings import resolve_name

DEFAULT_NAME = re.compile(r"column \d+")  # of a column that has none in the file


class Source(NamedTuple):
    """A path, URL or DataFrame. `name` is what the user calls it, and never a location."""

    content: Path | str | pd.DataFrame
    name: str
    executor: Executor = IN_MEMORY  # which holds all that is made from it


class Problem(NamedTuple):
    """A row that could not be read as it stood, and what was done with it."""

    line: int  # 0 when the problem is a whole file
    reason: str
    content: str
    file: str = ""  # which one, when there are several


class Batch(NamedTuple):
    """Consecutive rows, and the problems among them. Every cell is text, and never null."""

    cells: pa.Table
    problems: tuple[Problem, ...] = ()
    end: int = 0  # in text, the byte after the last row
    has_open_quote: bool = False  # which more text might have closed
    fields: "Fields | None" = None  # in JSON Lines, those that decided the columns


@dataclass
class Field:
    """What is known of the values under a key in JSON, which decides the columns that they give."""

    types: set[type] = field(default_factory=set)
    is_fragments: bool = False
    has_ids_as_keys: bool = False
    fields: "Fields" = field(default_factory=dict)


Fields = dict[str, Field]
# Yields the rows of some text that start from one byte on and before another.
BlockParser = Callable[..., Iterator[Batch]]


@dataclass(frozen=True, eq=False)
class ReadPlan:
    """How to read one file: `parser(content)` yields its batches, under options that are fixed."""

    parser: Callable[[Any], Iterator[Batch]]
    content: Any
    format: str
    reading: Reading  # with the guesses filled in, except the shape and the columns' roles
    sheets: tuple[str, ...] = ()
    problems: tuple[Problem, ...] = ()  # those that were met while guessing
    # Given the rows that did not fit, another plan if they show this one to be wrong.
    fallback: "Callable[[Sequence[Problem]], ReadPlan | None]" = lambda _problems: None
    # For text that can be cut between any two rows: their parser, and where the first starts.
    blocks: tuple[BlockParser, int] | None = None


@dataclass(frozen=True, eq=False)
class FileTable:
    """All of a file's rows."""

    cells: ShardedTable
    format: str
    reading: Reading  # with every guess filled in
    sheets: tuple[str, ...] = ()
    problems: tuple[Problem, ...] = ()
    aliases: Mapping[str, str] = field(default_factory=dict)  # a code such as Q2, to its column

    @property
    def accepted_names(self) -> list[str]:
        """The columns' names, and then their aliases."""
        names = self.cells.column_names
        return [*names, *(alias for alias, name in self.aliases.items() if name in names)]

    def resolve(self, column: str) -> str:
        """The column that a typed name means."""
        name = resolve_name(column, self.accepted_names)
        return name if name in self.cells.column_names else self.aliases[name]


def with_options(reading: Reading, **options: object) -> Reading:
    return msgspec.structs.replace(reading, **options)


def with_header(reading: Reading) -> Reading:
    """The options of a format that always names its columns."""
    return with_options(reading, header=True, skip_rows=0)


def distinct_names(header: Iterable[str], width: int) -> list[str]:
    """A distinct name for each of `width` columns."""
    names: dict[str, None] = {}
    mended = repair(pa.array(map(str, header), pa.string()), encoding_only=True).to_pylist()
    for index, cell in zip_longest(range(width), mended[:width], fillvalue=""):
        names[unused_name(" ".join(str(cell).split()) or f"column {int(index) + 1}", names)] = None
    return list(names)


def unused_name(name: str, taken: Iterable[str]) -> str:
    """The name, or else the first of `name (2)`, `name (3)` and so on that is not taken."""
    candidate, number = name, 1
    while candidate in taken:
        number += 1
        candidate = f"{name} ({number})"
    return candidate
