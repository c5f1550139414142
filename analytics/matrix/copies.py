"""Find the documents that only repeat an earlier text, such as spam or a form letter."""

import numpy as np
import pandas as pd

from wordbasket.analytics.arrays import Ints, Mask
from wordbasket.analytics.matrix.counts import Counts

MIN_WORDS = 10  # people write a shorter text, such as "Great teacher", without copying it


def is_copy(counts: Counts, words: Ints) -> Mask:
    """Which documents of `MIN_WORDS` or more `words` have an earlier one's length and terms.

    So copies may differ in what is not counted, such as letter case, links and @names.
    """
    weights = np.random.default_rng(0).integers(1 << 63, size=len(counts.names) + 1, dtype=np.int64)
    hashes = counts.matrix @ weights[:-1] + words * weights[-1]
    return np.asarray(pd.Index(hashes).duplicated() & (words >= MIN_WORDS))
