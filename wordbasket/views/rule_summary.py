"""What the dashboard says around the table of rules."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from wordbasket.analytics.errors import Fix
from wordbasket.analytics.measures import ratio
from wordbasket.analytics.mining.itemsets import Miner
from wordbasket.analytics.mining.support import rounded
from wordbasket.analytics.rules import summary
from wordbasket.analytics.rules.filters import THRESHOLDS, WORD_FILTERS, Sieve, Thresholds
from wordbasket.analytics.rules.obstacles import described
from wordbasket.analytics.rules.summary import Advice, Curve, Hidden
from wordbasket.analytics.wording import counted
from wordbasket.study import DOCUMENTS, Study, view
from wordbasket.views.data import numbers
from wordbasket.views.itemsets import miner
from wordbasket.views.matrix import ITEMS, item_matrix
from wordbasket.views.mining import (
    attempt,
    exact_plan,
    floor_plan,
    home_plan,
    starting_thresholds,
    thresholds,
    trial_plan,
)
from wordbasket.views.nouns import nouns
from wordbasket.views.rules import RULES, find_item, rule_table, sieve_at
from wordbasket.views.words import preset


@dataclass(frozen=True, eq=False)
class RuleSummary:
    thresholds: Thresholds
    miner: Miner
    shown: int
    hidden: tuple[Hidden, ...]
    overall_mean: float | None
    support_range: tuple[float, float]
    by_support: Curve
    by_confidence: Curve
    notes: tuple[Advice, ...]  # about typed words and a shortened max length
    empty: Advice | None  # why nothing is shown


@view(*RULES)
def rule_summary(study: Study) -> RuleSummary:
    """Goes with `rule_table(study)`."""
    plan, shown = floor_plan(study), len(rule_table(study))
    sieve, (low, high) = sieve_at(study, plan), support_range(study)
    column = study.settings.average.mean
    return RuleSummary(
        thresholds=sieve.thresholds,
        miner=miner(study),
        shown=shown,
        hidden=summary.hidden(sieve),
        overall_mean=None if column is None else _overall_mean(study, column),
        support_range=(low, high),
        by_support=summary.support_curve(sieve, low, high, plan.job.least),
        by_confidence=summary.confidence_curve(sieve),
        notes=rule_notes(study),
        empty=None if shown else _why_empty(study, sieve, plan.job.least),
    )


def rule_notes(study: Study) -> tuple[Advice, ...]:
    """What to know about the filters' words and the max length. Nothing is mined ahead for it."""
    return (*_length_notes(study), *_word_notes(study))


def support_range(study: Study) -> tuple[float, float]:
    """The ends of the support slider, which move only for a typed value outside them.

    It does not fail when the support in force is past the budget.
    """
    low, high = _usual_range(study.changed({"mining.support": None}))
    total = max(item_matrix(study).total, 1)
    support = max(thresholds(study).support, 1 / total)
    return min(low, support), max(high, support)


@view(*ITEMS, "mining", "rules.consequent_length")
def _usual_range(study: Study) -> tuple[float, float]:
    """Up to the commonest pair, and as far below the first floor as that is below the start."""
    start, total = starting_thresholds(study), max(item_matrix(study).total, 1)
    home = home_plan(study)
    found = attempt(study, home) if home else None
    floor, top = start.count, start.count
    if found is not None:
        floor, top = found.least, int(found.counts[found.lengths == 2].max(initial=top))
    low = max(rounded(start.support * min(floor / start.count, 0.8) ** 2, 1), 1 / total)
    return min(low, 0.5), min(max(rounded(top / total, 1, up=True), 2 * low), 1)


@view(*DOCUMENTS)
def _overall_mean(study: Study, column: str) -> float:
    values = numbers(study, column)
    known = values[np.isfinite(values)]
    return float(ratio(known.sum(), len(known)))


def _length_notes(study: Study) -> list[Advice]:
    length = thresholds(study).max_length
    if study.settings.mining.max_length or length == preset(study).max_length:
        return []
    return [Advice(f"The max length starts at {length}, because longer rules are too many.")]


def _word_notes(study: Study) -> list[Advice]:
    """For each typed word that is renamed, not counted or too rare to be in any rule."""
    known, least, notes = item_matrix(study), thresholds(study).count, {}
    for name, how in WORD_FILTERS.items():
        for word in getattr(study.settings.rules, name):
            found = find_item(study, word)
            count = least if found.term is None else int(known.frequency[found.term])
            if how.required and count < least:
                rare = nouns(study).say(f"is in {counted(count, 'document')}, below the support.")
                notes[word] = Advice(f'"{word}" {rare}')
            elif found.reason:
                notes[word] = Advice(found.reason, found.fixes)
    return list(notes.values())


def _why_empty(study: Study, sieve: Sieve, floor: int) -> Advice:
    say = nouns(study).say
    if sieve.thresholds.max_length < 2:
        fix = Fix("Raise the max length to 2", {"mining.max_length": 2})
        return Advice(say("A rule has at least two words, but the max length is 1."), (fix,))
    # Look further down, while that is quick, for a rule that the filters would let through.
    while floor > 1 and not sieve.passing(but=THRESHOLDS).any():
        plan = trial_plan(study, max(floor // 2, 1))
        if attempt(study, plan) is None:
            break
        sieve, floor = sieve_at(study, plan), plan.job.least
    if len(sieve.rules):
        return summary.blame(sieve, say)
    if floor == 1:
        pair = "a word and an outcome" if study.settings.outcome.outcome else "two different words"
        return Advice(say(f"There are no rules, because no document holds {pair}."))
    start = dict.fromkeys(["mining.support", "mining.max_length", "rules.confidence"])
    return Advice(
        f"No rule passes {described(sieve, 'support')}.",
        (Fix("Go back to the starting thresholds", start),),
    )


def rule_remarks(study: Study) -> Iterator[str]:
    yield from (each.message for each in rule_notes(study))
    for each in summary.hidden(sieve_at(study, exact_plan(study), thresholds(study).confidence)):
        yield f"{each.rules:,} hidden {each.reason}."
    if not len(rule_table(study)) and (why := rule_summary(study).empty):
        yield " ".join([why.message, *(f"{fix.label}." for fix in why.fixes[:1])])
