"""A result table that builds its cells only for the rows that are asked for."""

import gc
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self, TypeAlias

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from wordbasket.analytics.arrays import Ints, Mask, as_mask, lists_of, stable_order
from wordbasket.analytics.conditions import matches_wildcards, starts_with
from wordbasket.analytics.errors import unknown
from wordbasket.analytics.strings import contains_text

_BLOCK = 1 << 20  # rows whose cells are computed at once, which bounds a formula's working arrays


@dataclass(frozen=True, eq=False)
class Vocabulary:
    """Entries that are words or lists of words, as indices into the sorted `names`.

    With one-dimensional `ids` an entry is a word. With two-dimensional ones it is a list, padded
    on the right with -1; with a `joiner`, each list is shown as one string.
    """

    names: pa.Array
    ids: Ints
    joiner: str | None = None

    @property
    def has_lists(self) -> bool:
        return self.ids.ndim == 2 and self.joiner is None

    def decode(self, entries: Ints) -> pa.Array:
        ids = self.ids[entries]
        if ids.ndim == 1:
            return self.names.take(ids)
        used = ids >= 0
        lists = lists_of(self.names.take(ids[used]).cast(pa.string()), used.sum(axis=1))
        return lists if self.joiner is None else pc.binary_join(lists, self.joiner)

    def python_lists(self, entries: Ints) -> NDArray[np.object_]:
        """What `decode` gives for lists, as Python's own. Each name is one string for them all."""
        ids = self.ids.take(entries, axis=0)
        is_used = np.zeros(len(self.names) + 1, bool)  # the last is for the padding
        is_used[ids] = True
        used = np.flatnonzero(is_used[:-1])
        names = np.empty(len(self.names), object)
        names[used] = self.names.take(used).to_numpy(zero_copy_only=False)
        lengths, lists = np.count_nonzero(ids >= 0, axis=1), np.empty(len(ids), object)
        with _collector_paused():
            for length in np.flatnonzero(np.bincount(lengths)).tolist():
                rows = np.flatnonzero(lengths == length)
                cells = names.take(ids.take(rows, axis=0)[:, :length]).tolist()
                lists[rows] = np.fromiter(cells, object, len(rows))
        return lists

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
    """A column of words or lists: row r shows the vocabulary's entry `entries[r]`, or else r."""

    vocabulary: Vocabulary
    entries: Ints | None = None

    def at(self, rows: Ints) -> Ints:
        """The vocabulary entry of each row."""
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
        """A table of all the rows of these arrays."""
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

    def contains(self, name: str, text: str) -> Mask:
        """Which rows hold `text` in this column, whatever its letter case."""
        column = self._column(name)
        if isinstance(column, TermColumn) and (column.vocabulary.joiner or "+") not in text:
            words = contains_text(column.vocabulary.names, text)  # it cannot span two words
            return column.vocabulary.holding(words)[column.at(self.rows)]
        return contains_text(self._text(name), text)

    def starts_with(self, name: str, text: str) -> Mask:
        """Which rows start with `text` in this column, whatever its letter case."""
        return starts_with(self._text(name), text)

    def equals(self, name: str, text: str) -> Mask:
        """Which rows are `text` in this column, in any case. If none is, `*` is a wildcard."""
        cells = self._text(name).fill_null("")
        same = as_mask(pc.equal(pc.utf8_lower(cells), text.lower()))
        return matches_wildcards(cells, text) if "*" in text and not same.any() else same

    def arrow(self) -> pa.Table:
        return pa.table({name: _arrow(self._cells(name)) for name in self.columns})

    def records(self) -> list[dict[str, Any]]:
        return list(self.arrow().to_pylist())

    def frame(self) -> pd.DataFrame:
        """A pandas table. Its lists are Python's, since pandas reads Arrow's as numpy arrays."""
        return pd.DataFrame({name: self._series(name) for name in self.columns}, copy=False)

    def _series(self, name: str) -> Any:
        column = self._column(name)
        if isinstance(column, TermColumn) and column.vocabulary.has_lists:
            lists = column.vocabulary.python_lists(column.at(self.rows))
            return pd.Series(lists, dtype=object, copy=False)
        cells = _arrow(self._cells(name))
        return (
            pd.Series(cells.to_pylist(), dtype=object) if is_list(cells.type) else cells.to_pandas()
        )

    def _column(self, name: str) -> Column:
        if name not in self.columns:
            raise unknown("field", name, self.columns)
        return self.columns[name]

    def _text(self, name: str) -> pa.Array:
        return _flat(self._cells(name)).cast(pa.large_string())

    def _cells(self, name: str) -> Cells:
        column = self._column(name)
        if isinstance(column, TermColumn):
            return column.vocabulary.decode(column.at(self.rows))
        return _computed(column, self.rows) if callable(column) else column.take(self.rows)


def is_list(kind: pa.DataType) -> bool:
    return bool(pa.types.is_list(kind) or pa.types.is_large_list(kind))


def join_sides(lists: pa.Array) -> pa.Array:
    """Each list as one string, the way a side of a rule is written."""
    return pc.binary_join(lists.cast(pa.list_(pa.string())), " + ")


@contextmanager
def _collector_paused() -> Iterator[None]:
    """Looking for cycles among a million new lists takes longer than making them."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


def _computed(column: Callable[[Ints], Cells], rows: Ints) -> Cells:
    first = column(rows[:_BLOCK])
    if len(rows) <= _BLOCK:
        return first
    if not isinstance(first, np.ndarray):
        return column(rows)
    others = (column(rows[start : start + _BLOCK]) for start in range(_BLOCK, len(rows), _BLOCK))
    return np.concatenate([first, *others])


def _arrow(cells: Cells) -> pa.Array:
    return pa.array(cells, from_pandas=True) if isinstance(cells, np.ndarray) else cells


def _flat(cells: Cells) -> pa.Array:
    array = _arrow(cells)
    return join_sides(array) if is_list(array.type) else array
