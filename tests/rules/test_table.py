from dataclasses import replace
from fractions import Fraction
from itertools import combinations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.helpers import study_of
from tests.mining import oracle
from tests.mining.oracle import by_sides, study_from
from wordbasket.analytics import parallel
from wordbasket.analytics.matrix import bitsets, doc_term
from wordbasket.analytics.rules import plots
from wordbasket.analytics.settings.rules import Mark
from wordbasket.views import rules
from wordbasket.views.rules import rule_table

EVERYTHING = {"mining.support": 0, "rules.confidence": 0}
TEA = [{"tea", "scone"}] * 3 + [{"tea"}, {"tea", "jam", "scone"}, {"soap"}, {"jam", "soap"}]


def sides(changes, rows=TEA):
    table = rule_table(study_from(rows, EVERYTHING | changes))
    return {f"{'+'.join(left)}>{'+'.join(right)}" for left, right in by_sides(table)}


@oracle.quick(40)
@given(oracle.baskets, st.integers(1, 3), st.integers(2, 5), st.integers(1, 3), st.integers(0, 4))
def test_rules_equal_brute_force(rows, min_count, max_length, max_consequent, quarters):
    min_count = min(min_count, len(rows))
    changes = {
        "mining.support": min_count / len(rows),
        "mining.max_length": max_length,
        "rules.consequent_length": max_consequent,
        "rules.confidence": quarters / 4,
    }
    study = study_from(rows, changes)
    table = rule_table(study)
    assert {
        key: (row["count"], row["confidence"], row["lift"], row["redundant"])
        for key, row in by_sides(table).items()
    } == {
        key: (rule["count"], float(rule["confidence"]), float(rule["lift"]), rule["gain"] <= 0)
        for key, rule in oracle.rules(rows, min_count, max_length, max_consequent).items()
        if rule["confidence"] >= Fraction(quarters, 4)
    }
    assert rule_table(replace(study, mines_ahead=True)).records() == table.records()


@oracle.quick(20)
@given(oracle.baskets, st.sampled_from(["0.1", "0.2", "0.25"]))
def test_the_least_gain_is_inclusive_and_exact(rows, gain):
    table = rule_table(study_from(rows, EVERYTHING | {"rules.min_gain": gain}))
    expected = {key for key, r in oracle.rules(rows, 1, 10).items() if r["gain"] >= Fraction(gain)}
    assert set(by_sides(table)) == expected


def test_a_slider_gives_the_same_table_as_mining_afresh():
    rows = oracle.random_baskets(1, 400, 10, 0.4)
    changes = {"rules.confidence": 0.4, "rules.fold": True, "rules.consequent_length": 2}
    shared = study_from(rows, changes)
    for support in (0.1, 0.02, 0.05):
        dragged = rule_table(replace(shared.changed({"mining.support": support}), mines_ahead=True))
        fresh = study_from(rows, changes | {"mining.support": support, "mining.algorithm": "eclat"})
        assert len(dragged) > 10
        assert dragged.records() == rule_table(fresh).records()


def test_well_supported_rules_come_before_flukes():
    rows = [{"quiz", "hard"}] * 8 + [{"quiz"}, {"oboe", "zither"}] + [{"room"}] * 10
    first = list(by_sides(rule_table(study_from(rows, EVERYTHING))))[:2]
    assert first == [(("hard",), ("quiz",)), (("quiz",), ("hard",))]


@pytest.mark.parametrize(
    ("changes", "expected"),
    [
        ({"rules.with_any": "soap"}, {"jam>soap", "soap>jam"}),
        ({"rules.without": ["TEA", "soap"]}, {"jam>scone", "scone>jam"}),
        ({"rules.left": "tea", "rules.not_right": "jam"}, {"tea>scone", "jam+tea>scone"}),
        ({"rules.right": "tea", "rules.not_left": "jam"}, {"scone>tea"}),
        ({"rules.with_any": "absent"}, set()),
        ({"rules.max_lift": 0.7}, {"jam>tea", "tea>jam"}),
        ({"rules.lift": 1.75}, {"jam>soap", "soap>jam", "jam+tea>scone"}),
        ({"rules.min_length": 3, "rules.hide_redundant": True}, {"jam+tea>scone"}),
        ({"rules.fold": True, "rules.without": "jam"}, {"scone>tea"}),
        ({"rules.fold": True, "rules.without": "jam", "rules.left": "tea"}, {"tea>scone"}),
    ],
)
def test_filters(changes, expected):
    assert sides(changes) == expected


def test_a_folded_row_has_both_confidences():
    study = study_from(TEA, {"mining.support": 0.5, "rules.confidence": 0, "rules.fold": True})
    (row,) = rule_table(study).records()
    assert (row["confidence"], row["reverse_confidence"]) == (1, 4 / 5)


def test_typed_words_are_counted_as_the_text_is():
    changes = EVERYTHING | {"rules.left": "Tests", "words.language": "en"}
    study = study_of(["The tests were good", "A good test", "good room"], changes)
    assert list(by_sides(rule_table(study))) == [(("test",), ("good",))]


def test_marks_follow_their_rule():
    marks = [
        Mark(antecedent=("tea", "jam"), consequent=("scone",), verdict="trivial"),
        Mark(antecedent=("gone",), consequent=("tea",), verdict="actionable"),
        Mark(antecedent=("soap",), consequent=("jam",), verdict="trivial"),
        Mark(antecedent=("soap",), consequent=("jam",), verdict="actionable"),
    ]
    table = by_sides(rule_table(study_from(TEA, EVERYTHING | {"rules.marks": marks})))
    assert {key: row["mark"] for key, row in table.items() if row["mark"]} == {
        (("jam", "tea"), ("scone",)): "trivial",
        (("soap",), ("jam",)): "actionable",
    }
    assert sides({"rules.marks": marks, "rules.marked": "actionable"}) == {"soap>jam"}


