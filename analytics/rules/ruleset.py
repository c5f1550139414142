"""Rules as integer arrays, and how they are made from itemsets."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from wordbasket.analytics import measures
from wordbasket.analytics.arrays import Floats, Ints, order_by
from wordbasket.analytics.matrix.doc_term import DocTermMatrix
from wordbasket.analytics.mining.itemsets import Itemsets
from wordbasket.analytics.parallel import ROWS, cancellable, map_rows
from wordbasket.analytics.progress import report
from wordbasket.analytics.tables.lazy_table import Vocabulary

MEASURING = "Measuring rules"
_ORDERING = "Ordering rules"

Measure = Callable[[Ints, Ints, Ints, int], Floats]  # of the four margins


class Sets(NamedTuple):
    """The itemsets that rules refer to by row."""

    vocabulary: Vocabulary
    counts: Ints
    lengths: Ints


class Sides(NamedTuple):
    """Each rule's antecedent, its consequent and their union, as rows of the `Sets`."""

    left: Ints
    right: Ints
    whole: Ints
    gain: Floats  # confidence over that of the best shorter rule; infinite if there is none


@dataclass(frozen=True, eq=False)
class RuleSet:
    """Rules in the default order: by signed G², then by confidence, then the shorter first."""

    matrix: DocTermMatrix
    sets: Sets
    sides: Sides
    both: Ints
    length: Ints
    confidence: Floats
    lift: Floats

    def __len__(self) -> int:
        return len(self.both)

    def margins(self, rows: Ints) -> tuple[Ints, Ints, Ints, int]:
        """The four counts that the functions of `measures` take."""
        left, right = (self.sets.counts[side[rows]] for side in (self.sides.left, self.sides.right))
        return self.both[rows], left, right, self.matrix.total

    def measured(self, measure: Measure, rows: Ints, size: int = ROWS) -> Floats:
        return map_rows(MEASURING, lambda part: measure(*self.margins(part)), rows, size)

    @cached_property
    def earlier_mirror(self) -> Ints:
        """For A ⇒ B, the row of B ⇒ A if that comes first, or else -1."""
        left, right = self.sides.left, self.sides.right
        rows = np.flatnonzero(self.sets.lengths[left] <= self.sets.lengths[right].max(initial=0))
        keys = self.sides.whole[rows].astype(np.int64) << 32 | np.minimum(left[rows], right[rows])
        order = np.argsort(keys)
        twins = np.flatnonzero(np.diff(keys[order]) == 0)
        one, other = rows[order[twins]], rows[order[twins + 1]]
        mirrors = np.full(len(self), -1, np.int32)
        mirrors[np.maximum(one, other)] = np.minimum(one, other)
        return mirrors


def rules_from(
    matrix: DocTermMatrix, itemsets: Itemsets, most_right: int, confidence: float = 0
) -> RuleSet:
    """The rules that reach `confidence`. With outcomes, only those that have one on the right."""
    sets = Sets(Vocabulary(matrix.names, itemsets.ids), itemsets.counts, itemsets.lengths)
    is_outcome = sets.vocabulary.holding(matrix.is_outcome) if matrix.is_outcome.any() else None
    none = np.empty(0, np.int32)
    pieces = [Sides(none, none, none, np.empty(0))]
    for sides, confidences in _splits(itemsets, most_right):
        kept = confidences >= confidence
        if is_outcome is not None:
            kept &= is_outcome[sides.right] & (sets.lengths[sides.right] == 1)
        rows = np.flatnonzero(kept)
        pieces.append(Sides._make(column[rows] for column in sides))
    return ordered(matrix, sets, Sides(*map(np.concatenate, zip(*pieces, strict=True))))


def ordered(matrix: DocTermMatrix, sets: Sets, sides: Sides) -> RuleSet:
    """Ties keep the order given, which for mined rules is the same at any support."""
    both, left, right = (sets.counts[side] for side in (sides.whole, sides.left, sides.right))
    confidence = measures.ratio(both, left)

    def measured(measure: Measure) -> Floats:
        def some(rows: Ints) -> Floats:
            return measure(both[rows], left[rows], right[rows], matrix.total)

        return map_rows(MEASURING, some, np.arange(len(both)))

    evidence, lift = measured(measures.g2), measured(measures.lift)
    order = cancellable(_ORDERING, lambda: order_by(-evidence, -confidence), len(both))
    sides = Sides(*(_taken(column, order) for column in sides))
    both, confidence, lift = (_taken(column, order) for column in (both, confidence, lift))
    return RuleSet(matrix, sets, sides, both, sets.lengths[sides.whole], confidence, lift)


def _taken(column: NDArray[Any], rows: Ints) -> NDArray[Any]:
    report(_ORDERING)
    return column.take(rows)


class _Split(NamedTuple):
    right: Ints
    best: Floats  # the highest confidence of this rule and its shorter forms


def _splits(itemsets: Itemsets, most_right: int) -> Iterator[tuple[Sides, Floats]]:
    """For each length, and each choice of places for the consequent, its rules and confidences."""
    subsets, levels, counts = itemsets.subsets(), itemsets.levels, itemsets.counts
    shorter: dict[tuple[int, ...], _Split] = {}
    for k in range(1, len(levels)):
        whole = levels[k].start + np.arange(len(levels[k].last), dtype=np.int32)
        current = {}
        for size in range(1, min(most_right, k) + 1):
            for places in combinations(range(k + 1), size):
                report("Making rules", levels[k].start / len(itemsets))
                left = subsets[k][places[-1]]
                for step, place in enumerate(places[-2::-1], 1):
                    left = subsets[k - step][place][left]
                left = left + levels[k - size].start
                right, best = _inherit(places, subsets[k], shorter, levels[k - 1].start)
                confidence = counts[whole] / counts[left]
                current[places] = _Split(right, np.maximum(best, confidence))
                yield Sides(left, right, whole, confidence - best), confidence
        shorter = current


def _inherit(
    places: tuple[int, ...], subsets: list[Ints], shorter: dict[tuple[int, ...], _Split], start: int
) -> _Split:
    """The consequent at `places`, and the best confidence with an item less on the left."""
    dropped = [place for place in range(len(subsets)) if place not in places]
    best = np.full(len(subsets[0]), -np.inf)
    if len(dropped) == 1:
        return _Split(subsets[dropped[0]] + start, best)
    for gone in dropped:
        split = shorter[tuple(place - (place > gone) for place in places)]
        np.maximum(best, split.best.take(subsets[gone]), out=best)
    return _Split(split.right.take(subsets[gone]), best)
