"""A column of the table as categories, numbers or dates."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from wordbasket.analytics.arrays import Floats, Ints
from wordbasket.analytics.documents.spellings import merged
from wordbasket.analytics.errors import InputError
from wordbasket.analytics.reading.cells import encoded, is_blank, spread
from wordbasket.analytics.reading.profiles import Kind, Profile, profile, profiles
from wordbasket.analytics.reading.table import FileTable
from wordbasket.analytics.reading.values import MOSTLY, as_days, as_numbers, present

_LISTED_VALUES = 200
_COUNTED_CELLS = 2_000_000
_COUNTED_TEXTS = 50_000


@dataclass(frozen=True)
class ColumnInfo:
    """In a very large table, `distinct` and `values` are those of a part of the rows."""

    name: str
    kind: Kind
    distinct: int
    values: tuple[str, ...]  # the commonest first; none for text


@dataclass(frozen=True, eq=False)
class Column:
    """The distinct cells of a column, so that each is parsed once."""

    name: str
    kind: Kind
    values: pa.Array
    codes: Ints  # an index into values for each row of the table

    @cached_property
    def numbers(self) -> Floats | None:
        """The number that each value is, when the column is one of numbers."""
        return None if self.kind in ("text", "date") else self._if_most(as_numbers(self.values))

    @cached_property
    def days(self) -> Floats | None:
        """The day that each value is, when the column is one of dates in a known order."""
        days = as_days(self.values) if self.kind == "date" else None
        return None if days is None else self._if_most(days)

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
        raise self.refusal("numbers or dates")

    def refusal(self, wanted: str) -> InputError:
        given = self.values.filter(present(self.values))[:1000]
        odd = given.filter(np.isnan(as_numbers(given)))
        found = f'it has values such as "{odd[0].as_py()[:40]}"' if len(odd) else "it is empty"
        return InputError(f'"{self.name}" does not hold {wanted}: {found}. Choose another column.')

    def _if_most(self, parsed: Floats) -> Floats | None:
        counts = np.bincount(self.codes, minlength=len(self.values))
        found = counts[np.isfinite(parsed)].sum()
        return parsed if found and found >= MOSTLY * counts[present(self.values)].sum() else None


def column_of(table: FileTable, name: str) -> Column:
    name = table.find(name)
    values, codes = encoded(table.cells[name])
    kind = profile(name, table.cells[name]).kind
    if kind == "empty":  # in the sample, that is
        kind = profile(name, pa.chunked_array([values])).kind
    return Column(name, kind, values, codes)


def describe_columns(table: FileTable) -> tuple[ColumnInfo, ...]:
    rows = max(1000, _COUNTED_CELLS // table.cells.num_columns)
    return tuple(_describe(table, column, rows) for column in profiles(table.cells))


def _describe(table: FileTable, column: Profile, rows: int) -> ColumnInfo:
    cells = table.cells[column.name]
    is_text = column.kind == "text" or (
        table.reading.shape == "text" and column.name in table.reading.text
    )
    if is_text:
        distinct = pc.unique(spread(cells, _COUNTED_TEXTS))
        return ColumnInfo(column.name, "text", int((~is_blank(distinct)).sum()), ())
    names, codes = merged(*encoded(spread(cells, rows)))
    commonest = np.argsort(-np.bincount(codes[codes >= 0]), kind="stable")[:_LISTED_VALUES]
    values = names.take(commonest).to_pylist()
    kind = Profile(column.name, values).kind if column.kind == "empty" else column.kind
    return ColumnInfo(column.name, kind, len(names), tuple(values))
