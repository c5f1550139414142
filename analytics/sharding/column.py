"""A column of Arrow cells, in shards."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from hashlib import blake2b
from typing import Self

import numpy as np
import pyarrow as pa

from wordbasket.analytics.arrays import (
    Ints,
    Mask,
    dictionary_encode,
    is_first_code,
    sample_positions,
    take_sorted_rows,
)
from wordbasket.analytics.errors import InputError
from wordbasket.analytics.sharding.shards import Shards, concatenated

_READING = "Reading the rows"
_MAX_DISTINCT_BYTES = 2_000_000_000
_DIGEST_BYTES = 16


@dataclass(frozen=True, eq=False)
class ShardedColumn:
    shards: Shards[pa.ChunkedArray]

    @classmethod
    def of(cls, cells: pa.ChunkedArray) -> Self:
        return cls(Shards.of(cells, len(cells)))

    def __len__(self) -> int:
        return self.shards.total

    def map(self, change: Callable[[pa.ChunkedArray], pa.ChunkedArray]) -> "ShardedColumn":
        """A column of as many cells, each made from its own row."""
        return ShardedColumn(self.shards.map(change))

    def take(self, rows: Ints) -> pa.Array:
        """The cells at `rows`, in any order."""
        order = np.argsort(rows, kind="stable")
        taken = pa.concat_arrays(list(self.shards.at_rows(_READING, _take, rows[order])))
        return taken if np.all(rows[1:] >= rows[:-1]) else taken.take(np.argsort(order))

    def sample(self, count: int) -> pa.ChunkedArray:
        """About `count` cells, as `sample_positions` picks them."""
        return pa.chunked_array([self.take(sample_positions(len(self), count))])

    def gather(self) -> pa.ChunkedArray:
        """Every cell, in this process."""
        parts = list(self.shards.results(_READING, pa.chunked_array))
        return pa.chunked_array([chunk for part in parts for chunk in part.chunks], parts[0].type)

    def select(self, rows: Ints) -> "ShardedColumn":
        """The column of just these sorted rows."""
        local = self.shards.local(rows)
        selected = self.shards.map(take_sorted_rows, local).with_sizes(map(len, local.parts))
        return ShardedColumn(selected.kept(_READING))

    def where(self, test: Callable[[pa.ChunkedArray], Mask]) -> Mask:
        """Which cells pass a test."""
        return self.shards.per_row(_READING, test)

    def encode(self) -> tuple[pa.Array, Ints]:
        """The distinct cells in order of first appearance, and each cell's index among them."""
        return unify_encoded(self.shards.results(_READING, dictionary_encode))

    def is_first_copy(self) -> Mask:
        """Which cells equal no earlier one. Between shards, 128-bit digests are compared."""
        stage = "Looking for duplicates"
        if len(self.shards.parts) == 1:
            return self.shards.per_row(
                stage, lambda cells: is_first_code(dictionary_encode(cells)[1])
            )
        digests = self.shards.per_row(stage, _digests)
        is_first = np.zeros(len(digests), bool)
        is_first[np.unique(digests, return_index=True)[1]] = True
        return is_first


def unify_encoded(parts: Iterator[tuple[pa.Array, Ints]]) -> tuple[pa.Array, Ints]:
    """Dictionary-encoded parts as one: the distinct values as they appear, and the codes."""
    values, codes = next(parts)
    done, waiting = [codes], list[tuple[pa.Array, Ints]]()

    def unified() -> pa.Array:
        """Merge the waiting dictionaries into `values`, and renumber their codes."""
        dictionaries = [values, *(own for own, _ in waiting)]
        if sum(each.nbytes for each in dictionaries) > _MAX_DISTINCT_BYTES:
            raise InputError(
                "This column has too many different values to group, count or compare by. "
                "Choose another. To filter by what a text contains, use ~."
            )
        distinct, numbers = dictionary_encode(pa.chunked_array(dictionaries))
        own_numbers = np.split(numbers, np.cumsum(list(map(len, dictionaries))))[1:-1]
        done.extend(new[old] for new, (_, old) in zip(own_numbers, waiting, strict=True))
        waiting.clear()
        return distinct

    for part in parts:
        waiting.append(part)
        if sum(len(own) for own, _ in waiting) >= len(values):
            values = unified()
    return unified() if waiting else values, concatenated(done)


def _take(cells: pa.ChunkedArray, rows: Ints) -> pa.Array:
    return take_sorted_rows(cells, rows).combine_chunks()


def _digests(cells: pa.ChunkedArray) -> Ints:
    texts = cells.cast(pa.large_binary()).to_pylist()
    digests = b"".join(blake2b(text, digest_size=_DIGEST_BYTES).digest() for text in texts)
    return np.frombuffer(digests, f"S{_DIGEST_BYTES}")
