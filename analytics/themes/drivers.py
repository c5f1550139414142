"""Each theme's excess of poor scores, over the documents of the same strata that lack it."""

import numpy as np
import pyarrow as pa

from wordbasket.analytics import formulas
from wordbasket.analytics.arrays import Floats, Ints, Mask
from wordbasket.analytics.matrix.doc_term import ItemRows
from wordbasket.analytics.matrix.strata import Strata, compare
from wordbasket.analytics.tables.lazy_table import LazyTable

_PRIOR = 2  # pseudo-documents at the overall rate, which shrink a small stratum's rate


def driver_table(
    names: list[str], by_theme: ItemRows, strata: Strata, is_poor: Mask, top: int
) -> LazyTable:
    """The `top` themes by the size of their excess, significant ones first; then worst to best."""
    sizes, poor_sizes = strata.sizes(), strata.only(is_poor).sizes()
    count, poor = (each.counts(by_theme).toarray() for each in (strata, strata.only(is_poor)))
    rest, rest_poor = sizes - count, poor_sizes - poor
    expected = np.where(rest > 0, count * rest_poor / np.maximum(rest, 1), poor).sum(axis=1)
    variance = count * _variance(poor, count)
    variance += count**2 * _variance(rest_poor, rest) / np.maximum(rest, 1)
    margin = formulas.Z_95 * np.sqrt((variance * (rest > 0)).sum(axis=1))
    excess = poor.sum(axis=1) - expected
    test = compare(strata, is_poor, by_theme)
    significant = test.significant & (test.z * excess > 0)
    listed = np.lexsort((-np.abs(excess), ~significant))[:top]
    kinds = np.where(significant, np.where(excess > 0, "complaint", "praise"), "unclear")
    columns = {
        "theme": pa.array(names, pa.string()),
        "kind": pa.array(kinds.tolist(), pa.string()),
        "count": count.sum(axis=1),
        "share": formulas.ratio(count.sum(axis=1), sizes.sum()),
        "poor": poor.sum(axis=1),
        "poor_share": formulas.ratio(poor.sum(axis=1), count.sum(axis=1)),
        "expected": expected,
        "excess": excess,
        "low": excess - margin,
        "high": excess + margin,
        "significant": significant,
    }
    return LazyTable(columns, listed[np.argsort(-excess[listed], kind="stable")])


def _variance(poor: Ints, count: Ints) -> Floats:
    """Themes by strata: the Bernoulli variance of a poor score."""
    overall = (poor.sum(axis=1, keepdims=True) + 1) / (count.sum(axis=1, keepdims=True) + 2)
    rate = (poor + _PRIOR * overall) / (count + _PRIOR)
    return np.asarray(rate * (1 - rate))
