"""Counts by length band, and means of a column, over the documents of many itemsets."""

from collections.abc import Iterator

import numpy as np

from wordbasket.analytics.arrays import Floats, Ints
from wordbasket.analytics.counts import Presence
from wordbasket.analytics.measures import ratio
from wordbasket.analytics.mining.partitions import block
from wordbasket.analytics.progress import report

_DOCUMENTS = 1 << 16  # in one piece
_WORDS = 1 << 15  # of bitsets in one piece


def band_counts(presence: Presence, sets: Ints) -> Ints:
    """Sets by bands. `sets` has a row of items for each set, padded with -1."""
    single = (sets >= 0).sum(axis=1) == 1
    counts: Ints = presence.band_frequency[sets[:, 0]] * single[:, None]
    for rows, documents, bits in _pieces(presence, sets, np.flatnonzero(~single)):
        bands, starts = np.unique(presence.bands[documents[::64]], return_index=True)
        ones = np.add.reduceat(np.bitwise_count(bits), starts, axis=1, dtype=np.int32)
        counts[rows[:, None], bands] += ones
    return counts


def means(presence: Presence, sets: Ints, values: Floats) -> Floats:
    """The mean of `values`, one for each document, over each set's documents that have one."""
    sums, counts = np.zeros((2, len(sets)))
    for rows, documents, bits in _pieces(presence, sets, np.arange(len(sets))):
        here = values[documents]
        known = np.isfinite(here)
        counts[rows] += np.bitwise_count(bits & np.packbits(known).view(np.uint64)).sum(axis=1)
        hits = np.unpackbits(bits.view(np.uint8), axis=1)
        sums[rows] += np.einsum("sd,d->s", hits, np.where(known, here, 0))
    return ratio(sums, counts)


def _pieces(presence: Presence, sets: Ints, rows: Ints) -> Iterator[tuple[Ints, Ints, Ints]]:
    """Some of the `rows`, some documents, and for each row a bit for each of those documents.

    A set meets only the documents of its rarest item. Each word of bits lies in one band.
    """
    sets = sets[rows]
    frequency = np.append(presence.frequency, presence.total + 1)
    rarest = sets[np.arange(len(sets)), frequency[sets].argmin(axis=1)]
    order = np.argsort(rarest)
    done = 0
    for group in np.split(order, np.flatnonzero(np.diff(rarest[order])) + 1) if len(rows) else ():
        members = np.where(sets[group] < 0, rarest[group[0]], sets[group])
        items, places = np.unique(members, return_inverse=True)
        holders = presence.documents(rarest[group[0]])
        for start in range(0, len(holders), _DOCUMENTS):
            documents, bitsets = _bitsets(presence, holders[start : start + _DOCUMENTS], items)
            step = _WORDS // bitsets.shape[1]
            for first in range(0, len(group), step):
                report("Measuring rules", (done + first) / len(rows))
                chosen = places[first : first + step]
                bits = bitsets[chosen[:, 0]]
                for column in chosen.T[1:]:
                    bits &= bitsets[column]
                yield rows[group[first : first + step]], documents, bits
        done += len(group)


def _bitsets(presence: Presence, documents: Ints, items: Ints) -> tuple[Ints, Ints]:
    """The documents by band, each band filled up to whole words, and each item's bits for them."""
    bands = presence.bands[documents]
    sizes = np.bincount(bands)
    filling = -sizes % 64
    order = np.argsort(bands, kind="stable")
    positions = np.arange(len(order)) + np.repeat(np.cumsum(filling) - filling, sizes)
    placed = np.zeros(len(order) + filling.sum(), documents.dtype)
    placed[positions] = documents[order]
    cells = np.zeros((len(items), len(placed)), bool)
    cells[:, positions] = block(presence.by_document, documents[order], items)
    return placed, np.packbits(cells, axis=1).view(np.uint64)
