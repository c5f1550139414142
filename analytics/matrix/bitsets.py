"""Which of some documents hold which items, as a bit for each document."""

from typing import Protocol, TypeVar

import numpy as np
from scipy.sparse import csr_array

from wordbasket.analytics.arrays import Ints, Mask, offsets_of, ranges
from wordbasket.analytics.parallel import shards
from wordbasket.analytics.progress import report

Size = TypeVar("Size", int, Ints)

BATCH = 1024  # words that are worth a call of `bitsets`, and keep its result small


class Holdings(Protocol):
    """A 0/1 matrix of documents and items, stored both ways."""

    @property
    def by_document(self) -> csr_array[np.int32]: ...
    @property
    def by_item(self) -> csr_array[np.int32]: ...
    @property
    def frequency(self) -> Ints: ...


def words_for(sizes: Size) -> Size:
    """The 64-bit words that runs of this many documents take."""
    return (sizes + 63) // 64


def bitsets(stage: str, held: Holdings, documents: Ints, sizes: Ints, items: Ints) -> Ints:
    """Items by words. The documents come in runs of `sizes`, and each run starts a new word."""
    by_document = held.by_document
    if held.frequency[items].sum() * by_document.shape[0] < len(documents) * by_document.nnz / 2:
        # The documents are so many that it pays to take the other items out first.
        by_document, items = held.by_item[items].T.tocsr(), np.arange(len(items))
    places = (ranges(np.zeros_like(sizes), sizes) & 63).astype(np.uint64)
    starts = np.append(np.flatnonzero(places == 0), len(places))
    lengths = by_document.indptr[documents + 1] - by_document.indptr[documents]
    columns = np.full(by_document.shape[1], len(items), np.int32)  # the last takes other items
    columns[items] = np.arange(len(items))
    bits = np.empty((len(items), len(starts) - 1), np.uint64)
    for words in shards(offsets_of(lengths)[starts]):
        report(stage)
        edges = starts[words.start : words.stop + 1]
        run = slice(edges[0], edges[-1])
        rows = by_document[documents[run]]
        ones = np.repeat(1 << places[run], lengths[run])
        entries = ones, columns.take(rows.indices), rows.indptr[edges - edges[0]]
        added_up = csr_array(entries, shape=(len(edges) - 1, len(items) + 1)).toarray()
        bits[:, words] = added_up.T[:-1]
    return bits


def unpacked(bits: Ints, documents: int | None = None) -> Mask:
    return np.unpackbits(bits.view(np.uint8), -1, documents, "little").view(bool)


def packed(cells: Mask) -> Ints:
    padded = np.zeros((*cells.shape[:-1], 64 * words_for(cells.shape[-1])), bool)
    padded[..., : cells.shape[-1]] = cells
    return np.packbits(padded, -1, "little").view(np.uint64)
