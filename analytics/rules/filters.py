"""The registry of rule filters, and the rules that pass them.

The table, its counts of hidden rules, the sidebar, the advice for an empty table and "Why is a
rule missing?" all read `FILTERS`.
"""

import math
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

import numpy as np

from wordbasket.analytics.arrays import Floats, Ints, Mask
from wordbasket.analytics.errors import Fix
from wordbasket.analytics.mining.support import rounded, support_for
from wordbasket.analytics.rules.marks import VERDICTS
from wordbasket.analytics.rules.measures import MEASURES, measure_table
from wordbasket.analytics.rules.ruleset import RuleSet
from wordbasket.analytics.rules.statistics import MeanColumn, RuleStatistics
from wordbasket.analytics.rules.thresholds import Thresholds
from wordbasket.analytics.settings import Settings
from wordbasket.analytics.settings.options import ListChange, Option, options
from wordbasket.analytics.settings.rules import Rules
from wordbasket.analytics.wording import Nouns, counted, number_text

_ROUNDING = 1e-15  # the most that subtracting two confidences can be off by


class Advice(NamedTuple):
    """Something that the user should know, such as why a rule is hidden, and what would help."""

    message: str
    fixes: tuple[Fix, ...] = ()


@dataclass(frozen=True, eq=False)
class Selection:
    """Mined rules under one choice of thresholds and filters."""

    statistics: RuleStatistics
    thresholds: Thresholds
    settings: Rules  # with `hide_redundant` decided
    verdicts: Ints  # for each rule, its mark as an index into VERDICTS
    typed_items: Mapping[str, int | None]  # the item that each word in a filter is counted as
    means: MeanColumn | None  # if a column is averaged
    nouns: Nouns
    implied_pairs: tuple[tuple[int, int], ...] = ()  # of themes, that share their entries
    _passed: dict[str, Mask] = field(default_factory=dict, init=False)  # by each filter's path

    @property
    def rules(self) -> RuleSet:
        return self.statistics.rules

    @property
    def filters(self) -> list["Filter"]:
        """Those that are switched on, in the order in which they apply."""
        active = (each for each in FILTERS if each.value(self) != each.off)
        return sorted(active, key=lambda each: each.runs_last)

    def is_significant(self, rows: Ints) -> Mask:
        """A rule that is rarer than the support is judged at a support that lets it in."""
        return self.statistics.joint_p_value(rows) <= self.levels(rows)

    def levels(self, rows: Ints) -> Floats:
        """The p-value that each rule must reach to be significant."""
        min_counts = np.minimum(self.thresholds.min_count, self.rules.count[rows])
        return self.statistics.levels(rows, min_counts)

    def narrowed(self, among: Mask, by: "Filter") -> Mask:
        """Those rules of `among` that pass the filter."""
        if by.runs_last:
            return among & by.passes(self, among)
        if by.path not in self._passed:
            self._passed[by.path] = by.passes(self, np.ones_like(among))
        return among & self._passed[by.path]

    def passing(self, *, ignoring: Collection["Filter"] = ()) -> Mask:
        """Which rules pass all the filters."""
        among = np.ones(len(self.rules), bool)
        for each in self.filters:
            among = among if each in ignoring else self.narrowed(among, each)
        return among


@dataclass(frozen=True)
class Filter:
    """A test of rules that one setting controls. Subclasses define `passes` and `obstacle`."""

    path: str  # of its setting
    # For a test that is costly, or that depends on which other rules are left.
    runs_last: bool = field(default=False, kw_only=True)

    def passes(self, selection: Selection, among: Mask) -> Mask:
        """For each rule, whether it passes. Only the answers for `among` are used."""
        raise NotImplementedError

    def obstacle(self, selection: Selection, row: int) -> Advice:
        """Why the rule in this row fails, and the least change that would let it pass."""
        raise NotImplementedError

    def fails(self, selection: Selection) -> Mask:
        """The rules that it hides, whatever the other filters do."""
        return ~selection.narrowed(np.ones(len(selection.rules), bool), self)

    def nearest(self, selection: Selection, rows: Ints) -> Ints:
        """Those of these failing rows that come nearest to passing."""
        return rows

    @property
    def option(self) -> Option:
        return options(Settings)[self.path]

    @property
    def off(self) -> object:
        """The value of the setting at which nothing is hidden."""
        return False if self.option.is_flag else self.option.default

    def switching_off(self, selection: Selection) -> object:
        """The change to its setting after which it hides nothing."""
        return ListChange(remove=self.value(selection)) if self.option.is_list else self.off

    def value(self, selection: Selection) -> Any:
        """The value of its setting that is in force."""
        is_threshold = self in THRESHOLD_FILTERS
        return getattr(
            selection.thresholds if is_threshold else selection.settings, self.option.name
        )

    def phrase(self, selection: Selection) -> str:
        """The filter as part of a sentence: "the least lift of 2"."""
        label, value = self.option.label(selection.nouns), self.value(selection)
        if isinstance(value, bool):
            return f'the switch "{label}"'
        if isinstance(value, int | float):
            kind = " threshold" if self in THRESHOLD_FILTERS else ""
            return f"the {label.lower()}{kind} of {number_text(value)}"
        return f'the filter "{label}: {value if isinstance(value, str) else ", ".join(value)}"'

    def reason(self, selection: Selection) -> str:
        """The end of a sentence that starts "12 hidden"."""
        return f"by {self.phrase(selection)}"

    def _fixed_by(self, message: str, label: str, value: object) -> Advice:
        return Advice(message, (Fix(label, {self.path: value}),))


