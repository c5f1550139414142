"""Mine with mlxtend's apriori, one bounded piece at a time.

Single items and pairs are known from the sparse counts. Longer sets come from a call for each
partition. A call cannot be stopped, so one that might be long is first split in the same way.
"""

import warnings
from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple

import numpy as np
import pandas as pd

from wordbasket.analytics.arrays import Ints, Mask
from wordbasket.analytics.counts import PairCounts
from wordbasket.analytics.mining.itemsets import Walk
from wordbasket.analytics.mining.partitions import Job, Partitions, block
from wordbasket.analytics.progress import report

with warnings.catch_warnings():  # mlxtend turns on DeprecationWarning for the whole process
    from mlxtend.frequent_patterns import apriori

_MOST_CANDIDATES = 60_000  # in one call, which bounds its time
_MOST_CELLS = 40_000_000  # candidates times documents, which bounds its memory
_WORDS = 1 << 16  # of bitsets intersected at once


class Found(NamedTuple):
    """Itemsets of one length, a row each, as ascending item numbers."""

    sets: Ints
    counts: Ints


def search(parts: Partitions, pairs: PairCounts, job: Job) -> Iterator[Found]:
    """Every frequent itemset. `pairs` holds the frequent pairs, by number and sorted."""
    numbers = np.arange(len(parts.items))
    yield Found(numbers[:, None], parts.frequency)
    yield Found(np.column_stack([pairs.first, pairs.second]), pairs.both)
    if job.depth < 3:
        return
    edges = pairs.first.searchsorted(np.arange(len(numbers) + 1))
    for number in np.flatnonzero(np.diff(edges) > 1).tolist():
        share = float(edges[number] / edges[-1])
        report("Mining", share)
        beside = pairs.second[edges[number] : edges[number + 1]]
        cells = block(parts.by_document, parts.documents(number), beside)
        for found in _extend([number], beside, cells, job):
            report("Mining", share)
            yield found


def as_walk(found: list[Found]) -> Walk:
    lengths = np.repeat([each.sets.shape[1] for each in found], [len(each.sets) for each in found])
    columns = np.full((lengths.max(initial=1), len(lengths)), -1, np.int32)
    start = 0
    for sets, _ in filter(lambda each: len(each.sets), found):
        columns[: sets.shape[1], start : start + len(sets)] = sets.T
        start += len(sets)
    order = np.lexsort(columns[::-1])
    counts = np.concatenate([each.counts for each in found], dtype=np.int32)
    return Walk(lengths[order], columns[lengths[order] - 1, order], counts[order])


def _extend(prefix: list[int], items: Ints, cells: Mask, job: Job) -> Iterator[Found]:
    """The sets that add two or more `items` to `prefix`, whose documents `cells` covers."""
    together = _shared(cells)
    frequent = together >= job.least
    useful = np.flatnonzero(frequent.any(axis=0) | frequent.any(axis=1))
    if not len(useful):
        return
    room = job.depth - len(prefix)
    candidates = _most_candidates(len(useful), frequent.sum(axis=1), room)
    if candidates <= min(_MOST_CANDIDATES, _MOST_CELLS / cells.shape[1]):
        for sets, counts in _call(cells[useful], job.least, room):
            yield _prefixed(prefix, items[useful][sets], counts)
        return
    yield _prefixed(prefix, items[np.argwhere(frequent)], together[frequent])
    if room > 2:
        for place in np.flatnonzero(frequent.sum(axis=1) > 1).tolist():
            report("Mining")
            inner = cells[frequent[place]].compress(cells[place], axis=1)
            yield from _extend([*prefix, items[place]], items[frequent[place]], inner, job)


def _call(cells: Mask, least: int, room: int) -> Iterator[Found]:
    documents = cells.shape[1]
    # Half a document of slack, as mlxtend compares floats and would lose sets on the threshold.
    table = apriori(pd.DataFrame(cells.T, copy=False), (least - 0.5) / documents, max_len=room)
    sets = table["itemsets"].to_numpy()
    counts = np.rint(table["support"].to_numpy(float) * documents).astype(np.int32)
    lengths = np.fromiter(map(len, sets), int, len(sets))
    for length in range(2, lengths.max() + 1):
        chosen = lengths == length
        members = np.fromiter(chain.from_iterable(sets[chosen]), np.int32)
        yield Found(np.sort(members.reshape(-1, length)), counts[chosen])


def _shared(cells: Mask) -> Ints:
    """The documents that each row shares with each later one."""
    packed = np.zeros((len(cells), (cells.shape[1] + 63) // 64 * 8), np.uint8)
    packed[:, : (cells.shape[1] + 7) // 8] = np.packbits(cells, axis=1)
    words = np.ascontiguousarray(packed.view(np.uint64).T)
    counts = np.zeros((len(cells), len(cells)), np.int32)
    step = _WORDS // words.size + 1
    for start in range(0, len(cells), step):
        both = words[:, start : start + step, None] & words[:, None, start:]
        counts[start : start + step, start:] = np.bitwise_count(both).sum(axis=0, dtype=np.int32)
    return np.triu(counts, 1)


def _most_candidates(items: int, partners: Ints, room: int) -> float:
    """A bound on what apriori counts: every pair, and each item with any of its partners."""
    total, subsets = items * (items - 1) / 2, partners.astype(float)
    for size in range(2, room):
        subsets *= (partners - size + 1) / size
        total += subsets.sum()
    return total


def _prefixed(prefix: list[int], sets: Ints, counts: Ints) -> Found:
    start = np.broadcast_to(prefix, (len(sets), len(prefix)))
    return Found(np.hstack([start, sets], dtype=np.int32), counts)
