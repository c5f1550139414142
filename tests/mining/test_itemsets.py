import math
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.mining import oracle
from wordbasket.analytics.errors import InputError
from wordbasket.analytics.mining.job import MiningJob
from wordbasket.analytics.mining.mine import mine, over_budget_error
from wordbasket.analytics.wording import Nouns
from wordbasket.views.itemsets import itemset_miner, itemset_table

LONG_ROWS = [*oracle.random_baskets(0, 2, 60, 1), {"x"}, {"x"}]


@oracle.quick(25)
@given(oracle.baskets, st.integers(1, 3), st.booleans())
def test_closed_and_maximal_equal_brute_force(rows, min_count, ahead):
    min_count = min(min_count, len(rows))
    study = oracle.study_from(rows, {"mining.support": min_count / len(rows)})
    counts = oracle.itemsets(rows, min_count, 10)
    larger = {s: [n for t, n in counts.items() if set(s) < set(t)] for s in counts}
    for kind, expected in {
        "all": counts,
        "closed": {s: n for s, n in counts.items() if n not in larger[s]},
        "maximal": {s: n for s, n in counts.items() if not larger[s]},
    }.items():
        table = itemset_table(replace(study.changed({"itemsets.kind": kind}), mines_ahead=ahead))
        assert {tuple(row["items"]): row["count"] for row in table.records()} == expected


def test_itemsets_hold_no_outcomes():
    changes = {"outcome.outcome": "r", "mining.support": 0.5}
    study = oracle.study_from([{"a"}, {"a"}], changes, r=["1", "1"])
    assert [row["items"] for row in itemset_table(replace(study, mines_ahead=True)).records()] == [
        ["a"]
    ]
    assert itemset_miner(study) == "apriori"


@pytest.mark.parametrize("algorithm", ["auto", "apriori"])
def test_an_explosion_names_settings_that_fit(algorithm):
    study = oracle.study_from(LONG_ROWS, {"mining.support": 0.5, "mining.algorithm": algorithm})
    with pytest.raises(InputError, match="more than 5,000,000 itemsets") as raised:
        itemset_table(study)
    assert sum(math.comb(60, k) for k in range(1, 6)) > 5_000_000
    assert [fix.changes for fix in raised.value.fixes] == [
        {"mining.support": 0.75},
        {"mining.max_length": 4},
    ]


def test_each_fix_fits_and_the_length_is_the_longest_that_does():
    matrix = oracle.matrix_from(oracle.random_baskets(1, 100, 12, 0.7))
    job = MiningJob(5, 8, 1, 2000)
    support, length = (fix.changes for fix in over_budget_error(matrix, job, Nouns()).fixes)
    assert mine(matrix, job._replace(min_count=round(support["mining.support"] * 100))) is not None
    assert mine(matrix, job._replace(max_length=length["mining.max_length"])) is not None
    assert mine(matrix, job._replace(max_length=length["mining.max_length"] + 1)) is None


def test_when_no_setting_fits_the_advice_is_about_the_data():
    error = over_budget_error(oracle.matrix_from(LONG_ROWS[:2]), MiningJob(1, 4, 1, 100), Nouns())
    assert not error.fixes
    assert "shorter documents" in str(error)