@dataclass(frozen=True)
class Limit(Filter):
    """Keeps the rules whose measure is at least, or with `upper` at most, the setting's value."""

    measure: str  # a name in MEASURES
    upper: bool = False

    def passes(self, selection: Selection, among: Mask) -> Mask:
        values, limit = self.values(selection), self.value(selection)
        return np.asarray(values <= limit if self.upper else values >= limit)

    def obstacle(self, selection: Selection, row: int) -> Advice:
        value = float(self.values(selection)[row])
        label = self.option.label(selection.nouns).lower()
        if not math.isfinite(value):
            kind = "undefined" if math.isnan(value) else "infinite"
            name = MEASURES[self.measure].label.lower()
            message = f"Its {name} is {kind}, so it does not pass {self.phrase(selection)}."
            return self._fixed_by(message, f"Remove the {label}", self.off)
        fact, limit = self.describe(selection, value)
        verb, side = ("Raise", "above") if self.upper else ("Lower", "below")
        message = f"{fact}, which is {side} {self.phrase(selection)}."
        return self._fixed_by(message, f"{verb} the {label} to {number_text(limit)}", limit)

    def nearest(self, selection: Selection, rows: Ints) -> Ints:
        values = np.nan_to_num(
            self.values(selection)[rows] * (-1 if self.upper else 1), nan=-np.inf
        )
        return rows.compress(values == values.max())

    def values(self, selection: Selection) -> Floats | Ints:
        """The number that is compared, for every rule."""
        if isinstance(column := MEASURES[self.measure].column(selection), np.ndarray):
            return column
        return measure_table(selection, np.arange(len(selection.rules))).values(self.measure)

    def describe(self, selection: Selection, value: float) -> tuple[str, float]:
        """A rule's value as a clause, and a round limit that this value passes."""
        limit = int(value) if value.is_integer() else rounded(value, 3, up=self.upper)
        return f"Its {MEASURES[self.measure].label.lower()} is {number_text(limit)}", limit


class SupportLimit(Limit):
    """Compares counts of documents, which is exact."""

    def passes(self, selection: Selection, among: Mask) -> Mask:
        return selection.rules.count >= selection.thresholds.min_count

    def describe(self, selection: Selection, value: float) -> tuple[str, float]:
        fact = f"It is found in {counted(int(value), selection.nouns.documents)}"
        return fact, support_for(int(value), selection.rules.matrix.total)


class GainLimit(Limit):
    """Compares what a rule adds to the confidence of the best shorter one."""

    def values(self, selection: Selection) -> Floats:
        return selection.rules.sides.gain + _ROUNDING

    def describe(self, selection: Selection, value: float) -> tuple[str, float]:
        gain = rounded(round(value, 12))
        return f"It adds {number_text(gain)} to the confidence of a shorter rule", max(gain, 0)

    def reason(self, selection: Selection) -> str:
        return f"for adding less than {number_text(self.value(selection))} in confidence"


@dataclass(frozen=True)
class WordFilter(Filter):
    """Keeps the rules that hold one of the listed words on a side or, if not `required`, none."""

    side: Literal["left", "right", "whole"]
    required: bool

    def passes(self, selection: Selection, among: Mask) -> Mask:
        rules = selection.rules
        items = [selection.typed_items[word] for word in self.value(selection)]
        wanted = np.zeros(len(rules.matrix.names), bool)
        wanted[[item for item in items if item is not None]] = True
        holds = rules.itemsets.vocabulary.holding(wanted)
        return np.asarray(holds.take(getattr(rules.sides, self.side)) == self.required)

    def obstacle(self, selection: Selection, row: int) -> Advice:
        rules, words = selection.rules, self.value(selection)
        name = f'the filter "{self.option.label(selection.nouns)}"'
        if self.required:
            message = f"It does not pass {self.phrase(selection)}."
            return self._fixed_by(message, f"Clear {name}", self.switching_off(selection))
        items = rules.itemsets.vocabulary.ids[getattr(rules.sides, self.side)[row]].tolist()
        hiding = tuple(
            word for word in dict.fromkeys(words) if selection.typed_items[word] in items
        )
        held = ", ".join(hiding)
        message = f"It has {held}, which {name} hides."
        return self._fixed_by(message, f"Take {held} out of {name}", ListChange(remove=hiding))


