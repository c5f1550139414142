"""Starting thresholds, the summary and the explanation of a missing rule."""

from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.helpers import study_of
from tests.mining import oracle
from tests.mining.oracle import by_sides, study_from
from wordbasket.analytics.errors import InputError
from wordbasket.views.explain import explain
from wordbasket.views.mining import thresholds
from wordbasket.views.rule_summary import rule_summary, slider_curves, support_range
from wordbasket.views.rules import rule_table

words = st.lists(st.sampled_from(oracle.ITEMS), max_size=2)
filters = st.fixed_dictionaries(
    {
        "mining.support": st.sampled_from([0, 0.2, 0.5, 1]),
        "rules.confidence": st.sampled_from([0, 0.5, 1]),
    },
    optional={
        "mining.max_length": st.integers(2, 3),
        "rules.consequent_length": st.just(2),
        "rules.lift": st.sampled_from([1, 1.5]),
        "rules.max_lift": st.just(1),
        "rules.min_length": st.just(3),
        "rules.min_gain": st.just(0.1),
        "rules.hide_redundant": st.just(True),
        "rules.significant": st.booleans(),
        "rules.marked": st.sampled_from(["unmarked", "trivial"]),
        "rules.fold": st.just(True),
        "rules.left": words,
        "rules.without": words,
    },
)


@pytest.mark.parametrize(
    ("documents", "items", "density"), [(3000, 150, 0.04), (300, 30, 0.85), (20, 200, 0.5)]
)
def test_the_first_screen_is_readable(documents, items, density):
    study = study_from(oracle.random_baskets(1, documents, items, density))
    assert 24 <= len(rule_table(study)) <= 400


@oracle.quick(25)
@given(oracle.baskets)
def test_the_first_screen_is_empty_only_without_pairs(rows):
    study = study_from(rows)
    has_pairs, (low, high) = any(len(row) > 1 for row in rows), support_range(study)
    assert bool(len(rule_table(study))) == has_pairs == (rule_summary(study).why_empty is None)
    assert low <= thresholds(study).support <= high


def test_copies_of_a_long_row_start_with_short_rules_and_say_so():
    study = study_from([*oracle.random_baskets(0, 2, 60, 1), {"x"}, {"x"}])
    assert (thresholds(study).max_length, len(rule_table(study))) == (2, 60 * 59)
    assert "max length starts at 2" in rule_summary(study).notes[0].message


def test_a_large_corpus_starts_from_a_sample(monkeypatch):
    monkeypatch.setattr("wordbasket.analytics.matrix.doc_term.SAMPLE_DOCUMENTS", 500)
    study = study_from(oracle.random_baskets(2, 2000, 12, 0.4))
    assert thresholds(study).min_count == round(thresholds(study).support * 2000)
    assert 24 <= len(rule_table(study)) <= 600


def test_an_explosion_of_rules_is_refused_with_or_without_a_slider():
    rows = [*oracle.random_baskets(0, 2, 60, 1), {"x"}, {"x"}]
    study = study_from(rows, {"mining.support": 0.5})
    for ahead in (False, True):
        with pytest.raises(InputError, match=r"10,000,000 candidate rules.*max length to 4"):
            rule_table(replace(study, mines_ahead=ahead))
    assert support_range(study)[1] >= 0.5


def test_notes_name_a_filter_word_that_does_nothing():
    study = study_from([{"tea", "jam"}], {"rules.without": "tae"})
    assert [note.message for note in rule_summary(study).notes] == ['"tae" is in no document.']


def test_a_max_length_of_one_is_blamed():
    empty = rule_summary(study_from([{"tea", "jam"}], {"mining.max_length": 1})).why_empty
    assert empty.fixes[0].changes == {"mining.max_length": 2}


def test_a_corpus_with_no_terms_has_no_rules():
    study = study_of(["the and", "of the"], {"words.language": "en"})
    assert rule_table(study).records() == []
    assert "no document holds two" in rule_summary(study).why_empty.message


@oracle.quick(60)
@given(oracle.baskets, filters)
def test_every_rule_is_accounted_for_and_every_fix_gives_rules(rows, changes):
    study = study_from(rows, changes)
    summary, limits = rule_summary(study), thresholds(study)
    right = changes.get("rules.consequent_length", 1)
    every = oracle.rules(rows, limits.min_count, limits.max_length, right).values()
    reaching = sum(rule["confidence"] >= limits.confidence for rule in every)
    assert len(rule_table(study)) + sum(each.rules for each in summary.hidden) == reaching
    if summary.why_empty and any(len(row) > 1 for row in rows):
        assert summary.why_empty.fixes
        assert all(len(rule_table(study.changed(fix.changes))) for fix in summary.why_empty.fixes)


