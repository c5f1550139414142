"""Measure any rule that the user types, and say what keeps it out of the table."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from wordbasket.analytics.errors import Fix, InputError
from wordbasket.analytics.rules.diagnosis import obstacles
from wordbasket.analytics.rules.filters import FOLD, Advice
from wordbasket.analytics.rules.marks import rule_verdicts
from wordbasket.analytics.rules.measures import measure_table
from wordbasket.analytics.rules.ruleset import single_rule, target_items
from wordbasket.analytics.rules.statistics import rule_statistics
from wordbasket.analytics.settings.options import ListChange
from wordbasket.analytics.tables.column_filters import filter_text, filters_on
from wordbasket.analytics.tables.lazy_table import LazyTable
from wordbasket.study import Study, view
from wordbasket.views.arrangement import as_on_screen
from wordbasket.views.data import nouns
from wordbasket.views.marks import marks_on_items
from wordbasket.views.matrix import find_item, item_matrix
from wordbasket.views.mining import exact_plan, mined, table_plan
from wordbasket.views.rules import RULES, rule_means, selection_of


class Contingency(NamedTuple):
    """The documents with both sides, with the left, with the right, and in all."""

    both: int
    left: int
    right: int
    total: int

    def cells(self) -> dict[str, int]:
        """The 2x2 table."""
        both, left, right, total = self
        return {
            "both": both,
            "left_only": left - both,
            "right_only": right - both,
            "neither": total - left - right + both,
        }


@dataclass(frozen=True, eq=False)
class Explanation:
    """A typed rule with its measures, and the `obstacles` that keep it out of the table."""

    antecedent: tuple[str, ...]  # as counted; a word that is not counted stays as typed
    consequent: tuple[str, ...]
    notes: tuple[str, ...]  # about words that are counted under another name
    obstacles: tuple[Advice, ...]
    counts: Contingency | None  # None if a word is not counted
    row: LazyTable | None  # the rule's row of `rule_table`; None if a word is not counted

    @cached_property
    def measures(self) -> dict[str, Any]:
        return {} if self.row is None else self.row.records()[0]

    @property
    def shown(self) -> bool:
        return not self.obstacles


@view(*RULES)
def explain(study: Study, left: tuple[str, ...], right: tuple[str, ...]) -> Explanation:
    """Measure a typed rule. It needs no mining, so its words may be below the support."""
    names = item_matrix(study).names
    sides = [[find_item(study, word) for word in side if word.strip()] for side in (left, right)]
    if not all(sides):
        raise InputError(f"A rule needs at least one {nouns(study).word} on each side.")
    antecedent, consequent = (
        tuple(sorted({w.typed if w.term is None else names[w.term].as_py() for w in side}))
        for side in sides
    )
    if twice := set(antecedent) & set(consequent):
        raise InputError(f'"{min(twice)}" is on both sides of the rule. Take it out of one.')
    words = sides[0] + sides[1]
    notes = tuple(dict.fromkeys(w.reason for w in words if w.reason and w.term is not None))
    if uncounted := tuple(Advice(w.reason, w.fixes) for w in words if w.term is None):
        return Explanation(antecedent, consequent, notes, uncounted, None, None)
    ids = [sorted({w.term for w in side if w.term is not None}) for side in sides]
    return Explanation(antecedent, consequent, notes, *_measured(study, *ids))


def why_missing(study: Study, left: tuple[str, ...], right: tuple[str, ...]) -> Explanation:
    """`explain`, with the table's own obstacles too: its column filters, and a search too large."""
    rule = explain(study, left, right)
    if not (rule.row and rule.counts and rule.counts.both):
        return rule
    reasons = [*rule.obstacles, *failed_column_filters(study, rule.row)]
    advised = {
        path: value
        for each in reasons
        for fix in each.fixes[:1]
        for path, value in fix.changes.items()
    }
    try:
        mined(followed := study.changed(advised), table_plan(followed))
    except InputError as error:
        opening = "Even then there would be no table." if advised else "There is no table."
        reasons.append(Advice(f"{opening} {error}", error.fixes))
    return replace(rule, obstacles=tuple(reasons))


def failed_column_filters(study: Study, row: LazyTable) -> Iterator[Advice]:
    """Advice for each filter in the rule table's headers that this row fails."""
    for each in filters_on(row, "rules", study.settings.columns):
        if not len(as_on_screen(study.changed({"columns.filters": [each]}), "rules", row)):
            fix = Fix("Remove this filter", {"columns.filters": ListChange(remove=(each,))})
            yield Advice(f"The table only has rows where {filter_text(each)}.", (fix,))


def _measured(
    study: Study, left: list[int], right: list[int]
) -> tuple[tuple[Advice, ...], Contingency, LazyTable]:
    job, noun = exact_plan(study).job, nouns(study)
    rules, row = single_rule(item_matrix(study), left, right)
    lengths = max(job.max_length, len(left + right)), max(job.max_consequent, len(right))
    verdicts, means = rule_verdicts(rules, marks_on_items(study)), rule_means(study, rules)
    selection = selection_of(study, rule_statistics(rules, *lengths), verdicts, means)
    # Folding can hide the rule only if its reverse is mined.
    ignored = [FOLD] if any(_why_not_mined(study, right, left)) else []
    counts = Contingency(*(int(np.sum(count)) for count in rules.margins(np.array([row]))))
    reasons = [Advice(f"No {noun.document} holds all of these {noun.words}.")]
    if counts.both:
        reasons = [*_why_not_mined(study, left, right), *obstacles(selection, row, ignored)]
    return tuple(reasons), counts, measure_table(selection, np.array([row]))


def _why_not_mined(study: Study, left: list[int], right: list[int]) -> Iterator[Advice]:
    """Why no rule of this shape is searched for."""
    max_length, words = exact_plan(study).job.max_length, nouns(study).words
    targets = set(target_items(item_matrix(study)).tolist())
    if (length := len(left + right)) > max_length:
        fix = Fix(f"Raise the max length to {length}", {"mining.max_length": length})
        yield Advice(f"It has {length} {words}, and the max length is {max_length}.", (fix,))
    if targets & {*left} or (targets & {*right} and len(right) > 1):
        yield Advice("An outcome can only stand alone on the right side of a rule.")
    elif targets and not targets & {*right}:
        fix = Fix("Use no outcome", {"outcome.outcome": None})
        yield Advice("With an outcome chosen, only its values are on the right side.", (fix,))
    limit, size = study.settings.rules.consequent_length, f"{len(right)} {words} on the right"
    if len(right) > limit and not targets & {*right}:
        fix = Fix(f"Allow {size}", {"rules.consequent_length": len(right)})
        yield Advice(f"It has {size}, and the most allowed is {limit}.", (fix,))
