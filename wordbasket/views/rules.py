"""The table of rules."""

from collections.abc import Iterable

import msgspec
import numpy as np

from wordbasket.analytics.arrays import Ints
from wordbasket.analytics.mining.itemsets import Miner
from wordbasket.analytics.rules.filters import FILTERS, Selection, WordFilter
from wordbasket.analytics.rules.marks import rule_verdicts
from wordbasket.analytics.rules.measures import measure_table
from wordbasket.analytics.rules.ruleset import RuleSet, generate_rules
from wordbasket.analytics.rules.statistics import (
    MeanColumn,
    RuleStatistics,
    mean_column,
    rule_statistics,
)
from wordbasket.analytics.settings.options import value_at
from wordbasket.analytics.tables.lazy_table import LazyTable
from wordbasket.study import Study, view
from wordbasket.views.data import nouns, numbers
from wordbasket.views.marks import marks_on_items
from wordbasket.views.matrix import ITEMS, counts_ahead, find_item, implied_pairs, item_matrix
from wordbasket.views.mining import MiningPlan, mined, table_plan, thresholds
from wordbasket.views.words import preset

RULES = (*ITEMS, "mining", "average", "scores", "rules")
_PRECOMPUTE_FROM = 500_000  # rules


@view(*RULES)
def rule_table(study: Study) -> LazyTable:
    """The rules that pass the thresholds and filters, with every measure."""
    selection = rule_selection(study)
    return measure_table(selection, np.flatnonzero(selection.passing()))


def rule_miner(study: Study) -> Miner:
    """The miner that found the rules of `rule_table`."""
    return mined(study, table_plan(study)).miner


def rule_selection(study: Study) -> Selection:
    """The mined rules with their filters. With sliders, those of any confidence are included."""
    confidence = 0 if study.mines_ahead else thresholds(study).confidence
    return mined_selection(study, table_plan(study), confidence)


def mined_selection(study: Study, plan: MiningPlan, confidence: float = 0) -> Selection:
    """The plan's rules that reach `confidence`, under the study's filters."""
    key = study, plan, confidence
    return selection_of(study, _statistics(*key), _verdicts(*key), _means(*key))


def selection_of(
    study: Study, statistics: RuleStatistics, verdicts: Ints, means: MeanColumn | None
) -> Selection:
    """Join rules, their marks and their means to the study's thresholds and filters."""
    settings = study.settings.rules
    if settings.hide_redundant is None:
        settings = msgspec.structs.replace(settings, hide_redundant=preset(study).hide_redundant)
    items = {word: find_item(study, word).term for _, word in filter_words(study)}
    if not (implied := implied_pairs(study, item_matrix(study))):
        settings = msgspec.structs.replace(settings, hide_implied=False)
    limits = thresholds(study)
    return Selection(statistics, limits, settings, verdicts, items, means, nouns(study), implied)


def rule_means(study: Study, rules: RuleSet) -> MeanColumn | None:
    """The mean of the chosen column in each rule's documents, or None if none is chosen."""
    column = study.settings.average.mean
    return None if column is None else mean_column(rules, numbers(study, column))


def filter_words(study: Study) -> list[tuple[WordFilter, str]]:
    """Each word that was typed into a filter, with that filter."""
    filters = (each for each in FILTERS if isinstance(each, WordFilter))
    return [(each, word) for each in filters for word in value_at(study.settings, each.path)]


def precompute_measures(study: Study, names: Iterable[str]) -> None:
    """Among very many rules, compute the columns that a sort or a filter would wait for."""
    if len(rule_selection(study).rules) >= _PRECOMPUTE_FROM:
        for name in (*names, "significant"):
            _precompute(study, table_plan(study), name)


@view(*ITEMS)
def _statistics(study: Study, plan: MiningPlan, confidence: float) -> RuleStatistics:
    job = plan.job
    rules = generate_rules(item_matrix(study), mined(study, plan), job.max_consequent, confidence)
    statistics = rule_statistics(rules, job.max_length, job.max_consequent)
    if counts_ahead(study):
        statistics.count_bands()
        statistics.joint_p_value.fill(np.arange(len(rules)))
    return statistics


@view(*ITEMS, "rules.marks")
def _verdicts(study: Study, plan: MiningPlan, confidence: float) -> Ints:
    return rule_verdicts(_statistics(study, plan, confidence).rules, marks_on_items(study))


@view(*ITEMS, "average", "scores")
def _means(study: Study, plan: MiningPlan, confidence: float) -> MeanColumn | None:
    means = rule_means(study, rules := _statistics(study, plan, confidence).rules)
    if means and counts_ahead(study):
        means(np.arange(len(rules)))
    return means


@view(*ITEMS, "average", "scores")
def _precompute(study: Study, plan: MiningPlan, name: str) -> None:
    statistics = _statistics(study, plan, 0)
    costly = {
        "adjusted_lift": statistics.adjusted_lift.fill,
        "p_value": statistics.p_value.fill,
        "significant": statistics.joint_p_value.fill,
        "mean": _means(study, plan, 0),
    }
    if compute := costly.get(name):
        compute(np.arange(len(statistics.rules)))
