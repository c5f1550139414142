import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from mlxtend import frequent_patterns

import wordbasket as wb
from tests.mining import oracle
from wordbasket.analytics import progress
from wordbasket.analytics.mining import apriori, partitions, support
from wordbasket.analytics.mining.job import MiningJob
from wordbasket.analytics.mining.mine import mine
from wordbasket.analytics.tables.lazy_table import Vocabulary
from wordbasket.storage.samples import SAMPLES

both_miners = pytest.mark.parametrize("algorithm", ["apriori", "eclat"])


def mined(rows, job, algorithm):
    matrix = oracle.matrix_from(rows)
    found = mine(matrix, job, algorithm)
    sets = Vocabulary(matrix.names, found.ids).decode(np.arange(len(found))).to_pylist()
    assert len(set(map(tuple, sets))) == len(sets)
    return dict(zip(map(tuple, sets), found.counts.tolist(), strict=True))


@both_miners
@oracle.quick(60)
@given(oracle.baskets, st.integers(1, 5), st.integers(1, 8))
def test_miners_equal_brute_force(algorithm, rows, min_count, max_length):
    assert mined(rows, MiningJob(min_count, max_length), algorithm) == oracle.itemsets(
        rows, min_count, max_length
    )


@both_miners
@pytest.mark.parametrize(
    ("documents", "items", "density", "min_count"),
    [(300, 9, 0.7, 30), (9000, 10, 0.6, 1200), (4000, 70, 0.08, 5)],
)
def test_miners_with_bitsets_of_many_words(algorithm, documents, items, density, min_count):
    rows = oracle.random_baskets(2, documents, items, density)
    assert mined(rows, MiningJob(min_count, 4), algorithm) == oracle.itemsets(rows, min_count, 4)


@oracle.quick(100)
@given(
    st.integers(0, 99),
    st.integers(2, 12),
    st.integers(2, 6),
    st.sampled_from([0, 12, 10**9]),
    st.sampled_from([0, 3000, 10**9]),
)
def test_apriori_is_exact_however_partitions_are_split_and_joined(
    seed, min_count, max_length, candidates, shared
):
    rows = oracle.random_baskets(seed, 90, 8, 0.25 + seed / 250)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(partitions, "_MAX_CANDIDATES", candidates)
        patch.setattr(apriori, "_SHARED_CELLS", shared)
        found = mined(rows, MiningJob(min_count, max_length), "apriori")
    assert found == oracle.itemsets(rows, min_count, max_length)


def test_the_default_miner_agrees_with_mlxtend_called_plainly():
    rows = oracle.random_baskets(4, 200, 12, 0.4)
    names = sorted(set().union(*rows))
    frame = pd.DataFrame([[name in row for name in names] for row in rows], columns=names)
    table = frequent_patterns.apriori(frame, 9.5 / 200, use_colnames=True)
    expected = {tuple(sorted(s)): round(share * 200) for share, s in table.to_numpy()}
    assert mined(rows, MiningJob(10, 10), "auto") == expected


@pytest.fixture
def inflated_mlxtend(monkeypatch):
    """mlxtend finds the right itemsets, but says that each is in a thousand documents more."""
    honest = frequent_patterns.apriori

    def inflated(frame, **options):
        table = honest(frame, **options)
        return table.assign(support=table["support"] + 1000 / len(frame))

    monkeypatch.setattr(frequent_patterns, "apriori", inflated)


@pytest.mark.parametrize("support", [0.01, 0.02])
@pytest.mark.parametrize("sample", SAMPLES)
def test_every_longer_itemset_of_the_samples_comes_from_mlxtend(sample, support, inflated_mlxtend):
    corpus = wb.read(SAMPLES[sample].path)
    tables = (corpus.itemsets(support=support, algorithm=each) for each in ("auto", "eclat"))
    default, eclat = (dict(zip(map(tuple, t["items"]), t["count"], strict=True)) for t in tables)
    assert default == {items: n + 1000 * (len(items) > 1) for items, n in eclat.items()}
    assert max(map(len, default)) > 1


