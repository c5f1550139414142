"""Counts by length band, and means of a column, over the documents of many itemsets.

An item's documents are a bitset, so an itemset's are the intersection of a few of them.
Here a "word" is 64 bits of a bitset, and a "set" is an itemset.
"""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from wordbasket.analytics.arrays import (
    Floats,
    Ints,
    concatenated_ranges,
    offsets_of,
    row_numbers,
    run_starts,
    stable_order,
)
from wordbasket.analytics.formulas import ratio
from wordbasket.analytics.matrix.doc_term import DocTermMatrix
from wordbasket.analytics.matrix.shard import MatrixShard
from wordbasket.analytics.parallel import row_slices
from wordbasket.analytics.progress import report
from wordbasket.analytics.sharding.sums import add_dense

_STAGE = "Measuring rules"
_MANY_SETS, _FEW_VALUES = 1000, 32
_BATCH_WORDS = 1024  # of each item's bitset, built at a time
_BLOCK_WORDS = 1 << 15  # of intersected bitsets, held at a time


class _Groups(NamedTuple):
    """Sets in groups, each with a list of documents outside which its sets cannot occur."""

    order: Ints  # of the sets, group after group
    edges: Ints  # where each group starts in that order, and then the end
    lists: csr_array[np.int32]  # a row for each list of documents
    rows: Ints  # each group's list


class _Block(NamedTuple):
    """Some sets of one group. A row of `bits` says which of the `documents` hold that set."""

    sets: Ints
    documents: Ints
    bits: Ints
    starts: Ints  # the word at which each band's documents start, and then the end


def band_counts(matrix: DocTermMatrix, sets: Ints) -> Ints:
    """The documents of each band that hold each set. A set is a row of items, padded with -1."""
    counts = matrix.band_frequency(sets[:, 0])
    if len(longer := np.flatnonzero((sets[:, 1:2] >= 0).any(axis=1))):
        count = partial(_band_counts, sets[longer], len(matrix.band_sizes))
        counts[longer] = add_dense(matrix.shards.results(_STAGE, count))
    return counts


def itemset_means(matrix: DocTermMatrix, sets: Ints, values: Floats) -> Floats:
    """The mean of `values`, one for each document, over each set's documents that have one."""
    parts = matrix.shards.results(_STAGE, partial(_sums, sets), matrix.shards.cut(values))
    return ratio(*add_dense(parts))


def _band_counts(sets: Ints, n_bands: int, shard: MatrixShard) -> Ints:
    counts = np.zeros((len(sets), n_bands), np.int32)
    for rows, _, bits, starts in _blocks(shard, shard.columns(sets), n_bands):
        bands = (starts[1:] > starts[:-1]).nonzero()[0]
        ones = np.add.reduceat(np.bitwise_count(bits), starts[bands], axis=1, dtype=np.int32)
        counts[rows[:, None], bands] = ones
    return counts


def _sums(sets: Ints, shard: MatrixShard, values: Floats) -> Floats:
    """For each set, the sum of its documents' known values, and below that their number."""
    if len(sets) > _MANY_SETS and len(points := np.unique(values)) <= _FEW_VALUES:
        # Scores have few values, and counting the documents with each is far quicker.
        banded = replace(shard, bands=points.searchsorted(values))
        weights = np.stack([np.nan_to_num(points, posinf=0, neginf=0), np.isfinite(points)])
        return np.asarray(weights @ _band_counts(sets, len(points), banded).T)
    sums, counts = totals = np.zeros((2, len(sets)))
    for rows, documents, bits, _ in _blocks(shard, shard.columns(sets), None):
        here = values[documents]
        known = np.isfinite(here)
        holds = np.unpackbits(bits.view(np.uint8), -1, len(here), "little").view(bool)
        counts[rows] = np.count_nonzero(holds & known, axis=1)
        sums[rows] = np.einsum("sd,d->s", holds, np.where(known, here, 0))
    return totals


