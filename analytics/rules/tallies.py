"""Counts by length band, and means of a column, over the documents of many itemsets."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from wordbasket.analytics.arrays import Floats, Ints, changes, offsets_of, owners, stable_order
from wordbasket.analytics.bitsets import BATCH, bitsets, packed, unpacked, words_for
from wordbasket.analytics.counts import Presence
from wordbasket.analytics.measures import ratio
from wordbasket.analytics.progress import report
from wordbasket.analytics.rules.ruleset import MEASURING
from wordbasket.analytics.shards import shards

_WORDS = 1 << 15  # of bitsets in one piece


class _Piece(NamedTuple):
    """Sets with the same rarest item, and for each a bit for each of that item's documents."""

    rows: Ints
    rarest: int
    bits: Ints
    starts: Ints  # the word at which each band's documents start, and then the end


def band_counts(presence: Presence, sets: Ints) -> Ints:
    """Sets by bands. `sets` has a row of items for each set, padded with -1."""
    counts: Ints = presence.band_frequency.take(sets[:, 0], axis=0)
    longer = np.flatnonzero((sets[:, 1:2] >= 0).any(axis=1))
    counts[longer] = 0
    for rows, rarest, bits, starts in _pieces(presence, sets[longer], by_band=True):
        bands = presence.band_frequency[rarest].nonzero()[0]
        ones = np.add.reduceat(np.bitwise_count(bits), starts[bands], axis=1, dtype=np.int32)
        counts[longer[rows, None], bands] = ones
    return counts


def means(presence: Presence, sets: Ints, values: Floats) -> Floats:
    """The mean of `values`, one for each document, over each set's documents that have one."""
    sums, counts = np.zeros((2, len(sets)))
    for rows, rarest, bits, _ in _pieces(presence, sets, by_band=False):
        here = values[presence.documents(rarest)]
        known = np.isfinite(here)
        counts[rows] = np.bitwise_count(bits & packed(known)).sum(axis=1)
        sums[rows] = np.einsum("sd,d->s", unpacked(bits, len(here)), np.where(known, here, 0))
    return ratio(sums, counts)


def _pieces(presence: Presence, sets: Ints, *, by_band: bool) -> Iterator[_Piece]:
    """A set meets only the documents of its rarest item. Many such items share a batch."""
    if not len(sets):
        return
    order, rarest, members = _by_rarest(presence, sets)
    edges = np.append(np.flatnonzero(changes(rarest)), len(sets))
    rarest = rarest[edges[:-1]]
    sizes = presence.band_frequency[rarest] if by_band else presence.frequency[rarest, None]
    for batch in shards(offsets_of(words_for(sizes).sum(axis=1)), BATCH):
        report(MEASURING, batch.start / len(rarest))
        holders = presence.by_item[rarest[batch]]
        documents = holders.indices
        if by_band:
            keys = owners(holders.indptr) * sizes.shape[1] + presence.bands[documents]
            documents = documents[stable_order(keys)]
        first = edges[batch.start]
        items, places = np.unique(members[first : edges[batch.stop]], return_inverse=True)
        bits = bitsets(MEASURING, presence, documents, sizes[batch].ravel(), items)
        starts = offsets_of(words_for(sizes[batch]).ravel())
        for number, group in enumerate(range(batch.start, batch.stop)):
            words = starts[number * sizes.shape[1] :][: sizes.shape[1] + 1]
            inside = bits[:, words[0] : words[-1]]
            step = _WORDS // (inside.shape[1] + 1) + 1
            for low in range(edges[group], edges[group + 1], step):
                high = min(low + step, edges[group + 1])
                shared = _intersected(inside, places[low - first : high - first])
                yield _Piece(order[low:high], rarest[group], shared, words - words[0])


def _by_rarest(presence: Presence, sets: Ints) -> tuple[Ints, Ints, Ints]:
    """The sets' order by rarest item, that item, and their members, padded with it."""
    sets = sets[:, : np.count_nonzero(sets.max(axis=0) >= 0)]
    place = np.append(presence.frequency, presence.total + 1)[sets].argmin(axis=1)
    rarest = sets[np.arange(len(sets)), place]
    order = stable_order(presence.frequency[rarest] * len(presence.frequency) + rarest)
    members = np.where(sets < 0, rarest[:, None], sets)
    return order, rarest[order], members.take(order, axis=0)


def _intersected(bits: Ints, places: Ints) -> Ints:
    report(MEASURING)
    shared: Ints = bits[places[:, 0]]
    for column in places.T[1:]:
        shared &= bits[column]
    return shared
