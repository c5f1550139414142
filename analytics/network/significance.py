"""Which pairs chance and document length do not explain."""

from math import comb

import numpy as np

from wordbasket.analytics.arrays import Floats, Ints, Mask
from wordbasket.analytics.matrix.doc_term import DocTermMatrix
from wordbasket.analytics.matrix.pair_counts import PairCounts
from wordbasket.analytics.parallel import map_rows
from wordbasket.analytics.significance import ALPHA, joint_p_value


def corrected_level(matrix: DocTermMatrix, min_count: int) -> float:
    """The p-value to reach, when every two terms in `min_count` documents were candidates."""
    return ALPHA / max(comb(int(np.count_nonzero(matrix.frequency >= min_count)), 2), 1)


def is_significant(matrix: DocTermMatrix, pairs: PairCounts, level: float) -> Mask:
    """Whether each pair's p-value reaches the level."""
    first, second, both = pairs

    def p_values(rows: Ints) -> Floats:
        left, right = (matrix.band_frequency(side[rows]) for side in (first, second))
        return joint_p_value(both[rows], left, right, matrix.band_sizes)

    return map_rows("Testing pairs", p_values, np.arange(len(both))) <= level
