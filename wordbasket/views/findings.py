"""Findings: families of significant rules, each with the words in which people put it."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from wordbasket.analytics.arrays import Ints
from wordbasket.analytics.documents.scores import scale_points
from wordbasket.analytics.errors import Fix
from wordbasket.analytics.mining.support import support_for
from wordbasket.analytics.progress import report
from wordbasket.analytics.rules.families import Families, FamilyFinder
from wordbasket.analytics.rules.filters import Advice, Selection
from wordbasket.analytics.rules.measures import measure_table
from wordbasket.analytics.rules.ruleset import RuleSet
from wordbasket.analytics.rules.statistics import RuleStatistics
from wordbasket.analytics.significance import ALPHA
from wordbasket.analytics.tables.lazy_table import Column, LazyTable, join_sides
from wordbasket.analytics.text.wordings import Wording
from wordbasket.analytics.wording import counted, number_text
from wordbasket.study import DOCUMENTS, Study, view
from wordbasket.views.arrangement import as_on_screen
from wordbasket.views.chance import chance_message
from wordbasket.views.data import (
    encoded_column,
    nouns,
    numbers,
    numeric_score_column,
    score_column,
    table,
)
from wordbasket.views.drivers import poor_cut, runs_downwards
from wordbasket.views.matrix import (
    ITEMS,
    counts_ahead,
    item_matrix,
    matrix_without_copies,
    outcome_items,
)
from wordbasket.views.mining import ahead_plan, thresholds
from wordbasket.views.passages import wording
from wordbasket.views.rule_summary import overall_mean, rule_summary
from wordbasket.views.rules import RULES, rule_selection, rule_table

FINDINGS = (*RULES, "findings", "columns")
_PER_OUTCOME, _IN_ALL = 5, 20  # findings; the more of these two is shared among the outcomes
_MAX_PREPARED = 200_000  # documents; with more, a slider would wait for the preparing
# Supports, as multiples of the lowest that is mined, each with a confidence or the starting one.
_PREPARED = (3, None), (4, 0.4), (4, 0.6), (4, 0.8), (2, None), (1.4, None), (1, None), (1, 0.6)
_PREPARED_ROWS = 40
_START = dict.fromkeys(["mining.support", "mining.max_length", "rules.confidence"])
NO_OUTCOME = dict.fromkeys(["outcome.outcome", "findings.per_outcome", *_START])


@dataclass(frozen=True, eq=False)
class FindingSet:
    table: LazyTable  # the heads. Its rows are numbered as the rules are
    families: Families
    unlisted: int  # findings beyond the few of each outcome
    mean_column: str | None
    overall_mean: float | None
    overall_deviation: float  # the standard deviation about that mean

    def members(self, head: int) -> Ints:
        """The other rules of a head's family, strongest first."""
        members, head_of = self.families
        return members.compress((head_of == head) & (members != head))


def finding_table(study: Study) -> LazyTable:
    """The head of each family, strongest first. With an outcome, a few for each of its values."""
    return findings(study).table


@view(*FINDINGS)
def findings(study: Study) -> FindingSet:
    """The findings among the rules that pass the thresholds and all the filters."""
    study = study.changed({"average.mean": _mean_column(study)})
    selection = rule_selection(study)
    rows = np.sort(as_on_screen(study, "rules", rule_table(study)).rows)
    if (selection.settings.max_lift or np.inf) > 1:  # or else avoidance is what is asked for
        rows = rows.compress(selection.rules.lift[rows] > 1)
    rows = selection.statistics.strongest_first(rows.compress(selection.is_significant(rows)))
    families = _finder(study, selection.statistics).families(rows, selection.levels(rows))
    heads = every = families.heads
    if study.settings.outcome.outcome:
        heads = _few_of_each_outcome(study, selection.rules, every)
    column = study.settings.average.mean
    overall, deviation = (None, 0.0) if column is None else _mean_and_deviation(study, column)
    listed = _tabulate(study, selection, families, heads, overall)
    return FindingSet(listed, families, len(every) - len(heads), column, overall, deviation)


def prepare_for_sliders(study: Study) -> None:
    """Work out the tests, overlaps and wordings that a first move of a slider would wait for."""
    given, total = study.settings, item_matrix(study).total
    is_worthwhile = total <= _MAX_PREPARED or counts_ahead(study)
    if given.mining.support is None and given.rules.confidence is None and is_worthwhile:
        lowest = ahead_plan(study).job.min_count
        for factor, confidence in _PREPARED:
            support = support_for(min(round(factor * lowest), total), total)
            confidence = confidence or thresholds(study).confidence
            near = study.changed({"mining.support": support, "rules.confidence": confidence})
            finding_table(near)[:_PREPARED_ROWS].values("wording")


def rule_wording(study: Study, antecedent: list[str], consequent: list[str]) -> Wording:
    """The wording of a rule's terms, in its own documents."""
    return wording(study, tuple(sorted(antecedent + consequent)))


