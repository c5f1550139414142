"""The size and shape of a corpus."""

from typing import NamedTuple

import numpy as np
import pyarrow as pa

from wordbasket.analytics.arrays import Ints, evenly_spaced
from wordbasket.analytics.matrix.counts import TermCounts

BINS = 40
PLOTTED_DOCUMENTS = 200
PLOTTED_TERMS = 200


class Histogram(NamedTuple):
    """Bar b counts the documents with edges[b] to edges[b + 1] - 1 words."""

    edges: Ints
    counts: Ints
    longer: int  # the few documents beyond the last bar


class Dots(NamedTuple):
    """A dot at (x, y) where documents[y] holds terms[x]."""

    documents: Ints  # evenly spaced
    terms: pa.Array  # those in most documents first
    x: Ints
    y: Ints


class CorpusSummary(NamedTuple):
    documents: int
    words: int  # as written, stop words included; or the items of all baskets
    vocabulary: int
    density: float  # the share of the documents-by-terms matrix that is not zero
    empty: int  # documents left with no term
    median_length: float
    lengths: Histogram
    dots: Dots


def summarise(terms: TermCounts, lengths: Ints) -> CorpusSummary:
    """`lengths` is the number of words or items in each document."""
    documents, vocabulary, distinct = terms.n_documents, len(terms.names), terms.lengths()
    return CorpusSummary(
        documents=documents,
        words=int(lengths.sum()),
        vocabulary=vocabulary,
        density=int(distinct.sum()) / max(documents * vocabulary, 1),
        empty=int(np.count_nonzero(distinct == 0)),
        median_length=float(np.median(lengths)),
        lengths=_histogram(lengths),
        dots=_dots(terms),
    )


def _histogram(lengths: Ints) -> Histogram:
    """Bars of a whole width. The longest 0.5% are left out, so that they flatten nothing."""
    top = int(np.quantile(lengths, 0.995, method="higher"))
    width = top // BINS + 1
    bars = top // width + 1
    counts = np.bincount(np.minimum(lengths // width, bars), minlength=bars + 1)
    return Histogram(np.arange(bars + 1) * width, counts[:-1], int(counts[-1]))


def _dots(terms: TermCounts) -> Dots:
    documents = evenly_spaced(terms.n_documents, PLOTTED_DOCUMENTS)
    commonest = np.argsort(-terms.document_frequency, kind="stable")[:PLOTTED_TERMS]
    y, x = terms.take(documents, commonest).sorted_indices().nonzero()
    return Dots(documents, terms.names.take(commonest), x, y)