class MarkFilter(Filter):
    """Keeps the rules that the user gave one mark, or none."""

    def passes(self, selection: Selection, among: Mask) -> Mask:
        return np.asarray(selection.verdicts == VERDICTS.index(self.value(selection)))

    def obstacle(self, selection: Selection, row: int) -> Advice:
        message = f"It is {VERDICTS[selection.verdicts[row]]}, unlike {self.phrase(selection)}."
        return self._fixed_by(message, "Show rules with any mark", self.off)


@dataclass(frozen=True)
class Switch(Filter):
    """While its yes-or-no setting is on, keeps the rules for which `test` is true."""

    test: Callable[[Selection, Mask], Mask]  # as `Filter.passes`
    hidden_as: str  # completes "12 hidden as …"; these three are templates for `Nouns.fill`
    message: str  # why a rule fails
    fix_label: str  # of the button that switches it off

    def passes(self, selection: Selection, among: Mask) -> Mask:
        return self.test(selection, among)

    def obstacle(self, selection: Selection, row: int) -> Advice:
        fill = selection.nouns.fill
        return self._fixed_by(fill(self.message), fill(self.fix_label), False)

    def reason(self, selection: Selection) -> str:
        return f"as {selection.nouns.fill(self.hidden_as)}"


class MirrorSwitch(Switch):
    """It hides a rule only while its mirror is shown, and so never empties a table."""

    def fails(self, selection: Selection) -> Mask:
        return np.zeros(len(selection.rules), bool)


def _is_significant(selection: Selection, among: Mask) -> Mask:
    passed, rows = np.zeros_like(among), np.flatnonzero(among)
    passed[rows] = selection.is_significant(rows)
    return passed


def _lacks_implied_pair(selection: Selection, among: Mask) -> Mask:
    ids = selection.rules.itemsets.vocabulary.ids
    is_implied = np.zeros(len(ids), bool)
    for one, other in selection.implied_pairs:
        is_implied |= (ids == one).any(axis=1) & (ids == other).any(axis=1)
    return np.asarray(~is_implied[selection.rules.sides.whole])


def _lacks_earlier_mirror(selection: Selection, among: Mask) -> Mask:
    return ~np.append(among, False).take(selection.rules.earlier_mirror)


SUPPORT = SupportLimit("mining.support", "count")
CONFIDENCE = Limit("rules.confidence", "confidence")
SIGNIFICANT = Switch(
    "rules.significant",
    _is_significant,
    "not significant",
    "It is not significant: chance or {document} length could explain it.",
    "Show rules that are not significant",
    runs_last=True,
)
FOLD = MirrorSwitch(
    "rules.fold",
    _lacks_earlier_mirror,
    "mirror images",
    "It is folded into its mirror rule, which is at least as confident.",
    "Show mirror rules apart",
    runs_last=True,
)
THRESHOLD_FILTERS = (SUPPORT, CONFIDENCE)
FILTERS: tuple[Filter, ...] = (
    *THRESHOLD_FILTERS,
    Limit("rules.lift", "lift"),
    Limit("rules.max_lift", "lift", upper=True),
    Limit("rules.min_length", "length"),
    WordFilter("rules.with_any", "whole", required=True),
    WordFilter("rules.left", "left", required=True),
    WordFilter("rules.right", "right", required=True),
    WordFilter("rules.without", "whole", required=False),
    WordFilter("rules.not_left", "left", required=False),
    WordFilter("rules.not_right", "right", required=False),
    MarkFilter("rules.marked"),
    Switch(
        "rules.hide_implied",
        _lacks_implied_pair,
        "following from the themes' entries",
        "It follows from the entries: the same words put a {document} in two of its themes.",
        "Show implied rules",
    ),
    Switch(
        "rules.hide_redundant",
        lambda selection, _among: selection.rules.sides.gain > 0,
        "redundant",
        "It is redundant: a shorter rule is at least as confident.",
        "Show redundant rules",
    ),
    GainLimit("rules.min_gain", "confidence"),
    SIGNIFICANT,
    FOLD,
)
