"""Measure any rule that the user types, and say what keeps it out of the table."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from wordbasket.analytics.errors import InputError
from wordbasket.analytics.rules.filters import Sieve
from wordbasket.analytics.rules.marks import verdicts
from wordbasket.analytics.rules.obstacles import Obstacle, obstacle, obstacles
from wordbasket.analytics.rules.scores import mean_of, scores_of
from wordbasket.analytics.rules.single import single_rule
from wordbasket.analytics.rules.table import listing
from wordbasket.study import Study, view
from wordbasket.views.data import numbers
from wordbasket.views.matrix import item_matrix
from wordbasket.views.mining import exact_plan
from wordbasket.views.nouns import nouns
from wordbasket.views.rules import RULES, find_item, sieve_of


class Counts(NamedTuple):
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
    antecedent: tuple[str, ...]  # as counted; a word that is not counted stays as typed
    consequent: tuple[str, ...]
    notes: tuple[str, ...]  # about words that are counted under another name
    obstacles: tuple[Obstacle, ...]
    counts: Counts | None  # None if a word is not counted
    measures: dict[str, Any]  # the rule's row of `rule_table`; empty if a word is not counted

    @property
    def shown(self) -> bool:
        return not self.obstacles


@view(*RULES)
def explain(study: Study, left: tuple[str, ...], right: tuple[str, ...]) -> Explanation:
    """Nothing is mined for this, so it serves for rare words and past the budget too."""
    names, say = item_matrix(study).names, nouns(study).say
    sides = [[find_item(study, word) for word in side if word.strip()] for side in (left, right)]
    if not all(sides):
        raise InputError(say("A rule needs at least one word on each side."))
    antecedent, consequent = (
        tuple(sorted({w.typed if w.term is None else names[w.term].as_py() for w in side}))
        for side in sides
    )
    if twice := set(antecedent) & set(consequent):
        raise InputError(f'"{min(twice)}" is on both sides of the rule. Take it out of one.')
    words = dict.fromkeys((w.term, w.reason) for side in sides for w in side)
    notes = tuple(reason for term, reason in words if reason and term is not None)
    if lost := [w for side in sides for w in side if w.term is None]:
        found = tuple(Obstacle("words", word.reason, word.fixes) for word in lost)
        return Explanation(antecedent, consequent, notes, found, None, {})
    ids = [sorted({w.term for w in side if w.term is not None}) for side in sides]
    return Explanation(antecedent, consequent, notes, *_measured(study, *ids))


def _measured(
    study: Study, left: list[int], right: list[int]
) -> tuple[tuple[Obstacle, ...], Counts, dict[str, Any]]:
    job, say = exact_plan(study).job, nouns(study).say
    rules, row = single_rule(item_matrix(study), left, right)
    scores = scores_of(rules, max(job.max_length, len(left + right)), max(job.right, len(right)))
    sieve = sieve_of(study, scores, verdicts(rules, study.settings.rules.marks))
    table = listing(sieve, np.array([row]))
    if (column := study.settings.average.mean) is not None:
        table = table.with_columns({"mean": mean_of(rules, numbers(study, column))})
    counts = Counts(*(int(np.sum(count)) for count in rules.margins(table.rows)))
    if not counts.both:
        found = [Obstacle("support", say("No document holds all of these words."))]
    else:
        found = [*_shape(study, left, right), *obstacles(sieve, row, say)]
    if not found and not any(_shape(study, right, left)):
        found = list(_folded(sieve, row))
    return tuple(found), counts, table.records()[0]


def _shape(study: Study, left: list[int], right: list[int]) -> Iterator[Obstacle]:
    """Why no rule of this shape is mined."""
    job, say, is_outcome = exact_plan(study).job, nouns(study).say, item_matrix(study).is_outcome
    if (length := len(left + right)) > job.max_length:
        message = say(f"It has {length} words, and the max length is {job.max_length}.")
        yield obstacle("mining.max_length", message, f"Raise the max length to {length}", length)
    if is_outcome[left].any() or (is_outcome[right].any() and len(right) > 1):
        yield Obstacle("outcome", "An outcome can only stand alone on the right side of a rule.")
    elif is_outcome.any() and not is_outcome[right].any():
        message = "With an outcome chosen, only its values are on the right side."
        yield obstacle("outcome.outcome", message, "Use no outcome", None)
    most = study.settings.rules.consequent_length
    if len(right) > most and not is_outcome[right].any():
        message = say(f"It has {len(right)} words on the right, and the most allowed is {most}.")
        label = say(f"Allow {len(right)} words on the right")
        yield obstacle("rules.consequent_length", message, label, len(right))


def _folded(sieve: Sieve, row: int) -> Iterator[Obstacle]:
    if row not in sieve.shown():
        message = "It is folded into its mirror rule, which is at least as confident."
        yield obstacle("rules.fold", message, "Show mirror rules apart", False)
