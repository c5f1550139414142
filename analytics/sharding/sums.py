"""Add up what the shards have counted."""

import operator
from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import reduce
from itertools import pairwise
from typing import Any, NamedTuple, TypeVar

import numpy as np
from scipy.sparse import coo_array, csr_array

from wordbasket.analytics.arrays import Ints, order_by
from wordbasket.analytics.sharding.shards import Array, Shards

T = TypeVar("T")

_ROW_BYTES = 16  # of a shard's text, for each row of the tallies that are added up at once
_EDGES = 50  # keys that are sampled for each range of keys


def add_dense(parts: Iterable[Array]) -> Array:
    """The sum of arrays of one shape."""
    return reduce(operator.add, parts)


def add_at(size: int, parts: Iterable[tuple[Ints, Ints]]) -> Ints:
    """`size` totals along the last axis, from each part's distinct indices and counts."""
    totals = None
    for indices, counts in parts:
        if totals is None:
            totals = np.zeros((*counts.shape[:-1], size), np.int64)
        totals[..., indices] += counts
    assert totals is not None
    return totals


def add_sparse(parts: Iterable[Any]) -> csr_array[Any]:
    """The sum of sparse matrices of one shape, with sorted indices."""

    def merge(matrices: Sequence[Any]) -> csr_array[Any]:
        entries = [(each.data, *each.coords) for each in map(coo_array, matrices)]
        values, rows, columns = map(np.concatenate, zip(*entries, strict=True))
        return csr_array((values, (rows, columns)), shape=matrices[0].shape)

    total: csr_array[Any] = merged_in_turn(parts, merge, lambda each: each.nnz).tocsr()
    total.sort_indices()
    return total


def merged_in_turn(
    parts: Iterable[T], merge: Callable[[Sequence[T]], T], size: Callable[[T], int]
) -> T:
    """`merge` of all the parts. They are merged as they come, so that few are held at once."""
    waiting: list[T] = []
    for part in parts:
        waiting.append(part)
        if sum(map(size, waiting[1:])) > size(waiting[0]):
            waiting = [merge(waiting)]
    return waiting[0] if len(waiting) == 1 else merge(waiting)


class Tally(NamedTuple):
    """Counts by key. A key is a row of integers, and the keys are distinct and sorted."""

    keys: Ints
    counts: Ints  # a row for each key

    def select(self, rows: Any) -> "Tally":
        return Tally(self.keys[rows], self.counts[rows])


def key_starts(keys: Ints) -> Ints:
    """The first of each run of equal rows."""
    is_new = np.ones(len(keys), bool)
    is_new[1:] = (keys[1:] != keys[:-1]).any(axis=1)
    return np.flatnonzero(is_new)


def concatenate_tallies(tallies: Iterable[Tally]) -> Tally:
    parts = list(tallies)
    return parts[0] if len(parts) == 1 else Tally(*map(np.concatenate, zip(*parts, strict=True)))


def merge_tallies(tallies: Sequence[Tally]) -> Tally:
    every = concatenate_tallies(tallies)
    keys, counts = every.select(order_by(*every.keys.T))
    starts = key_starts(keys)
    return Tally(keys[starts], np.add.reduceat(counts, starts, dtype=np.int64))


def add_tallies(
    stage: str, tallies: Shards[Tally], finish: Callable[[Tally], T], prefix: int | None = None
) -> Iterator[T]:
    """`finish` of the summed tallies, for one range of keys after another.

    No process holds more than one range. Keys that share their first `prefix` columns are in one.
    """
    if len(tallies.parts) == 1:
        return tallies.results(stage, finish)
    tallies = tallies.kept(stage)
    step = (tallies.executor.shard_bytes or 0) // (_ROW_BYTES * _EDGES) + 1
    sampled = tallies.per_row(stage, lambda tally: tally.keys[::step, :prefix].copy())
    edges = sorted(set(map(tuple, sampled[order_by(*sampled.T)[_EDGES::_EDGES]].tolist())))

    def cut(tally: Tally, ends: tuple[Any, Any]) -> Tally:
        start, stop = (bisect_left(tally.keys, end, key=tuple) for end in ends)
        return Tally(*(column.copy() for column in tally.select(slice(start, stop))))

    ranges = list(pairwise([(), *edges, (np.inf,)]))
    return tallies.shuffled(stage, ranges, cut, lambda _ends, *parts: finish(merge_tallies(parts)))
