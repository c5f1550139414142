"""A column of the table as categories, numbers or dates, and typed values on its scale."""

import re
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from wordbasket.analytics.arrays import Floats, Ints, encoded, sample_rows
from wordbasket.analytics.documents.spellings import merge_spellings
from wordbasket.analytics.errors import InputError
from wordbasket.analytics.reading.guessing.profiles import (
    ColumnKind,
    ColumnProfile,
    profile_column,
    profile_columns,
)
from wordbasket.analytics.reading.table import FileTable
from wordbasket.analytics.reading.values import MOSTLY, as_days, as_numbers, is_present
from wordbasket.analytics.strings import is_blank

_LISTED_VALUES = 200
_COUNTED_CELLS = 2_000_000
_COUNTED_TEXTS = 50_000
_PERIOD = re.compile(r"\d{4}(-\d\d){0,2}")


@dataclass(frozen=True)
class ColumnInfo:
    """A column's summary. In a very large table, `distinct` and `values` come from a sample."""

    name: str
    kind: ColumnKind
    distinct: int
    values: tuple[str, ...]  # the commonest first; none for text


@dataclass(frozen=True, eq=False)
class EncodedColumn:
    """A dictionary-encoded column, so that each distinct value is parsed once."""

    name: str
    kind: ColumnKind
    values: pa.Array
    codes: Ints  # an index into values for each row of the table

    @cached_property
    def numbers(self) -> Floats | None:
        """The number that each value is, when the column is one of numbers."""
        return None if self.kind in ("text", "date") else self._if_mostly(as_numbers(self.values))

    @cached_property
    def days(self) -> Floats | None:
        """The day that each value is, when the column is one of dates in a known order."""
        days = as_days(self.values) if self.kind == "date" else None
        return None if days is None else self._if_mostly(days)

    def scale(self) -> Floats:
        """The numbers or days that values can be compared and cut by."""
        scale = self.days if self.kind == "date" else self.numbers
        if scale is not None:
            return scale
        if self.kind == "date":
            raise InputError(
                f'The dates in "{self.name}" do not show whether the day or the month comes first. '
                "Write them as 2024-01-31."
            )
        raise self.type_error("numbers or dates")

    def type_error(self, wanted: str) -> InputError:
        """The error that says that the column does not hold `wanted`, with an example."""
        given = self.values.filter(is_present(self.values))[:1000]
        odd = given.filter(np.isnan(as_numbers(given)))
        found = f'it has values such as "{odd[0].as_py()[:40]}"' if len(odd) else "it is empty"
        return InputError(f'"{self.name}" does not hold {wanted}: {found}. Choose another column.')

    def _if_mostly(self, parsed: Floats) -> Floats | None:
        counts = np.bincount(self.codes, minlength=len(self.values))
        found = counts[np.isfinite(parsed)].sum()
        return parsed if found and found >= MOSTLY * counts[is_present(self.values)].sum() else None


def encode_column(table: FileTable, name: str) -> EncodedColumn:
    name = table.resolve(name)
    values, codes = encoded(table.cells[name])
    kind = profile_column(name, table.cells[name]).kind
    if kind == "empty":  # in the sample, that is
        kind = profile_column(name, pa.chunked_array([values])).kind
    return EncodedColumn(name, kind, values, codes)


def describe_columns(table: FileTable) -> tuple[ColumnInfo, ...]:
    rows = max(1000, _COUNTED_CELLS // table.cells.num_columns)
    return tuple(_describe(table, column, rows) for column in profile_columns(table.cells))


def _describe(table: FileTable, column: ColumnProfile, rows: int) -> ColumnInfo:
    cells = table.cells[column.name]
    is_text = column.kind == "text" or (
        table.reading.shape == "text" and column.name in table.reading.text
    )
    if is_text:
        distinct = pc.unique(sample_rows(cells, _COUNTED_TEXTS))
        return ColumnInfo(column.name, "text", int((~is_blank(distinct)).sum()), ())
    names, codes = merge_spellings(*encoded(sample_rows(cells, rows)))
    commonest = np.argsort(-np.bincount(codes[codes >= 0]), kind="stable")[:_LISTED_VALUES]
    values = names.take(commonest).to_pylist()
    kind = ColumnProfile(column.name, values).kind if column.kind == "empty" else column.kind
    return ColumnInfo(column.name, kind, len(names), tuple(values))


def parse_bounds(column: EncodedColumn, text: str) -> tuple[float, float] | None:
    """The lowest and highest value that `text` means: a number, or a period's days. Else None."""
    if column.kind != "date":
        number = as_numbers(pa.array([text]))[0]
        return None if np.isnan(number) else (number, number)
    if _PERIOD.fullmatch(text):
        try:
            period = np.datetime64(text)
        except ValueError:
            return None
        starts = (period.astype(np.int64) + np.arange(2)).astype(period.dtype)  # it and the next
        first, after = starts.astype("datetime64[D]").astype(float)
        return first, after - 1
    days = as_days(pa.concat_arrays([pa.array([text]), column.values]))
    return None if days is None or np.isnan(days[0]) or ":" in text else (days[0], days[0])


def required_bounds(column: EncodedColumn, text: str) -> tuple[float, float]:
    """`parse_bounds`, or an InputError."""
    if found := parse_bounds(column, text.strip()):
        return found
    wanted = "dates, such as 2024-01-31" if column.kind == "date" else "numbers"
    raise InputError(f'"{column.name}" holds {wanted}, and "{text}" is not one.')