def per_outcome(study: Study) -> int:
    """The most findings for each value of the outcome."""
    if (given := study.settings.findings.per_outcome) or not study.settings.outcome.outcome:
        return given or _IN_ALL
    values = len(study.settings.rules.right or outcome_items(study)[0])
    return max(_PER_OUTCOME, _IN_ALL // values)


def low_scores(study: Study) -> Fix | None:
    """The settings that show what goes with poor scores, or with each score if they are words."""
    if (column := score_column(study)) is None:
        return None
    changes = {"outcome.outcome": column, **_START}
    if not numeric_score_column(study) or (poor := poor_cut(study)) is None:
        return Fix(f"What goes with each {column}?", changes)
    scores = encoded_column(study, column)
    cut = scores.required_bounds(poor.value)[0]
    if poor.operator in ("<=", ">"):  # a range starts with the next score
        cut = next((point for point in scale_points(scores) if point > cut), cut)
    end = "high" if runs_downwards(study) else "low"
    return Fix(
        f"What goes with a {end} {column}?", changes | {"outcome.outcome_cuts": [number_text(cut)]}
    )


def why_no_findings(study: Study) -> Advice:
    """Why there is no finding: there is no rule, or chance could explain each one."""
    if why := rule_summary(study).why_empty:
        return why
    rules, noun = as_on_screen(study, "rules", rule_table(study)), nouns(study)
    if not len(rules):
        return Advice("No rule passes the filters of the table of rules.")
    fixes = []
    if (usual := study.changed(_START)).settings != study.settings and len(finding_table(usual)):
        fixes.append(Fix("Go back to the starting thresholds", _START))
    if fixes or rule_summary(study).is_narrowed:
        left = f"the {counted(len(rules), 'rules')} left by these thresholds and filters"
        return Advice(f"Chance could explain {left}.", tuple(fixes))
    opening = f"No {noun.words} go together"
    if column := study.settings.outcome.outcome:
        opening = f"No {noun.word} goes with a value of {column}"
    return Advice(chance_message(study, opening))


def finding_remarks(study: Study) -> Iterator[str]:
    """Lines for the command line."""
    found = findings(study)
    yield from (each.message for each in rule_summary(study).notes)
    if not len(found.table):
        offer = " The command rules lists the rules untested." * bool(len(rule_table(study)))
        yield why_no_findings(study).message + offer
    if found.unlisted:
        yield f"{counted(found.unlisted, 'weaker findings')} left out. --per-outcome lists more."
    if found.mean_column and len(found.table):
        yield f"The overall mean of {found.mean_column} is {found.overall_mean:.3g}."


def _mean_column(study: Study) -> str | None:
    """The user's choice, or else the scores, unless those are the outcome."""
    column, outcome = numeric_score_column(study), study.settings.outcome.outcome
    if study.settings.average.mean or column is None:
        return study.settings.average.mean
    return None if outcome and table(study).resolve(outcome) == column else column


@view(*DOCUMENTS, "scores")
def _mean_and_deviation(study: Study, column: str) -> tuple[float, float]:
    return overall_mean(study, column), float(pd.Series(numbers(study, column)).std())


@view(*ITEMS)
def _finder(study: Study, statistics: RuleStatistics) -> FamilyFinder:
    finder = FamilyFinder(statistics.rules, matrix_without_copies(study))
    if counts_ahead(study):
        rows = np.flatnonzero(statistics.rules.lift > 1)
        finder.count_ahead(rows[statistics.joint_p_value(rows) <= ALPHA])
    return finder


def _few_of_each_outcome(study: Study, rules: RuleSet, heads: Ints) -> Ints:
    """The strongest of each value, with the values in the column's own order.

    Unless the user says how many, one that repeats the wording of a stronger one is passed over.
    """
    order = {item_matrix(study).find(name): at for at, name in enumerate(outcome_items(study)[0])}
    values = pd.Series(rules.itemsets.vocabulary.ids[rules.sides.right[heads], 0]).map(order)
    if study.settings.findings.per_outcome is None:
        values = values[values.groupby(values).cumcount() < 2 * per_outcome(study)]
        sides = rules.itemsets.vocabulary.decode(rules.sides.whole[heads.take(values.index)])
        texts = [wording(study, tuple(items)).text.lower() for items in sides.to_pylist()]
        values = values[~np.array(list(_repeats(values.tolist(), texts)), bool)]
    kept = values[values.groupby(values).cumcount() < per_outcome(study)]
    return heads.take(kept.sort_values(kind="stable").index)


def _repeats(values: list[int], wordings: list[str]) -> Iterator[bool]:
    """Whether each wording of several words holds, or is part of, an earlier one of its value."""
    earlier: defaultdict[int, list[str]] = defaultdict(list)
    for value, text in zip(values, wordings, strict=True):
        has_several = " " in text
        yield has_several and any(text in other or other in text for other in earlier[value])
        earlier[value] += [text] * has_several


def _tabulate(
    study: Study, selection: Selection, families: Families, heads: Ints, overall: float | None
) -> LazyTable:
    rules = measure_table(selection, heads)
    sizes = np.bincount(families.head_of, minlength=len(selection.rules))

    def sides(rows: Ints) -> pa.Table:
        return LazyTable(rules.columns, rows).select("antecedent", "consequent").arrow()

    def wordings(rows: Ints) -> pa.Array:
        texts = []
        for done, rule in enumerate(sides(rows).to_pylist()):
            report("Finding the wordings", done / len(rows))
            texts.append(rule_wording(study, **rule).text or None)
        return pa.array(texts, pa.string())

    def titles(rows: Ints) -> pa.Array:
        left, right = (join_sides(side.combine_chunks()) for side in sides(rows).columns)
        return pc.binary_join_element_wise(left, right, " ⇒ ")

    columns: dict[str, Column] = {"wording": wordings, "rule": titles, "rules": sizes}
    if (means := selection.means) and overall is not None:
        columns["mean_difference"] = lambda rows: means(rows) - overall
    first = "antecedent", "consequent", "wording", "rules"
    return rules.with_columns(columns).select(*first, *rules.columns, *columns)