def test_apriori_takes_a_deep_job_from_mlxtend_too(monkeypatch, inflated_mlxtend):
    monkeypatch.setattr(partitions, "_MAX_CANDIDATES", 40)
    rows = oracle.random_baskets(3, 60, 10, 0.7)
    expected = {s: n + 1000 * (len(s) > 1) for s, n in oracle.itemsets(rows, 4, 10).items()}
    assert mined(rows, MiningJob(4, 10), "apriori") == expected


def test_auto_turns_to_eclat_for_a_deep_job():
    matrix = oracle.matrix_from(oracle.random_baskets(5, 3, 18, 1))
    found = mine(matrix, MiningJob(2, 18))
    assert (found.miner, len(found)) == ("eclat", 2**18 - 1)


def test_an_ordinary_job_imports_no_numba_and_leaves_warnings_alone():
    code = """
import sys, warnings
from tests.mining import oracle
from wordbasket.views.rule_summary import rule_summary, slider_curves
from dataclasses import replace
study = replace(oracle.study_from(oracle.random_baskets(1, 50, 8, 0.5)), mines_ahead=True)
assert not rule_summary(study).why_empty and slider_curves(study)
assert "mlxtend" in sys.modules and "numba" not in sys.modules
assert ("always", None, DeprecationWarning, None, 0) not in warnings.filters
"""
    subprocess.run([sys.executable, "-c", code], check=True)


@pytest.mark.parametrize("algorithm", ["auto", "apriori", "eclat"])
def test_the_budget_is_exact_and_nothing_is_cut(algorithm):
    matrix = oracle.matrix_from([frozenset("abcde")] * 2)
    assert len(mine(matrix, MiningJob(1, 9, budget=31), algorithm)) == 31
    assert mine(matrix, MiningJob(1, 9, budget=30), algorithm) is None
    rules_and_items = 10 * 2 + 10 * 3 + 5 * 4 + 5 + 5
    assert len(mine(matrix, MiningJob(1, 9, 1, rules_and_items), algorithm)) == 31
    assert mine(matrix, MiningJob(1, 9, 1, rules_and_items - 1), algorithm) is None


@oracle.quick(80)
@given(oracle.baskets, st.integers(1, 8), st.integers(0, 3), st.integers(1, 80))
def test_every_miner_refuses_the_same_jobs(rows, max_length, max_consequent, budget):
    every = oracle.itemsets(rows, 1, max_length)
    rules = oracle.rules(rows, 1, max_length, max_consequent)
    cost = len(rules) + len(set().union(*rows)) if max_consequent else len(every)
    matrix, job = oracle.matrix_from(rows), MiningJob(1, max_length, max_consequent, budget)
    for algorithm in ("auto", "apriori", "eclat"):
        assert (mine(matrix, job, algorithm) is None) == (cost > budget)


def test_apriori_gives_up_early_however_many_items_are_frequent(monkeypatch):
    honest, sizes = frequent_patterns.apriori, []

    def counting(frame, **options):
        table = honest(frame, **options)
        sizes.append(len(table))
        return table

    monkeypatch.setattr(frequent_patterns, "apriori", counting)
    monkeypatch.setattr(partitions, "_MAX_CANDIDATES", 40)
    monkeypatch.setattr(apriori, "_SHARED_CELLS", 0)
    monkeypatch.setattr("wordbasket.analytics.mining.mine._LONG_RUN", 10)
    matrix = oracle.matrix_from(oracle.random_baskets(0, 2, 12, 1))
    assert mine(matrix, MiningJob(1, 12, budget=4000), "apriori") is None
    assert sum(sizes) < 100


@both_miners
def test_mining_can_be_cancelled_once_under_way(algorithm):
    def watcher(stage, share):
        if stage == "Mining" and share is not None:
            raise progress.CancelledError

    matrix = oracle.matrix_from(oracle.random_baskets(6, 2, 40, 1))
    with progress.watching(watcher), pytest.raises(progress.CancelledError):
        mine(matrix, MiningJob(1, 5), algorithm)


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
