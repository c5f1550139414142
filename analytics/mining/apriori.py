"""Mine with mlxtend's apriori, one bounded piece at a time.

Single items and pairs are known from the sparse counts. Longer sets come from calls on the
partitions, once the pairs within each are counted to see how large a call would be:

- a small partition goes to mlxtend whole;
- a larger one keeps those counts, and sends only the items that might go further;
- one that might take long is split in the same way again, since a call cannot be stopped.
"""

from collections.abc import Iterator

import numpy as np

from wordbasket.analytics.arrays import Ints, Mask, offsets_of, ranges
from wordbasket.analytics.matrix.bitsets import BATCH, bitsets, packed, unpacked, words_for
from wordbasket.analytics.matrix.doc_term import PairCounts
from wordbasket.analytics.mining.calls import Calls, Found, Piece
from wordbasket.analytics.mining.itemsets import Walk
from wordbasket.analytics.mining.partitions import Job, Partitions
from wordbasket.analytics.parallel import shards
from wordbasket.analytics.progress import report

_SMALL_CELLS = 5000  # candidates times documents
_MOST_CANDIDATES = 60_000  # in one call, which bounds its time
_MOST_CELLS = 40_000_000  # which bounds its memory
_WORDS = 1 << 16  # of bitsets intersected at once


def search(parts: Partitions, pairs: PairCounts, job: Job) -> Iterator[Found]:
    """Every frequent itemset. `pairs` holds the frequent pairs, by number and sorted."""
    yield Found(np.arange(len(parts.items))[:, None], parts.frequency)
    yield Found(np.column_stack([pairs.first, pairs.second]), pairs.both)
    if job.depth < 3:
        return
    calls = Calls(job)
    for number, beside, bits in _partitions(parts, pairs):
        yield from _extend([number], beside, bits, job, calls)
    yield from calls.finish()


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


def _partitions(parts: Partitions, pairs: PairCounts) -> Iterator[tuple[int, Ints, Ints]]:
    """Each item with two or more commoner partners, those, and their bits in its documents."""
    edges = pairs.first.searchsorted(np.arange(len(parts.items) + 1))
    numbers = np.flatnonzero(np.diff(edges) > 1)
    starts, partners = edges[numbers], np.diff(edges)[numbers]
    words = offsets_of(words_for(parts.frequency[numbers]))
    for batch in shards(words, BATCH):
        holders = parts.by_item[numbers[batch]]
        items = np.unique(pairs.second[ranges(starts[batch], partners[batch])])
        sizes = np.diff(holders.indptr)
        bits = bitsets("Mining", parts, holders.indices, sizes, items)
        for place in range(batch.start, batch.stop):
            report("Mining", starts[place] / edges[-1])
            beside = pairs.second[starts[place] : starts[place] + partners[place]]
            low, high = words[place : place + 2] - words[batch.start]
            yield numbers[place], beside, bits[items.searchsorted(beside), low:high]


def _extend(prefix: list[int], items: Ints, bits: Ints, job: Job, calls: Calls) -> Iterator[Found]:
    """Find the sets that add two or more `items` to `prefix`, whose documents `bits` spans."""
    report("Mining")
    together = _shared(bits)
    frequent = together >= job.least
    if not frequent.any():
        return
    linked, room, documents = frequent | frequent.T, job.depth - len(prefix), 64 * bits.shape[1]
    useful = linked.any(axis=0)
    candidates = _most_candidates(useful.sum(), frequent.sum(axis=1), room)
    is_bounded = candidates <= min(_MOST_CANDIDATES, _MOST_CELLS / documents)
    if is_bounded and (room == 2 or candidates * documents <= _SMALL_CELLS):
        yield from calls.add(Piece(prefix, items[useful], unpacked(bits[useful]), 2))
        return
    pairs = frequent.nonzero()
    sets = np.empty((len(pairs[0]), len(prefix) + 2), np.int32)
    sets[:, :-2], sets[:, -2], sets[:, -1] = prefix, items[pairs[0]], items[pairs[1]]
    yield Found(sets, together[pairs])
    if is_bounded:
        useful = _in_triangles(linked)
        yield from calls.add(Piece(prefix, items[useful], unpacked(bits[useful]), 3))
    elif room > 2:
        for place in np.flatnonzero(frequent.sum(axis=1) > 1).tolist():
            beside = frequent[place]
            inner = packed(unpacked(bits[beside]).compress(unpacked(bits[place]), axis=1))
            yield from _extend([*prefix, items[place]], items[beside], inner, job, calls)


def _in_triangles(linked: Mask) -> Mask:
    """The items with two partners that are linked too. Only these can be in a set of three."""
    weights = linked.astype(np.float32)
    return np.asarray((weights @ weights * weights).any(axis=0))


def _shared(bits: Ints) -> Ints:
    """The documents that each row shares with each later one."""
    counts = np.zeros((len(bits), len(bits)), np.int32)
    step = _WORDS // bits.size + 1
    for start in range(0, len(bits), step):
        both = bits[start : start + step, None] & bits[start:]
        counts[start : start + step, start:] = np.bitwise_count(both).sum(axis=2, dtype=np.int32)
    places = np.arange(len(bits))
    counts *= places[:, None] < places
    return counts


def _most_candidates(items: int, partners: Ints, room: int) -> float:
    """A bound on what apriori counts: every pair, and each item with any of its partners."""
    total, subsets = items * (items - 1) / 2, partners.astype(float)
    for size in range(2, room):
        subsets *= (partners - size + 1) / size
        total += subsets.sum()
    return total
