import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.mining import oracle
from wordbasket.analytics import progress
from wordbasket.analytics.mining import apriori, calls, support
from wordbasket.analytics.mining.mine import mine
from wordbasket.analytics.mining.partitions import Job
from wordbasket.analytics.tables.lazy_table import Vocabulary

both_miners = pytest.mark.parametrize("algorithm", ["apriori", "eclat"])


def mined(rows, job, algorithm):
    matrix = oracle.presence_from(rows)
    found = mine(matrix, job, algorithm)
    sets = Vocabulary(matrix.names, found.ids).decode(np.arange(len(found))).to_pylist()
    assert len(set(map(tuple, sets))) == len(sets)
    return dict(zip(map(tuple, sets), found.counts.tolist(), strict=True))


@both_miners
@oracle.quick(60)
@given(oracle.baskets, st.integers(1, 5), st.integers(1, 8))
def test_miners_equal_brute_force(algorithm, rows, least, max_length):
    assert mined(rows, Job(least, max_length), algorithm) == oracle.itemsets(
        rows, least, max_length
    )


@both_miners
@pytest.mark.parametrize(
    ("documents", "items", "density", "least"),
    [(300, 9, 0.7, 30), (9000, 10, 0.6, 1200), (4000, 70, 0.08, 5)],
)
def test_miners_with_bitsets_of_many_words(algorithm, documents, items, density, least):
    rows = oracle.random_baskets(2, documents, items, density)
    assert mined(rows, Job(least, 4), algorithm) == oracle.itemsets(rows, least, 4)


@oracle.quick(150)
@given(
    st.integers(0, 99),
    st.integers(2, 12),
    st.integers(3, 6),
    st.sampled_from([0, 500, 10**9]),
    st.sampled_from([0, 12, 10**9]),
    st.sampled_from([0, 3000, 10**9]),
    st.sampled_from([1, 5, 99]),
)
def test_apriori_is_exact_however_partitions_are_trimmed_split_and_joined(
    seed, least, max_length, small, most, few, batch
):
    rows = oracle.random_baskets(seed, 90, 8, 0.25 + seed / 250)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(apriori, "_SMALL_CELLS", small)
        patch.setattr(apriori, "_MOST_CANDIDATES", most)
        patch.setattr(apriori, "BATCH", batch)
        patch.setattr(calls, "_FEW_CELLS", few)
        found = mined(rows, Job(least, max_length), "apriori")
    assert found == oracle.itemsets(rows, least, max_length)


def test_the_default_miner_is_mlxtend_and_agrees_with_it_called_plainly(monkeypatch):
    rows, plain, made = oracle.random_baskets(4, 200, 12, 0.4), calls.apriori, []
    names = sorted(set().union(*rows))
    frame = pd.DataFrame([[name in row for name in names] for row in rows], columns=names)
    table = plain(frame, 9.5 / 200, use_colnames=True)
    expected = {tuple(sorted(s)): round(share * 200) for share, s in table.to_numpy()}
    monkeypatch.setattr(calls, "apriori", lambda *a, **k: made.append(1) or plain(*a, **k))
    assert mined(rows, Job(10, 10), "auto") == expected
    assert made


def test_auto_turns_to_eclat_for_a_deep_job():
    matrix = oracle.presence_from(oracle.random_baskets(5, 3, 18, 1))
    found = mine(matrix, Job(2, 18))
    assert (found.miner, len(found)) == ("eclat", 2**18 - 1)


def test_an_ordinary_job_imports_no_numba_and_leaves_warnings_alone():
    code = """
import sys, warnings
from tests.mining import oracle
from wordbasket.views.rule_summary import rule_summary
assert rule_summary(oracle.study_from(oracle.random_baskets(1, 50, 8, 0.5))).shown
assert "mlxtend" in sys.modules and "numba" not in sys.modules
assert ("always", None, DeprecationWarning, None, 0) not in warnings.filters
"""
    subprocess.run([sys.executable, "-c", code], check=True)


@pytest.mark.parametrize("algorithm", ["auto", "apriori", "eclat"])
def test_the_budget_is_exact_and_nothing_is_cut(algorithm):
    matrix = oracle.presence_from([frozenset("abcde")] * 2)
    assert len(mine(matrix, Job(1, 9, budget=31), algorithm)) == 31
    assert mine(matrix, Job(1, 9, budget=30), algorithm) is None
    rules_and_items = 10 * 2 + 10 * 3 + 5 * 4 + 5 + 5
    assert len(mine(matrix, Job(1, 9, 1, rules_and_items), algorithm)) == 31
    assert mine(matrix, Job(1, 9, 1, rules_and_items - 1), algorithm) is None


@both_miners
def test_mining_can_be_cancelled_once_under_way(algorithm):
    def watcher(stage, share):
        if stage == "Mining" and share is not None:
            raise progress.CancelledError

    matrix = oracle.presence_from(oracle.random_baskets(6, 2, 40, 1))
    with progress.watching(watcher), pytest.raises(progress.CancelledError):
        mine(matrix, Job(1, 5), algorithm)


@pytest.mark.parametrize(
    ("share", "total", "count"),
    [(0.07, 100, 7), (0.071, 100, 8), (5 / 6, 6, 5), (0, 9, 1), (1, 9, 9), (0.5, 0, 1)],
)
def test_a_support_asks_for_an_exact_count(share, total, count):
    assert support.min_count_for(share, total) == count


@oracle.quick(100)
@given(st.integers(1, 10**7), st.integers(0, 10**7))
def test_every_count_has_a_support_that_asks_for_it(count, others):
    assert (
        support.min_count_for(support.support_for(count, count + others), count + others) == count
    )
