"""The test that rules and pairs must pass before they are called significant."""

import numpy as np

from wordbasket.analytics import formulas
from wordbasket.analytics.arrays import Floats, Ints

ALPHA = 0.05  # shared out among all the candidates that were searched


def joint_p_value(both: Ints, left: Ints, right: Ints, sizes: Ints) -> Floats:
    """The larger p-value of the Cochran-Mantel-Haenszel test and of Fisher's exact test.

    `left` and `right` are rows by length bands, and `sizes` the documents in each band. The first
    test allows for length, and the second guards small counts. Both look in the direction of the
    row's lift. Where the first is above `ALPHA`, the second is not needed and not computed.
    """
    from scipy.special import ndtr

    n_left, n_right, total = left.sum(axis=1), right.sum(axis=1), int(sizes.sum())
    attracts = formulas.lift(both, n_left, n_right, total) > 1
    z = formulas.mantel_haenszel(both, left, right, sizes)
    p_values = np.where((z > 0) == attracts, 2 * ndtr(-np.abs(z)), 1)
    rows = np.flatnonzero(p_values <= ALPHA)
    # Sides that avoid each other have too many documents with the left and without the right.
    hits = np.where(attracts, both, n_left - both)[rows]
    others = np.where(attracts, n_right, total - n_right)[rows]
    p_values[rows] = np.maximum(p_values[rows], formulas.fisher(hits, n_left[rows], others, total))
    return p_values
