"""A result table that builds its cells only for the rows that are asked for."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self, TypeAlias

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from wordbasket.analytics.arrays import Ints, Mask, as_mask, offsets_of, stable_order
from wordbasket.analytics.errors import unknown


@dataclass(frozen=True, eq=False)
class Vocabulary:
    """Words or lists of words, as indices into `names`, which is in code-point order.

    One-dimensional `ids` give a word an entry. Two-dimensional ones give a list an entry,
    padded on the right with -1; with a `joiner`, each list is shown as one string.
    """

    names: pa.Array
    ids: Ints
    joiner: str | None = None

    def decode(self, entries: Ints) -> pa.Array:
        ids = self.ids[entries]
        if ids.ndim == 1:
            return self.names.take(ids)
        used = ids >= 0
        offsets = offsets_of(used.sum(axis=1))
        lists = pa.ListArray.from_arrays(offsets, self.names.take(ids[used]).cast(pa.string()))
        return lists if self.joiner is None else pc.binary_join(lists, self.joiner)

    @cached_property
    def ranks(self) -> Ints:
        """Each entry's place in alphabetical order."""
        if self.ids.ndim == 1:
            return self.ids
        ranks = np.empty(len(self.ids), np.int64)
        ranks[np.lexsort(self.ids.T[::-1])] = np.arange(len(ranks))
        return ranks

    def holding(self, wanted: Mask) -> Mask:
        """For each entry, whether it holds any of the `wanted` names."""
        found: Mask = np.append(wanted, False)[self.ids]
        return found if found.ndim == 1 else np.logical_or.reduce(list(found.T))


@dataclass(frozen=True, eq=False)
class TermColumn:
    """A column of a phrasebook's entries: `entries[row]`, or else the row's own number."""

    vocabulary: Vocabulary
    entries: Ints | None = None

    def at(self, rows: Ints) -> Ints:
        return rows if self.entries is None else self.entries[rows]


Cells: TypeAlias = NDArray[Any] | pa.Array
Column: TypeAlias = Cells | TermColumn | Callable[[Ints], Cells]


@dataclass(frozen=True, eq=False)
class LazyTable:
    """Named columns, and the rows of them that are shown, in order.

    A column is an array, a `TermColumn`, or a function from row numbers to their cells.
    Filtering and sorting touch only `rows`.
    """

    columns: Mapping[str, Column]
    rows: Ints

    @classmethod
    def of(cls, columns: Mapping[str, Cells]) -> Self:
        return cls(columns, np.arange(len(next(iter(columns.values())))))

    def __len__(self) -> int:
        return len(self.rows)

    def __getitem__(self, rows: slice | Ints | Mask) -> Self:
        return replace(self, rows=self.rows[rows])

    def with_columns(self, columns: Mapping[str, Column]) -> Self:
        return replace(self, columns={**self.columns, **columns})

    def select(self, *names: str) -> Self:
        return replace(self, columns={name: self._column(name) for name in names})

    def values(self, name: str) -> NDArray[Any]:
        cells = self._cells(name)
        return cells if isinstance(cells, np.ndarray) else cells.to_numpy(zero_copy_only=False)

    def is_numeric(self, name: str) -> bool:
        kind = _arrow(self[:1]._cells(name)).type
        return bool(pa.types.is_integer(kind) or pa.types.is_floating(kind))

    def sorted(self, name: str, *, descending: bool = False) -> Self:
        """A stable sort that puts missing values last."""
        column = self._column(name)
        if isinstance(column, TermColumn):
            keys = column.vocabulary.ranks[column.at(self.rows)]
        else:
            keys = self._cells(name)
        if not isinstance(keys, np.ndarray) or keys.dtype.kind not in "bif":
            order = "descending" if descending else "ascending"
            return self[pc.array_sort_indices(_flat(keys), order=order).to_numpy()]
        keys = keys.astype(np.int8) if keys.dtype.kind == "b" else keys
        return self[stable_order(-keys if descending else keys)]

    def containing(self, name: str, text: str) -> Mask:
        """Which rows hold `text` in this column, whatever its letter case."""
        column = self._column(name)
        if not isinstance(column, TermColumn):
            return _matches(_flat(self._cells(name)), text)
        if (column.vocabulary.joiner or "+") in text:  # it may span two words
            return _matches(_flat(self._cells(name)), text)
        return column.vocabulary.holding(_matches(column.vocabulary.names, text))[
            column.at(self.rows)
        ]

    def equalling(self, name: str, text: str) -> Mask:
        """Which rows are `text` in this column, whatever its letter case."""
        cells = pc.utf8_lower(_flat(self._cells(name)).cast(pa.large_string()).fill_null(""))
        return as_mask(pc.equal(cells, text.lower()))

    def arrow(self) -> pa.Table:
        return pa.table({name: _arrow(self._cells(name)) for name in self.columns})

    def records(self) -> list[dict[str, Any]]:
        return list(self.arrow().to_pylist())

    def frame(self) -> pd.DataFrame:
        """A pandas table. Its lists are Python's, since pandas reads Arrow's as numpy arrays."""
        table = self.arrow()
        columns = {
            name: pd.Series(cells.to_pylist(), dtype=object)
            if is_list(cells.type)
            else cells.to_pandas()
            for name, cells in zip(table.column_names, table.columns, strict=True)
        }
        return pd.DataFrame(columns, copy=False)

    def _column(self, name: str) -> Column:
        if name not in self.columns:
            raise unknown("field", name, self.columns)
        return self.columns[name]

    def _cells(self, name: str) -> Cells:
        column = self._column(name)
        if isinstance(column, TermColumn):
            return column.vocabulary.decode(column.at(self.rows))
        return column(self.rows) if callable(column) else column.take(self.rows)


def is_list(kind: pa.DataType) -> bool:
    return bool(pa.types.is_list(kind) or pa.types.is_large_list(kind))


def join_sides(lists: pa.Array) -> pa.Array:
    """Each list as one string, the way a side of a rule is written."""
    return pc.binary_join(lists.cast(pa.list_(pa.string())), " + ")


def _arrow(cells: Cells) -> pa.Array:
    return pa.array(cells, from_pandas=True) if isinstance(cells, np.ndarray) else cells


def _flat(cells: Cells) -> pa.Array:
    array = _arrow(cells)
    return join_sides(array) if is_list(array.type) else array


def _matches(cells: pa.Array, text: str) -> Mask:
    found = pc.match_substring(cells.cast(pa.large_string()), text, ignore_case=True)
    return as_mask(found.fill_null(False))