def _blocks(shard: MatrixShard, sets: Ints, n_bands: int | None) -> Iterator[_Block]:
    """For sets of the shard's columns. With `n_bands`, each band's documents start a word."""
    by_band = n_bands is not None
    if not len(sets) or not shard.total:
        return
    sets = sets[:, : np.count_nonzero(sets.max(axis=0) >= 0)]
    sets = np.where(sets < 0, sets[:, :1], sets)
    order, edges, lists, rows = _grouped(shard, sets, may_pool=by_band)
    width = n_bands or 1
    group_words = _words_for(np.diff(lists.indptr)[rows]) + width // 2
    for batch in row_slices(offsets_of(group_words), _BATCH_WORDS):
        report(_STAGE, batch.start / len(rows))
        holders = lists[rows[batch]]
        bands = shard.bands[holders.indices] if by_band else 0
        keys = row_numbers(holders.indptr) * width + bands
        sizes = np.bincount(keys, minlength=holders.shape[0] * width)
        documents, starts = holders.indices[stable_order(keys)], offsets_of(_words_for(sizes))
        chosen = order[edges[batch.start] : edges[batch.stop]]
        items, places = np.unique(sets.take(chosen, axis=0), return_inverse=True)
        bits = _bitsets(shard, documents, sizes, items)
        spans = pairwise(edges[batch.start : batch.stop + 1] - edges[batch.start])
        for group, (first, stop) in enumerate(spans):
            words = starts[group * width : (group + 1) * width + 1]
            inside = bits[:, words[0] : words[-1]]
            own_documents = documents[holders.indptr[group] : holders.indptr[group + 1]]
            step = _BLOCK_WORDS // max(inside.shape[1], 1) + 1
            for low in range(first, stop, step):
                part = slice(low, min(low + step, stop))
                shared = _intersected(inside, places[part])
                yield _Block(chosen[part], own_documents, shared, words - words[0])


def _grouped(shard: MatrixShard, sets: Ints, *, may_pool: bool) -> _Groups:
    """Group sets by their rarest item or, where that is quicker, as one with every document."""
    frequency = shard.frequency
    rarest = sets[np.arange(len(sets)), frequency[sets].argmin(axis=1)]
    order = stable_order(frequency[rarest] * len(frequency) + rarest)
    firsts = np.flatnonzero(run_starts(rarest[order]))
    items = rarest[order[firsts]]
    if may_pool and frequency[items].sum() > shard.total * (2 + len(sets) / 256):
        everything = csr_array(np.ones((1, shard.total), np.int32))
        return _Groups(order, np.array([0, len(sets)]), everything, np.array([0]))
    return _Groups(order, np.append(firsts, len(sets)), shard.by_column, items)


def _intersected(bits: Ints, places: Ints) -> Ints:
    report(_STAGE)
    shared: Ints = bits[places[:, 0]]
    for column in places.T[1:]:
        shared &= bits[column]
    return shared


def _words_for(sizes: Ints) -> Ints:
    """The 64-bit words that runs of this many documents take."""
    return (sizes + 63) // 64


def _bitsets(shard: MatrixShard, documents: Ints, sizes: Ints, items: Ints) -> Ints:
    """Each item's bitset over the documents, which come in runs of `sizes` that start a word."""
    by_document = shard.by_document
    if shard.frequency[items].sum() * by_document.shape[0] < len(documents) * by_document.nnz / 2:
        # The documents are so many that it pays to take the other items out first.
        by_document, items = shard.by_column[items].T.tocsr(), np.arange(len(items))
    places = (concatenated_ranges(np.zeros_like(sizes), sizes) & 63).astype(np.uint64)
    starts = np.append(np.flatnonzero(places == 0), len(places))
    lengths = by_document.indptr[documents + 1] - by_document.indptr[documents]
    columns = np.full(by_document.shape[1], len(items), np.int32)  # the last takes other items
    columns[items] = np.arange(len(items))
    bits = np.empty((len(items), len(starts) - 1), np.uint64)
    for words in row_slices(offsets_of(lengths)[starts]):
        report(_STAGE)
        edges = starts[words.start : words.stop + 1]
        run = slice(edges[0], edges[-1])
        rows = by_document[documents[run]]
        ones = np.repeat(1 << places[run], lengths[run])
        entries = ones, columns.take(rows.indices), rows.indptr[edges - edges[0]]
        added_up = csr_array(entries, shape=(len(edges) - 1, len(items) + 1)).toarray()
        bits[:, words] = added_up.T[:-1]
    return bits