def test_outcomes_are_the_only_consequents_and_means_skip_blanks():
    rows = [{"rude", "late"}] * 3 + [{"rude"}, {"kind"}]
    changes = {"outcome.outcome": "rating", "average.mean": "age", "rules.right": "Rating = 1"}
    study = study_from(
        rows, EVERYTHING | changes, rating=["1", "1", "1", "", "5"], age=["20", "", "31", "9", "9"]
    )
    found = {k: (r["confidence"], r["mean"]) for k, r in by_sides(rule_table(study)).items()}
    assert found == {
        (("late",), ("rating=1",)): (1, 25.5),
        (("late", "rude"), ("rating=1",)): (1, 25.5),
        (("rude",), ("rating=1",)): (3 / 4, 25.5),
    }


def test_length_alone_is_neither_lift_nor_significant():
    padding = {f"w{number}" for number in range(5)}
    rows = [{a, b, *padding} for a in ("fog", "sun") for b in ("moor", "sea")] * 50
    rows += [{"quiz", "hard"}] * 40 + [{"ok", f"n{number}"} for number in range(560)]
    changes = {"mining.support": 0.05, "mining.max_length": 2, "rules.confidence": 0}
    table = by_sides(rule_table(study_from(rows, changes)))
    by_length, real = table[("fog",), ("moor",)], table[("quiz",), ("hard",)]
    assert (by_length["lift"], by_length["adjusted_lift"]) == (4, 1)
    assert by_length["p_value"] < 1e-9
    assert real["adjusted_lift"] == pytest.approx(15)
    assert sides(changes | {"rules.significant": True}, rows) == {"quiz>hard", "hard>quiz"}


def test_significance_is_corrected_for_the_words_searched():
    rows = [{"a", "b"}] * 3 + [{f"x{number}", f"y{number}"} for number in range(9)]
    changes = {"rules.significant": True, "rules.left": "a"}
    assert sides(changes | {"mining.support": 0.25}, rows) == {"a>b"}
    assert sides(changes, rows) == set()


@pytest.mark.parametrize("batch", [1, 60, 1024])
@pytest.mark.parametrize(("items", "density"), [(8, 0.6), (8, 0.3), (40, 0.3)])
def test_band_counts_and_means_equal_a_direct_count(monkeypatch, batch, items, density):
    monkeypatch.setattr(bitsets, "_BATCH_WORDS", batch)
    monkeypatch.setattr(bitsets, "_BLOCK_WORDS", batch)
    monkeypatch.setattr(parallel, "SLICE_ENTRIES", 700)
    matrix = oracle.matrix_from(oracle.random_baskets(2, 700, items, density))
    values = np.where(np.arange(700) % 7, np.arange(700.0), np.nan)
    some = [each for size in (3, 1, 2) for each in combinations(range(8), size)]
    sets = np.array([[*each, -1, -1, -1][:4] for each in some])
    holders = [doc_term.documents_with_all(matrix, row[row >= 0]) for row in sets]
    width = len(matrix.band_sizes)
    expected = [np.bincount(matrix.bands[each], minlength=width).tolist() for each in holders]
    assert bitsets.band_counts(matrix, sets).tolist() == expected
    means = [np.nanmean(values[each]) for each in holders]
    assert bitsets.itemset_means(matrix, sets, values) == pytest.approx(means)


def test_plots_take_bounded_parts_of_a_table():
    table = rule_table(study_from(oracle.random_baskets(3, 100, 8, 0.5), EVERYTHING))
    lifts = table.values("lift")
    sample = plots.scatter_sample(table, 50)
    assert len(set(sample.rows)) == 50
    assert sample.values("lift").max() == lifts.max()

    falling = np.sort(lifts[lifts > 1])[::-1]
    tops = [part[0] for part in np.array_split(falling, 4)]
    assert plots.quartile_tops(table, 1).values("lift").tolist() == tops

    grid = plots.rule_grid(table, rows=6, columns=3)
    assert len(grid.antecedents) == 6
    for (down, across), value in np.ndenumerate(grid.values):
        key = tuple(grid.antecedents[down].split(" + ")), (grid.consequents[across],)
        np.testing.assert_equal(value, by_sides(table).get(key, {"lift": np.nan})["lift"])


def test_plots_of_no_rules_are_empty():
    table = rule_table(study_from([{"a"}, {"b"}]))
    assert len(plots.scatter_sample(table)) == len(plots.quartile_tops(table)) == 0
    assert plots.rule_grid(table).values.shape == (0, 0)


def test_working_ahead_leaves_nothing_to_count_and_changes_no_value(monkeypatch):
    baskets = oracle.random_baskets(7, 200, 8, 0.5)
    changes = {"mining.support": 0.1, "rules.confidence": 0}
    names = "adjusted_lift", "p_value", "significant"
    expected = rule_table(study_from(baskets, changes)).select(*names).records()
    monkeypatch.setattr(rules, "_PRECOMPUTE_FROM", 1)
    study = study_from(baskets, changes)
    rules.precompute_measures(
        replace(study, mines_ahead=True), ["lift", "adjusted_lift", "p_value"]
    )
    for counting in ("rules.statistics.band_counts", "formulas.fisher", "formulas.mantel_haenszel"):
        monkeypatch.delattr(f"wordbasket.analytics.{counting}")
    assert rule_table(replace(study, mines_ahead=True)).select(*names).records() == expected
