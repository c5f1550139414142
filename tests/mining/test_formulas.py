import math

import numpy as np
import pytest
from pytest import approx  # noqa: PT013

from wordbasket.analytics import formulas


def test_ratios_by_hand():
    table = 3, 4, 5, 10
    assert formulas.lift(*table) == 3 / 2
    assert formulas.leverage(*table) == 1 / 10
    assert formulas.conviction(*table) == 2
    assert formulas.phi(*table) == approx(10 / math.sqrt(600))
    assert formulas.jaccard(*table[:3]) == 1 / 2


def test_limits_are_not_hidden():
    assert formulas.conviction(4, 4, 5, 10) == formulas.conviction(4, 4, 10, 10) == math.inf
    assert np.isnan(formulas.phi(4, 4, 10, 10))
    assert formulas.g2(4, 4, 10, 10) == 0


def test_g2_is_signed_and_symmetric():
    value = 2 * (4 * math.log(2) + math.log(1 / 3) + 2 * math.log(1 / 2) + 8 * math.log(4 / 3))
    assert formulas.g2(4, 5, 6, 15) == formulas.g2(4, 6, 5, 15) == approx(value)
    assert formulas.g2(1, 5, 9, 15) == approx(-value)


def test_large_int32_counts_do_not_overflow():
    both, left, right = np.array([[2_000_000], [2_000_000], [2_000_000]], np.int32)
    assert formulas.phi(both, left, right, 4_000_000) == 1


@pytest.mark.parametrize("total", [1, 7, 12])
def test_fisher_equals_the_exact_sum_for_every_table(total):
    tables = [
        (both, left, right)
        for left in range(total + 1)
        for right in range(total + 1)
        for both in range(max(left + right - total, 0), min(left, right) + 1)
    ]
    expected = [
        sum(math.comb(a, k) * math.comb(total - a, c - k) for k in range(both, c + 1))
        / math.comb(total, c)
        for both, a, c in tables
    ]
    assert formulas.fisher(*np.transpose(tables), total) == approx(expected, rel=1e-10)


def test_fisher_equals_scipy_on_a_large_corpus():
    from scipy.stats import hypergeom

    both = np.array([249_000, 250_000, 250_001, 251_000, 256_000])
    expected = hypergeom.sf(both - 1, 4_000_000, 1_000_000, 1_000_000)
    assert formulas.fisher(both, 10**6, 10**6, 4 * 10**6) == approx(expected, rel=1e-6, abs=0)


def test_banded_measures_by_hand():
    left, right, sizes = np.array([[2, 5, 1]]), np.array([[2, 4, 1]]), np.array([4, 10, 1])
    assert formulas.adjusted_lift(7, left, right, sizes) == approx(7 / (1 + 2 + 1))
    variance = 16 / (16 * 3) + 5 * 5 * 4 * 6 / (100 * 9)
    assert formulas.mantel_haenszel(7, left, right, sizes) == approx(2.5 / math.sqrt(variance))


def test_wilson_interval():
    assert formulas.wilson(3, 4) == approx((0.3006418, 0.9544127))
    assert formulas.wilson(0, 10)[0] == 0
    assert formulas.wilson(10, 10)[1] == approx(1)
