"""The thresholds in force, and the mining that serves them."""

from dataclasses import replace
from typing import NamedTuple

from wordbasket.analytics.mining.itemsets import FrequentItemsets
from wordbasket.analytics.mining.job import MAX_RULES, MiningJob
from wordbasket.analytics.mining.mine import Algorithm, lowest_fitting, mine, over_budget_error
from wordbasket.analytics.mining.support import min_count_for, round_supports
from wordbasket.analytics.rules.thresholds import (
    Thresholds,
    budget_for,
    choose_thresholds,
    fits_in_sample,
)
from wordbasket.study import Study, view
from wordbasket.views.data import nouns
from wordbasket.views.matrix import (
    ITEMS,
    counts_ahead,
    item_matrix,
    matrix_without_copies,
    sample_matrix,
)
from wordbasket.views.words import preset

MINING = (*ITEMS, "mining", "rules.consequent_length")
# The rules that are mined ahead: few enough to mine in a moment, and to filter within a frame.
_AHEAD_RULES: dict[Algorithm, int] = {"auto": 400_000, "eclat": 400_000, "apriori": 50_000}


class MiningPlan(NamedTuple):
    job: MiningJob
    algorithm: Algorithm


def thresholds(study: Study) -> Thresholds:
    """What the user chose, with the rest from the data and the preset."""
    confidence = study.settings.rules.confidence
    if confidence is None:
        confidence = starting_thresholds(study).confidence
    support, max_length = support_and_length(study)
    min_count = min_count_for(support, item_matrix(study).total)
    return Thresholds(support, min_count, confidence, max_length)


def support_and_length(study: Study) -> tuple[float, int]:
    """The support and the max length in force, without choosing a confidence."""
    mining = study.settings.mining
    if mining.support is None:
        start = starting_thresholds(study)
        return start.support, start.max_length
    return mining.support, mining.max_length or preset(study).max_length


@view(*ITEMS, "mining.max_length")
def starting_thresholds(study: Study) -> Thresholds:
    """The thresholds chosen from the data: as held through a word edit, or else as it is now."""
    held = study.settings.held
    support, confidence, max_length = held.support, held.confidence, held.max_length
    if support is None or confidence is None or max_length is None:
        guess = _guessed_thresholds(study)
        confidence = guess.confidence if confidence is None else confidence
        if support is None or max_length is None:  # each is chosen to suit the other
            return replace(guess, confidence=confidence)
    min_count = min_count_for(support, item_matrix(study).total)
    return Thresholds(support, min_count, confidence, max_length)


def _guessed_thresholds(study: Study) -> Thresholds:
    """The max length falls if rules are too many."""
    chosen, defaults = study.settings.mining.max_length, preset(study)
    shorter = [length for length in (4, 3, 2) if length < defaults.max_length]
    lengths = [chosen] if chosen else [defaults.max_length, *shorter]
    return choose_thresholds(
        item_matrix(study), matrix_without_copies(study), lengths, defaults.hide_redundant
    )


def exact_plan(study: Study) -> MiningPlan:
    """The plan that mines for rules at exactly the support in force."""
    support, max_length = support_and_length(study)
    right = 1 if study.settings.outcome.outcome else study.settings.rules.consequent_length
    job = MiningJob(min_count_for(support, item_matrix(study).total), max_length, right, MAX_RULES)
    return MiningPlan(job, study.settings.mining.algorithm)


def table_plan(study: Study) -> MiningPlan:
    """The rule table's plan: `ahead_plan` once a slider sets the support, or else `exact_plan`."""
    set_by_slider = study.mines_ahead and study.settings.mining.support is not None
    return ahead_plan(study) if set_by_slider or counts_ahead(study) else exact_plan(study)


@view(*MINING)
def ahead_plan(study: Study) -> MiningPlan:
    """A plan at a lower support, so that nearby slider positions need no more mining.

    It aims at a quarter of the starting support, halved until the support in force is above it.
    If no such plan is within the budget, it is `exact_plan`.
    """
    exact, aim = exact_plan(study), max(starting_thresholds(study).min_count // 4, 1)
    while aim > exact.job.min_count:
        aim //= 2
    rounded = sorted(round_supports(item_matrix(study).total))
    counts = [aim, *(count for count in rounded if aim < count <= exact.job.min_count)]

    def fits(count: int) -> bool:
        plan = cheap_plan(study, count)
        return _may_fit(study, plan) and try_mining(study, plan) is not None

    count = lowest_fitting(counts, lambda count: _may_fit(study, cheap_plan(study, count)))
    count = lowest_fitting([each for each in counts if count and each >= count], fits)
    return exact if count is None else cheap_plan(study, count)


@view(*ITEMS)
def _may_fit(study: Study, plan: MiningPlan) -> bool:
    """False if a sample shows that the plan is over its budget, which spares mining it in full."""
    return fits_in_sample(sample_matrix(study), item_matrix(study).total, plan.job) is not False


def cheap_plan(study: Study, min_count: int) -> MiningPlan:
    """A plan with a small budget, for looking below the support. Sliders prefer Eclat."""
    job, algorithm = exact_plan(study)
    budget = budget_for(item_matrix(study), _AHEAD_RULES[algorithm])
    algorithm = "eclat" if algorithm == "auto" and study.mines_ahead else algorithm
    return MiningPlan(job._replace(min_count=min_count, budget=budget), algorithm)


@view(*ITEMS)
def try_mining(study: Study, plan: MiningPlan) -> FrequentItemsets | None:
    """The plan's itemsets, or None if they exceed its budget."""
    return mine(item_matrix(study), *plan)


@view(*ITEMS)
def mined(study: Study, plan: MiningPlan) -> FrequentItemsets:
    """The plan's itemsets, or an error that names settings within the budget."""
    if (itemsets := try_mining(study, plan)) is None:
        raise over_budget_error(item_matrix(study), plan.job, nouns(study))
    return itemsets