@oracle.quick(40)
@given(oracle.baskets, filters)
def test_every_fix_gives_rules_for_an_outcome_too(rows, changes):
    outcomes = ["yes" if "a" in row else "no" for row in rows]
    study = study_from(rows, changes | {"outcome.outcome": "liked"}, liked=outcomes)
    if why_empty := rule_summary(study).why_empty:
        assert why_empty.fixes
        assert all(len(rule_table(study.changed(fix.changes))) for fix in why_empty.fixes)
    else:
        assert all(right[0].startswith("liked=") for _, right in by_sides(rule_table(study)))


def test_a_word_that_is_twice_in_a_filter_is_named_once():
    study = study_from([{"tea", "jam"}], {"rules.without": ["tea", "tea"]})
    (obstacle,) = explain(study, ("tea",), ("jam",)).obstacles
    assert obstacle.message == 'It has tea, which the filter "Without" hides.'


def test_an_empty_table_offers_the_nearest_values():
    rows = [{"a", "b"}] * 3 + [{"a"}, {"b"}, {"c", "d"}] + [{"e"}] * 4
    empty = rule_summary(
        study_from(rows, {"mining.support": 0.3, "rules.confidence": 0.8})
    ).why_empty
    assert empty.message == (
        "No rule passes the support threshold of 0.3 and the confidence threshold of 0.8."
    )
    assert [fix.changes for fix in empty.fixes] == [
        {"mining.support": 0.1},
        {"rules.confidence": 0.75},
    ]


@pytest.mark.parametrize("changes", [{}, {"rules.fold": True, "rules.significant": True}])
def test_the_curves_count_what_each_position_would_show(changes):
    rows = [row | {"p", "q"} if "w000" in row else row | {"r"} for row in _noise()]
    for step in (3, 4, 5, 7, 8):  # pairs of several supports and confidences
        for number in range(0, len(rows), step):
            rows[number] |= {f"a{step}", f"b{step}" if number % (step * step) else f"c{step}"}
    study = study_from(rows, changes | {"mining.support": 0.1, "rules.confidence": 0.5})
    study = replace(study, mines_ahead=True)
    curves = dict(zip(["mining.support", "rules.confidence"], slider_curves(study), strict=True))
    for path, (positions, counts) in curves.items():
        known = np.flatnonzero(~np.isnan(counts))[::4]
        shown = [len(rule_table(study.changed({path: positions[i]}))) for i in known]
        assert counts[known].tolist() == shown
        assert len(set(shown)) > 2


@oracle.quick(40)
@given(oracle.baskets, filters, st.randoms(use_true_random=False))
def test_an_explanation_agrees_with_the_table(rows, changes, random):
    study = study_from(rows, changes)
    table, every = by_sides(rule_table(study)), list(oracle.rules(rows, 1, 4, 2))
    for key in random.sample(every, min(len(every), 4)) + list(table)[:2]:
        found = explain(study, *key)
        assert found.shown == (key in table)
        assert not found.shown or found.measures == table[key]
        fixed = study
        for _ in range(3):  # a lower support can bring the test of significance or a mirror in
            for each in explain(fixed, *key).obstacles:
                fixed = fixed.changed(each.fixes[0].changes)
        assert key in by_sides(rule_table(fixed))


def test_an_explanation_names_the_word_setting():
    study = study_of(["the tests were good", "a good room", "desk"], {"words.language": "en"})
    stopped = explain(study, ("the",), ("good",))
    assert (stopped.counts, stopped.obstacles[0].message) == (None, '"the" is a stop word.')
    renamed = explain(study, ("tests",), ("good",))
    assert (renamed.antecedent, renamed.counts) == (("test",), (1, 1, 2, 3))
    assert "lemmas" in renamed.notes[0]
    assert "No document" in explain(study, ("test", "room"), ("desk",)).obstacles[0].message
    with pytest.raises(InputError, match="both sides"):
        explain(study, ("tests",), ("test",))
    with pytest.raises(InputError, match="each side"):
        explain(study, ("test",), (" ",))


def _noise():
    return oracle.random_baskets(7, 300, 6, 0.4)
