"""The thresholds in force, and the mining that serves them."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from wordbasket.analytics.errors import InputError
from wordbasket.analytics.mining.itemsets import Itemsets
from wordbasket.analytics.mining.mine import Algorithm, mine
from wordbasket.analytics.mining.partitions import MOST_RULES, Job
from wordbasket.analytics.mining.refusal import refusal
from wordbasket.analytics.mining.support import min_count_for
from wordbasket.analytics.rules.filters import Thresholds
from wordbasket.analytics.rules.start import start, trial
from wordbasket.study import Study, view
from wordbasket.views.matrix import ITEMS, item_matrix
from wordbasket.views.nouns import nouns
from wordbasket.views.words import preset

_HOME_SHARES = (0.25, 0.5, 0.8)  # of the starting support, tried in turn as the first floor
_HOME_BUDGET = 400_000
_RUNGS = (1, 4, 16)  # floors below that one, to each halving of the support
_RUNG_BUDGET = 2_000_000


class Plan(NamedTuple):
    job: Job
    algorithm: Algorithm


def thresholds(study: Study) -> Thresholds:
    """What the user chose, with the rest from the data and the preset."""
    confidence = study.settings.rules.confidence
    if confidence is None:
        confidence = starting_thresholds(study).confidence
    support, max_length = support_and_length(study)
    return Thresholds(
        support, min_count_for(support, item_matrix(study).total), confidence, max_length
    )


def support_and_length(study: Study) -> tuple[float, int]:
    mining = study.settings.mining
    if mining.support is None:
        found = starting_thresholds(study)
        return found.support, found.max_length
    return mining.support, mining.max_length or preset(study).max_length


@view(*ITEMS, "mining.max_length")
def starting_thresholds(study: Study) -> Thresholds:
    """If the preset's max length explodes at every useful support, this has a shorter one."""
    chosen, usual = study.settings.mining.max_length, preset(study)
    shorter = [length for length in (4, 3, 2) if length < usual.max_length]
    lengths = [chosen] if chosen else [usual.max_length, *shorter]
    return start(item_matrix(study), lengths, usual.hide_redundant)


@view(*ITEMS)
def attempt(study: Study, plan: Plan) -> Itemsets | None:
    return mine(item_matrix(study), *plan)


def mined(study: Study, plan: Plan) -> Itemsets:
    """The plan's itemsets, or an error that names settings within the budget."""
    if (found := attempt(study, plan)) is None:
        error = _refusal(study, plan.job)
        raise InputError(str(error), *error.fixes)
    return found


def exact_plan(study: Study) -> Plan:
    """Mining for rules at the very support in force."""
    support, max_length = support_and_length(study)
    right = 1 if study.settings.outcome.outcome else study.settings.rules.consequent_length
    job = Job(min_count_for(support, item_matrix(study).total), max_length, right, MOST_RULES)
    return Plan(job, study.settings.mining.algorithm)


def floor_plan(study: Study) -> Plan:
    """Mining at a floor that nearby supports share, or at the exact one if no floor is cheap."""
    exact = exact_plan(study)
    floors = _floors(study, exact)
    return next((plan for plan in floors if attempt(study, plan) is not None), exact)


def home_plan(study: Study) -> Plan | None:
    """The floor for every support from somewhat below the starting one upwards."""
    count = starting_thresholds(study).count
    plans = (trial_plan(study, max(int(count * share), 1)) for share in _HOME_SHARES)
    return next((plan for plan in plans if attempt(study, plan) is not None), None)


def trial_plan(study: Study, least: int) -> Plan:
    """Mining that is given up unless it is quick."""
    job, chosen = exact_plan(study)
    job, usual = trial(item_matrix(study), job._replace(least=least, budget=_HOME_BUDGET))
    algorithms: dict[str, Algorithm] = {"apriori": "quick", "auto": usual}
    return Plan(job, algorithms.get(chosen, chosen))


def _floors(study: Study, exact: Plan) -> Iterator[Plan]:
    if (home := home_plan(study)) and home.job.least <= exact.job.least:
        yield home
    total = max(item_matrix(study).total, 1)
    algorithm: Algorithm = "quick" if exact.algorithm == "apriori" else exact.algorithm
    for rungs in _RUNGS:
        halvings = math.ceil(math.log2(total / exact.job.least) * rungs) / rungs
        least = min(max(int(total / 2**halvings), 1), exact.job.least)
        yield Plan(exact.job._replace(least=least, budget=_RUNG_BUDGET), algorithm)


@view(*ITEMS)
def _refusal(study: Study, job: Job) -> InputError:
    return refusal(item_matrix(study), job, nouns(study).say)
