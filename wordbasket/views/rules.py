"""The table of rules."""

from collections.abc import Callable, Iterable

import msgspec
import numpy as np

from wordbasket.analytics.arrays import Floats, Ints
from wordbasket.analytics.rules.filters import WORD_FILTERS, Sieve
from wordbasket.analytics.rules.marks import verdicts
from wordbasket.analytics.rules.ruleset import rules_from
from wordbasket.analytics.rules.scores import Scores, mean_of, scores_of
from wordbasket.analytics.rules.table import listing
from wordbasket.analytics.tables.lazy_table import LazyTable
from wordbasket.analytics.text.lookup import Lookup
from wordbasket.study import Study, view
from wordbasket.views.data import numbers
from wordbasket.views.matrix import ITEMS, item_matrix
from wordbasket.views.mining import Plan, exact_plan, floor_plan, mined, thresholds
from wordbasket.views.vocabulary import lookup
from wordbasket.views.words import preset

RULES = (*ITEMS, "mining", "average", "rules")
_VERY_MANY = 500_000


@view(*RULES)
def rule_table(study: Study) -> LazyTable:
    """The rules that pass the thresholds and filters, with every measure.

    With `ahead` the table is the same, but it is filtered from rules mined below the support
    and at any confidence, so that the next move of a slider needs no mining.
    """
    plan = floor_plan(study) if study.mines_ahead else exact_plan(study)
    confidence = 0 if study.mines_ahead else thresholds(study).confidence
    sieve = sieve_at(study, plan, confidence)
    table = listing(sieve, sieve.shown())
    if study.settings.average.mean is None:
        return table
    return table.with_columns({"mean": _means(study, plan, confidence)})


def work_ahead(study: Study, shown: Iterable[str]) -> None:
    """Among very many rules, fill the costly columns that a sort or a filter would wait for."""
    plan = floor_plan(study)
    if len(_scores(study, plan, 0).rules) >= _VERY_MANY:
        for name in (*shown, "significant"):
            _fill(study, plan, name)


def sieve_at(study: Study, plan: Plan, confidence: float = 0) -> Sieve:
    return sieve_of(study, _scores(study, plan, confidence), _verdicts(study, plan, confidence))


def sieve_of(study: Study, scores: Scores, marked: Ints) -> Sieve:
    settings = study.settings.rules
    if settings.hide_redundant is None:
        settings = msgspec.structs.replace(settings, hide_redundant=preset(study).hide_redundant)
    words = {
        name: {word: find_item(study, word).term for word in typed}
        for name in WORD_FILTERS
        if (typed := getattr(settings, name))
    }
    return Sieve(scores, marked, thresholds(study), settings, words)


@view(*ITEMS)
def find_item(study: Study, typed: str) -> Lookup:
    """What a typed word or outcome is counted as. `term` is an index into `items(study)`."""
    known, typed = item_matrix(study), typed.strip()
    if (item := known.find(typed)) is not None:
        return Lookup(typed, item, "")
    outcomes = np.flatnonzero(known.is_outcome).tolist()
    for outcome, name in zip(
        outcomes, known.names.filter(known.is_outcome).to_pylist(), strict=True
    ):
        if name.casefold().replace(" ", "") == typed.casefold().replace(" ", ""):
            return Lookup(typed, outcome, "")
    found = lookup(study, typed)
    if found.term is None:
        return found
    return found._replace(term=int(np.flatnonzero(~known.is_outcome)[found.term]))


@view(*ITEMS)
def _scores(study: Study, plan: Plan, confidence: float) -> Scores:
    rules = rules_from(item_matrix(study), mined(study, plan), plan.job.right, confidence)
    return scores_of(rules, plan.job.max_length, plan.job.right)


@view(*ITEMS, "average")
def _fill(study: Study, plan: Plan, name: str) -> None:
    scores = _scores(study, plan, 0)
    costly: dict[str, Callable[[Ints], object]] = {
        "adjusted_lift": scores.adjusted_lift.fill,
        "p_value": scores.p_value.fill,
        "significant": scores.banded_p_value.fill,
        "mean": lambda rows: _means(study, plan, 0)(rows),
    }
    if name in costly:
        costly[name](np.arange(len(scores.rules)))


@view(*ITEMS, "rules.marks")
def _verdicts(study: Study, plan: Plan, confidence: float) -> Ints:
    return verdicts(_scores(study, plan, confidence).rules, study.settings.rules.marks)


@view(*ITEMS, "average")
def _means(study: Study, plan: Plan, confidence: float) -> Callable[[Ints], Floats]:
    values = numbers(study, study.settings.average.mean or "")
    return mean_of(_scores(study, plan, confidence).rules, values)
