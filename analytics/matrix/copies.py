"""Find the documents that only repeat an earlier text, such as spam or a form letter."""

import numpy as np
import pandas as pd

from wordbasket.analytics.arrays import Ints, Mask
from wordbasket.analytics.matrix.counts import TermCounts
from wordbasket.analytics.matrix.doc_term import DocTermMatrix, select_documents

MIN_WORDS = 10  # people write a shorter text, such as "Great teacher", without copying it


def is_copy(counts: TermCounts, words: Ints) -> Mask:
    """Which documents of `MIN_WORDS` or more `words` have an earlier one's length and terms.

    So copies may differ in what is not counted, such as letter case, links and @names.
    """
    weights = np.random.default_rng(0).integers(1 << 63, size=len(counts.names) + 1, dtype=np.int64)
    hashes = counts.shards.per_row(
        "Looking for copies", lambda own: own.matrix @ weights[own.terms]
    )
    hashes += words * weights[-1]
    return np.asarray(pd.Index(hashes).duplicated() & (words >= MIN_WORDS))


def without_copies(matrix: DocTermMatrix, copies: Mask) -> DocTermMatrix:
    """The matrix in which the copies of one text count once."""
    return select_documents(matrix, ~copies) if copies.any() else matrix
