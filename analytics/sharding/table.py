"""An Arrow table in shards, with the few operations that reading a file needs."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from operator import itemgetter
from typing import Any, Self

import numpy as np
import pyarrow as pa

from wordbasket.analytics.arrays import Ints, sample_positions
from wordbasket.analytics.sharding.column import ShardedColumn
from wordbasket.analytics.sharding.executor import Executor
from wordbasket.analytics.sharding.shards import Shards

_READING = "Reading the rows"


@dataclass(frozen=True, eq=False)
class ShardedTable:
    """Its methods are named as those of `pyarrow.Table`."""

    column_names: list[str]
    shards: Shards[pa.Table]
    _samples: dict[int, pa.Table] = field(default_factory=dict, init=False)

    @classmethod
    def of(cls, table: pa.Table) -> Self:
        return cls(table.column_names, Shards.of(table, table.num_rows))

    @classmethod
    def measured(cls, tables: Shards[pa.Table]) -> Self:
        """From tables with the same columns and any number of rows. A large one is divided."""
        executor, parts, sizes = tables.executor, [], []
        outlines = list(tables.results(_READING, lambda t: (t.column_names, len(t), t.nbytes)))
        for part, (_, rows, size) in zip(tables.parts, outlines, strict=True):
            step = _rows_a_shard(executor, rows, size // 2)
            for start in range(0, max(rows, 1), step):
                parts.append(executor.call(_slice, part, start, start + step))
                sizes.append(min(step, rows - start))
        return cls(outlines[0][0], Shards(executor, parts, sizes))

    @classmethod
    def stack(cls, tables: Sequence["ShardedTable"]) -> Self:
        """Tables with the same columns, one below another. Those held together become one shard."""
        executor, parts, sizes = tables[0].shards.executor, [], []
        every = (
            pair
            for each in tables
            for pair in zip(each.shards.parts, each.shards.sizes, strict=True)
        )
        for _, together in groupby(every, lambda pair: executor.sources(pair[0])):
            own_parts, own_sizes = zip(*together, strict=True)
            parts.append(executor.call(_concatenate, *own_parts))
            sizes.append(sum(own_sizes))
        return cls(tables[0].column_names, Shards(executor, parts, sizes))

    def held_by(self, executor: Executor) -> "ShardedTable":
        """The table in that executor's shards, if it is still in memory."""
        if executor.shard_bytes is None or not self.shards.is_in_memory:
            return self
        table = self.shards.whole
        step = _rows_a_shard(executor, len(table), table.nbytes)
        runs = np.split(np.arange(len(table)), range(step, len(table), step))
        parts = executor.keep(_READING, (_take(table, rows) for rows in runs), len(runs))
        return ShardedTable(self.column_names, Shards(executor, parts, list(map(len, runs))))

    @property
    def num_rows(self) -> int:
        return self.shards.total if self.column_names else 0

    @property
    def num_columns(self) -> int:
        return len(self.column_names)

    def __getitem__(self, name: str) -> ShardedColumn:
        return ShardedColumn(self.shards.map(itemgetter(name)))

    def map(self, change: Callable[..., pa.Table], *others: Shards[Any]) -> "ShardedTable":
        """A table of the same rows and column names."""
        return ShardedTable(self.column_names, self.shards.map(change, *others))

    def select(self, names: list[str]) -> "ShardedTable":
        return ShardedTable(names, self.shards.map(lambda table: table.select(names)))

    def rename_columns(self, names: list[str]) -> "ShardedTable":
        return ShardedTable(names, self.shards.map(lambda table: table.rename_columns(names)))

    def append_column(self, name: str, make: Callable[[pa.Table], Any]) -> "ShardedTable":
        """With a column whose cells `make` gives for any rows."""
        longer = self.shards.map(lambda table: table.append_column(name, make(table)))
        return ShardedTable([*self.column_names, name], longer)

    def slice(self, start: int, stop: int) -> "ShardedTable":
        """The rows from `start` up to `stop`."""
        shards, offsets = self.shards, self.shards.offsets
        if start <= 0 and stop >= self.num_rows:
            return self
        starts, stops = (np.clip(end - offsets[:-1], 0, shards.sizes) for end in (start, stop))
        sliced = shards.map(_slice, *(shards.alongside(each.tolist()) for each in (starts, stops)))
        return ShardedTable(self.column_names, sliced.with_sizes((stops - starts).tolist()))

    def take(self, rows: Ints) -> pa.Table:
        """The sorted `rows`, in this process."""
        return pa.concat_tables(self.shards.at_rows(_READING, _take, rows))

    def head(self, count: int) -> pa.Table:
        return self.take(np.arange(min(count, self.num_rows)))

    def sample(self, count: int) -> pa.Table:
        """About `count` rows, as `sample_positions` picks them."""
        if count not in self._samples:
            self._samples[count] = self.take(sample_positions(self.num_rows, count))
        return self._samples[count]


def _rows_a_shard(executor: Executor, rows: int, size: int) -> int:
    count = -(-size // executor.shard_bytes) if executor.shard_bytes else 1
    return max(-(-rows // max(count, 1)), 1)


def _slice(table: pa.Table, start: int, stop: int) -> pa.Table:
    return table.slice(start, stop - start)


def _concatenate(*tables: pa.Table) -> pa.Table:
    return pa.concat_tables(tables)


def _take(table: pa.Table, rows: Ints) -> pa.Table:
    """A copy of the sorted rows. Arrow's own `take` would first copy each column into one piece."""
    batches = table.to_batches()
    starts = np.cumsum([0, *map(len, batches)])
    cuts = np.searchsorted(rows, starts)
    taken = [
        batches[at].take(rows[cuts[at] : cuts[at + 1]] - starts[at])
        for at in np.flatnonzero(np.diff(cuts))
    ]
    return pa.Table.from_batches(taken, table.schema)
