"""Counts of hidden rules, advice on an empty table, and the ranges and curves of the sliders."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from msgspec.structs import replace

from wordbasket.analytics.documents.description import too_many_message
from wordbasket.analytics.errors import Fix
from wordbasket.analytics.formulas import ratio
from wordbasket.analytics.mining.mine import is_eclat_loaded
from wordbasket.analytics.mining.support import rounded
from wordbasket.analytics.rules.diagnosis import HiddenRules, hidden_rules, why_no_rules
from wordbasket.analytics.rules.filters import SUPPORT, THRESHOLD_FILTERS, Advice
from wordbasket.analytics.rules.plots import Curve, confidence_curve, support_curve
from wordbasket.analytics.rules.thresholds import common_pair_counts
from wordbasket.analytics.tables.sorting import sort_and_filter
from wordbasket.analytics.wording import counted
from wordbasket.study import DOCUMENTS, Study, view
from wordbasket.views.arrangement import as_on_screen
from wordbasket.views.chance import significant_share
from wordbasket.views.data import nouns, numbers
from wordbasket.views.matrix import ITEMS, find_item, item_matrix, sample_matrix
from wordbasket.views.mining import (
    ahead_plan,
    cheap_plan,
    starting_thresholds,
    table_plan,
    thresholds,
    try_mining,
)
from wordbasket.views.rules import RULES, filter_words, mined_selection, rule_selection, rule_table
from wordbasket.views.words import preset


@dataclass(frozen=True, eq=False)
class RuleSummary:
    """The counts of hidden rules, and the advice, that are shown with `rule_table`."""

    hidden: tuple[HiddenRules, ...]
    overall_mean: float | None
    notes: tuple[Advice, ...]  # about typed words and a shortened max length
    why_empty: Advice | None

    @property
    def is_narrowed(self) -> bool:
        """Whether a filter hides rules, other than the redundant ones."""
        return any(each.path != "rules.hide_redundant" for each in self.hidden)


@view(*RULES)
def rule_summary(study: Study) -> RuleSummary:
    column = study.settings.average.mean
    return RuleSummary(
        hidden=hidden_rules(rule_selection(study)),
        overall_mean=None if column is None else overall_mean(study, column),
        notes=(*_length_notes(study), *_word_notes(study)),
        why_empty=None if len(rule_table(study)) else _why_empty(study),
    )


def rule_remarks(study: Study) -> Iterator[str]:
    """The summary as lines for the command line."""
    summary = rule_summary(study)
    yield from (each.message for each in summary.notes)
    yield from (f"{each.rules:,} hidden {each.reason}." for each in summary.hidden)
    if len(shown := as_on_screen(study, "rules", rule_table(study))):
        yield significant_share(
            sort_and_filter(shown, replace(study.settings.arrangement, sort=())), "rules"
        )
    if why := summary.why_empty:
        yield " ".join([why.message, *(f"{fix.label}." for fix in why.fixes[:1])])


def slider_curves(study: Study) -> tuple[Curve, Curve]:
    """The number of rules along the support slider, and along the confidence slider.

    The first screen does not wait for Eclat to load: until it has, lower supports are unknown.
    """
    plan = ahead_plan(study) if is_eclat_loaded() else table_plan(study)
    selection = mined_selection(study, plan)
    by_support = support_curve(selection, *support_range(study), plan.job.min_count)
    return by_support, confidence_curve(selection)


def support_range(study: Study) -> tuple[float, float]:
    """The ends of the support slider, which move only for a typed value outside them."""
    low, high = _usual_range(study)
    support = max(thresholds(study).support, 1 / max(item_matrix(study).total, 1))
    return min(low, support), max(high, support)


@view(*ITEMS, "mining.max_length")
def _usual_range(study: Study) -> tuple[float, float]:
    """From well below the starting support up to that of the commonest pair."""
    start, matrix = starting_thresholds(study).support, sample_matrix(study)
    total = max(item_matrix(study).total, 1)
    # A high start means dense data, whose rules multiply within a short way.
    low = max(rounded(max(start / 16, start * start), 1), 1 / total)
    high = rounded(max(common_pair_counts(matrix)[0] / max(matrix.total, 1), start), 1, up=True)
    return min(low, 0.5), min(max(high, 2 * low), 1)


@view(*DOCUMENTS, "scores")
def overall_mean(study: Study, column: str) -> float:
    """The mean of a column over all the documents that have a number in it."""
    values = numbers(study, column)
    known = values[np.isfinite(values)]
    return float(ratio(known.sum(), len(known)))


def _length_notes(study: Study) -> list[Advice]:
    length = thresholds(study).max_length
    if study.settings.mining.max_length or length in (1, preset(study).max_length):
        return []
    return [Advice(f"The max length starts at {length}, because longer rules are too many.")]


def _word_notes(study: Study) -> list[Advice]:
    """For each typed word that is renamed, not counted or too rare to be in any rule."""
    frequency, min_count, notes = item_matrix(study).frequency, thresholds(study).min_count, {}
    for word_filter, word in filter_words(study):
        item = find_item(study, word)
        if word_filter.required and item.term is not None and frequency[item.term] < min_count:
            in_documents = counted(int(frequency[item.term]), nouns(study).documents)
            notes[word] = Advice(f'"{word}" is in {in_documents}, below the support.')
        elif item.reason:
            notes[word] = Advice(item.reason, item.fixes)
    return list(notes.values())


def _why_empty(study: Study) -> Advice:
    plan, noun = ahead_plan(study), nouns(study)
    too_many = Advice(too_many_message(noun, "rules"))
    if plan.job.max_length < 2:
        if study.settings.mining.max_length is None:
            return too_many
        fix = Fix("Raise the max length to 2", {"mining.max_length": 2})
        return Advice(f"A rule has at least two {noun.words}, but the max length is 1.", (fix,))
    # Halve the support, while that is cheap, until some rule passes all but the thresholds.
    selection = mined_selection(study, plan)
    while plan.job.min_count > 1 and not selection.passing(ignoring=THRESHOLD_FILTERS).any():
        if try_mining(study, deeper := cheap_plan(study, plan.job.min_count // 2)) is None:
            break
        plan, selection = deeper, mined_selection(study, deeper)
    if len(selection.rules):
        return why_no_rules(selection)
    if plan.job.min_count == 1:
        pair = f"two different {noun.words}"
        pair = f"one of the {noun.words} and an outcome" if study.settings.outcome.outcome else pair
        return Advice(f"There are no rules, because no {noun.document} holds {pair}.")
    if study.settings.mining.support is None and study.settings.held.support is None:
        return too_many
    start = dict.fromkeys(["mining.support", "mining.max_length", "rules.confidence"])
    fix = Fix("Go back to the starting thresholds", start)
    return Advice(f"No rule passes {SUPPORT.phrase(selection)}.", (fix,))
