"""Formulas for the measures of association, computed from integer counts for many rows at once.

Most take the margins of a 2x2 table: of `total` documents, `left` hold one side, `right`
hold the other and `both` hold the two. Each may be an array or a number. A measure that is
undefined is NaN.
"""

from functools import cache

import numpy as np
from numpy.typing import ArrayLike

from wordbasket.analytics.arrays import Floats, Ints

Z_95 = 1.959963984540054
_NEGLIGIBLE = 1e-13  # a term this much smaller than its sum ends Fisher's series
_LOOKUP_SIZE = 1 << 17  # counts below this have their log factorial in a table


def ratio(numerator: ArrayLike, denominator: ArrayLike) -> Floats:
    """Division in which 0/0 is NaN and anything else over 0 is infinite."""
    with np.errstate(divide="ignore", invalid="ignore"):
        return np.asarray(np.true_divide(numerator, denominator, dtype=float))


def lift(both: ArrayLike, left: ArrayLike, right: ArrayLike, total: ArrayLike) -> Floats:
    both, left, right, total = _floats(both, left, right, total)
    return ratio(both * total, left * right)


def leverage(both: ArrayLike, left: ArrayLike, right: ArrayLike, total: ArrayLike) -> Floats:
    both, left, right, total = _floats(both, left, right, total)
    return ratio(both * total - left * right, total * total)


def conviction(both: ArrayLike, left: ArrayLike, right: ArrayLike, total: ArrayLike) -> Floats:
    """Infinite at confidence 1."""
    both, left, right, total = _floats(both, left, right, total)
    certain = (both == left) & (left > 0)
    return np.where(certain, np.inf, ratio((total - right) * left, (left - both) * total))


def phi(both: ArrayLike, left: ArrayLike, right: ArrayLike, total: ArrayLike) -> Floats:
    both, left, right, total = _floats(both, left, right, total)
    spread = (left * (total - left)) * (right * (total - right))
    return ratio(both * total - left * right, np.sqrt(spread))


def jaccard(both: ArrayLike, left: ArrayLike, right: ArrayLike) -> Floats:
    both, left, right = _floats(both, left, right)
    return ratio(both, left + right - both)


def g2(both: ArrayLike, left: ArrayLike, right: ArrayLike, total: ArrayLike) -> Floats:
    """The log-likelihood ratio of the whole table, negative when `both` is below chance.

    Swapping the sides gives the very same float, so mirror rules tie.
    """
    both, left, right, total = _floats(both, left, right, total)
    excess = both * total - left * right

    def part(cell: Floats, row: Floats, column: Floats, over: Floats) -> Floats:
        with np.errstate(divide="ignore", invalid="ignore"):
            return np.where(cell > 0, cell * np.log1p(over / (row * column)), 0)

    agree = part(both, left, right, excess)
    agree += part(total - left - right + both, total - left, total - right, excess)
    differ = part(left - both, left, total - right, -excess)
    differ += part(right - both, total - left, right, -excess)
    return np.asarray(2 * np.sign(excess) * np.maximum(agree + differ, 0))


def wilson(hits: ArrayLike, trials: ArrayLike) -> tuple[Floats, Floats]:
    """The ends of the 95% Wilson interval for the share `hits / trials`."""
    hits, trials = _floats(hits, trials)
    centre = hits + Z_95**2 / 2
    half_width = Z_95 * np.sqrt(ratio(hits * (trials - hits), trials) + Z_95**2 / 4)
    low, high = ((centre + sign * half_width) / (trials + Z_95**2) for sign in (-1, 1))
    return np.clip(low, 0, ratio(hits, trials)), np.clip(high, ratio(hits, trials), 1)


def adjusted_lift(both: ArrayLike, left: Ints, right: Ints, sizes: Ints) -> Floats:
    """`left` and `right` are rows by length bands, and `sizes` the documents in each band."""
    return ratio(both, _expected(left, right, sizes))


def adjusted_g2(both: ArrayLike, adjusted_lift: ArrayLike) -> Floats:
    """The Poisson log-likelihood ratio of `both` against what the length bands predict."""
    both, lifts = _floats(both, adjusted_lift)
    return np.asarray(2 * both * (np.log(lifts) - 1 + 1 / lifts))


def mantel_haenszel(both: ArrayLike, left: Ints, right: Ints, sizes: Ints) -> Floats:
    """The Cochran-Mantel-Haenszel test over the bands as a signed z, continuity-corrected."""
    n = sizes.astype(float)
    weights = np.where(n > 1, ratio(1, n * n * (n - 1)), 0)
    variance = np.einsum("...b,...b,b->...", left * (n - left), right * (n - right), weights)
    excess = np.asarray(both) - _expected(left, right, sizes)
    corrected = np.sign(excess) * np.maximum(np.abs(excess) - 0.5, 0)
    return np.where(variance > 0, ratio(corrected, np.sqrt(variance)), 0)


def fisher(both: ArrayLike, left: ArrayLike, right: ArrayLike, total: ArrayLike) -> Floats:
    """Fisher's exact test, one-sided: the chance of `both` or more."""
    both, left, right, total = np.broadcast_arrays(*_floats(both, left, right, total))
    # Below the mean, the other tail is the short series. It is an upper tail of "not right".
    below = both * total <= left * right
    table = np.stack(
        [np.where(below, left - both + 1, both), left, np.where(below, total - right, right), total]
    ).reshape(4, -1)
    tail = _upper_tail(*table).reshape(both.shape)
    return np.where(below, 1 - tail, tail)


def _upper_tail(both: Floats, left: Floats, right: Floats, total: Floats) -> Floats:
    """The hypergeometric tail above the mean, as its first term times a falling series."""
    cells = np.stack([both, total - left - right + both, left - both, right - both])
    margins = np.stack([left, total - left, right, total - right])
    ways = _log_factorial(margins).sum(0) - _log_factorial(total) - _log_factorial(cells).sum(0)
    first = np.exp(ways)
    sums = np.ones(len(both))
    rows = np.flatnonzero(first > 0)
    term, cells = np.ones(len(rows)), cells.take(rows, axis=1)
    while len(rows):
        added = np.zeros(len(rows))
        for _ in range(8):
            cells[:2] += 1
            term *= cells[2] * cells[3] / (cells[0] * cells[1])
            cells[2:] -= 1
            added += term
        sums[rows] += added
        going = np.flatnonzero(term > _NEGLIGIBLE)
        rows, term, cells = rows[going], term[going], cells.take(going, axis=1)
    return np.asarray(first * sums)


def _log_factorial(counts: Floats) -> Floats:
    """Infinite for -1. Small counts, which are most of them, are looked up."""
    from scipy.special import gammaln

    logs = _small_log_gammas().take(counts.astype(np.intp) + 1, mode="clip")
    if (large := counts >= _LOOKUP_SIZE).any():
        logs[large] = gammaln(counts[large] + 1)
    return logs


@cache
def _small_log_gammas() -> Floats:
    from scipy.special import gammaln

    return np.asarray(gammaln(np.arange(_LOOKUP_SIZE + 1.0)))


def _expected(left: Ints, right: Ints, sizes: Ints) -> Floats:
    products = np.multiply(left, right, dtype=float)
    products /= np.maximum(sizes, 1)
    return np.asarray(np.einsum("...b->...", products))


def _floats(*counts: ArrayLike) -> list[Floats]:
    return [np.asarray(count, dtype=float) for count in counts]
