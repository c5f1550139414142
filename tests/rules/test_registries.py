"""A measure or a filter that is declared once works everywhere, and so does the miner's name."""

from dataclasses import replace

import numpy as np
import pytest

from tests.mining import oracle
from tests.mining.oracle import by_sides, study_from
from wordbasket.analytics.rules import filters
from wordbasket.analytics.rules.measures import MEASURES, Measure, from_counts
from wordbasket.analytics.settings.rules import Rules
from wordbasket.commands import COMMANDS
from wordbasket.components.report.methods import methods
from wordbasket.export.provenance import record
from wordbasket.views.explain import explain
from wordbasket.views.rule_summary import rule_summary
from wordbasket.views.rules import rule_miner, rule_table

ROWS = [{"tea", "scone"}] * 30 + [{"tea"}] * 10 + [{"soap", "mop"}] * 60
EVERYTHING = {"mining.support": 0.1, "rules.confidence": 0}


def test_every_setting_of_the_rules_section_is_a_filter_or_is_known_not_to_be():
    declared = {each.path for each in filters.FILTERS}
    others = {name for name in Rules.__struct_fields__ if f"rules.{name}" not in declared}
    assert others == {"consequent_length", "marks"}


def test_a_new_measure_can_be_shown_and_filtered_by_and_is_explained_as_itself(monkeypatch):
    mean_confidence = from_counts(lambda both, left, right, _: (both / left + both / right) / 2)
    monkeypatch.setitem(MEASURES, "kulczynski", Measure("Kulczynski", "", mean_confidence))
    limit = filters.Limit("rules.lift", "kulczynski")  # it borrows the setting of another
    monkeypatch.setattr(filters, "FILTERS", (*filters.THRESHOLD_FILTERS, limit))
    study = study_from(ROWS, EVERYTHING | {"rules.lift": 0.9})

    assert rule_table(study).values("kulczynski").tolist() == [1, 1]
    assert [each.rules for each in rule_summary(study).hidden] == [2]
    (obstacle,) = explain(study, ("scone",), ("tea",)).obstacles
    assert obstacle.message.startswith("Its kulczynski is 0.875, which is below")
    assert (("scone",), ("tea",)) in by_sides(rule_table(study.changed(obstacle.fixes[0].changes)))


@pytest.mark.parametrize("upper", [False, True])
def test_a_limit_on_a_measure_that_is_undefined_or_infinite_offers_to_go(monkeypatch, upper):
    column = from_counts(lambda both, *_: np.full(len(both), np.inf if upper else np.nan))
    monkeypatch.setitem(MEASURES, "odd", Measure("Odd", "", column))
    limit = filters.Limit("rules.lift", "odd", upper=upper)
    monkeypatch.setattr(filters, "FILTERS", (*filters.THRESHOLD_FILTERS, limit))
    study = study_from(ROWS, EVERYTHING | {"rules.lift": 1})
    (fix,) = rule_summary(study).why_empty.fixes
    assert fix.changes == {"rules.lift": None}
    (obstacle,) = explain(study, ("tea",), ("scone",)).obstacles
    assert obstacle.message.startswith(f"Its odd is {'infinite' if upper else 'undefined'}, so")


def test_a_formula_may_multiply_large_counts(monkeypatch):
    odds = from_counts(lambda ab, a, b, n: ab * (n - a - b + ab) / ((a - ab) * (b - ab)))
    monkeypatch.setitem(MEASURES, "odds_ratio", Measure("Odds ratio", "", odds))
    rows = [{"a", "b"}] * 60_000 + [{"a"}, {"b"}] * 10_000 + [{"c"}] * 60_000
    assert rule_table(study_from(rows, EVERYTHING)).values("odds_ratio").tolist() == [36, 36]


def test_a_switch_speaks_of_the_corpus_in_its_own_nouns(monkeypatch):
    texts = "having {words}", "It has {words}.", "Allow {words}"
    switch = filters.Switch("rules.fold", lambda _selection, among: ~among, *texts)
    monkeypatch.setattr(filters, "FILTERS", (*filters.THRESHOLD_FILTERS, switch))
    study = study_from(ROWS, EVERYTHING | {"rules.fold": True})
    (obstacle,) = explain(study, ("tea",), ("scone",)).obstacles
    said = rule_summary(study).hidden[0].reason, obstacle.message, obstacle.fixes[0].label
    assert said == ("as having words", "It has words.", "Allow words")


@pytest.mark.parametrize(
    ("has_sliders", "changes", "expected"),
    [
        (False, {}, "apriori"),
        (False, {"mining.support": 0.1}, "apriori"),
        (False, {"mining.algorithm": "eclat"}, "eclat"),
        (True, {}, "apriori"),
        (True, {"mining.support": 0.1}, "eclat"),
        (True, {"mining.support": 0.1, "mining.algorithm": "apriori"}, "apriori"),
    ],
)
def test_the_page_the_report_and_the_workbook_name_the_miner(has_sliders, changes, expected):
    study = study_from(oracle.random_baskets(1, 200, 8, 0.4), changes)
    study = replace(study, mines_ahead=has_sliders)
    assert rule_miner(study) == expected
    for command in ("rules", "itemsets", "report"):
        assert record(study, COMMANDS[command])["miner"] == expected
    named = {"apriori": "mined with mlxtend's Apriori", "eclat": "mined with Eclat"}
    assert named[expected] in methods(study)
