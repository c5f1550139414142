"""Which rules the thresholds and filters let through, and which of them stops the others."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from operator import attrgetter
from typing import NamedTuple

import numpy as np

from wordbasket.analytics.arrays import Ints, Mask
from wordbasket.analytics.rules.marks import VERDICTS
from wordbasket.analytics.rules.ruleset import RuleSet, Sides
from wordbasket.analytics.rules.scores import Scores
from wordbasket.analytics.settings.rules import Rules

THRESHOLDS = ("support", "confidence")  # the first two checks
_ROUNDING = 1e-15  # the most that subtracting two confidences can be off by


@dataclass(frozen=True)
class Thresholds:
    support: float
    count: int  # the support, in documents
    confidence: float
    max_length: int


class WordFilter(NamedTuple):
    side: Callable[[Sides], Ints]
    required: bool


WORD_FILTERS = {
    "with_any": WordFilter(attrgetter("whole"), required=True),
    "left": WordFilter(attrgetter("left"), required=True),
    "right": WordFilter(attrgetter("right"), required=True),
    "without": WordFilter(attrgetter("whole"), required=False),
    "not_left": WordFilter(attrgetter("left"), required=False),
    "not_right": WordFilter(attrgetter("right"), required=False),
}


@dataclass(frozen=True, eq=False)
class Sieve:
    """A set of rules under one choice of settings. Each check is named after its setting."""

    scores: Scores
    verdicts: Ints
    thresholds: Thresholds
    settings: Rules  # with `hide_redundant` decided
    words: Mapping[str, Mapping[str, int | None]]  # for each word filter: as typed, and its item

    @property
    def rules(self) -> RuleSet:
        return self.scores.rules

    @cached_property
    def checks(self) -> dict[str, Mask]:
        """Which rules pass each check that is in force, other than significance and folding."""
        return dict(self._checks())

    def passing(self, *, but: Iterable[str] = ()) -> Mask:
        passed = np.ones(len(self.rules), bool)
        for name in self.checks.keys() - but:
            passed &= self.checks[name]
        return passed

    def stages(self) -> Iterator[tuple[str, Mask]]:
        """The rules that are left after each check in turn."""
        left = np.ones(len(self.rules), bool)
        for name, passed in self.checks.items():
            yield name, (left := left & passed)
        if self.settings.significant:
            yield "significant", (left := self.significant(left, self.thresholds.count))
        if self.settings.fold:
            yield "fold", self.folded(left)

    def shown(self) -> Ints:
        *_, (_, left) = self.stages()
        return np.flatnonzero(left)

    def significant(self, among: Mask, least: int) -> Mask:
        if not self.settings.significant:
            return among
        rows = np.flatnonzero(among)
        kept = np.zeros_like(among)
        kept[rows] = self.scores.significant(rows, least)
        return kept

    def folded(self, among: Mask) -> Mask:
        """Without the rules whose more confident mirror is there too."""
        if not self.settings.fold:
            return among
        return np.asarray(among & ~np.append(among, False).take(self.rules.earlier_mirror))

    def _checks(self) -> Iterator[tuple[str, Mask]]:
        rules, settings = self.rules, self.settings
        yield "support", rules.both >= self.thresholds.count
        yield "confidence", rules.confidence >= self.thresholds.confidence
        if settings.lift is not None:
            yield "lift", rules.lift >= settings.lift
        if settings.max_lift is not None:
            yield "max_lift", rules.lift <= settings.max_lift
        if settings.min_length > 2:
            yield "min_length", rules.length >= min(settings.min_length, 127)
        for name, typed in self.words.items():
            yield name, self._by_words(WORD_FILTERS[name], typed.values())
        if settings.marked != "all":
            yield "marked", self.verdicts == VERDICTS.index(settings.marked)
        if settings.hide_redundant:
            yield "hide_redundant", rules.sides.gain > 0
        if settings.min_gain:
            yield "min_gain", rules.sides.gain >= settings.min_gain - _ROUNDING

    def _by_words(self, how: WordFilter, items: Iterable[int | None]) -> Mask:
        wanted = np.zeros(len(self.rules.matrix.names), bool)
        wanted[[item for item in items if item is not None]] = True
        holds = self.rules.sets.vocabulary.holding(wanted)
        return np.asarray(holds.take(how.side(self.rules.sides)) == how.required)
