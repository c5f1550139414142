"""Rules as integer arrays, and how they are made from itemsets."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from wordbasket.analytics import formulas
from wordbasket.analytics.arrays import Floats, Ints, order_by
from wordbasket.analytics.errors import InputError
from wordbasket.analytics.matrix.doc_term import DocTermMatrix, ItemKind, documents_with_all
from wordbasket.analytics.mining.itemsets import FrequentItemsets
from wordbasket.analytics.parallel import SLICE_ROWS, cancellable, map_rows
from wordbasket.analytics.progress import report
from wordbasket.analytics.tables.lazy_table import Vocabulary

MEASURING = "Measuring rules"
_ORDERING = "Ordering rules"
_MAX_SIDE_LENGTH = 22  # of a typed rule, whose redundancy looks at every subset of a side

# Takes the documents with both sides, with the left, with the right, and in all.
Formula = Callable[[Ints, Ints, Ints, int], Floats]


class RuleItemsets(NamedTuple):
    """The itemsets that rules are made of, a row each."""

    vocabulary: Vocabulary
    counts: Ints
    lengths: Ints


class Sides(NamedTuple):
    """Each rule's antecedent, its consequent and their union, as rows of the `RuleItemsets`."""

    left: Ints
    right: Ints
    whole: Ints
    gain: Floats  # confidence over that of the best shorter rule; infinite if there is none


@dataclass(frozen=True, eq=False)
class RuleSet:
    """Rules in the default order: by signed G², then by confidence, then the shorter first."""

    matrix: DocTermMatrix
    itemsets: RuleItemsets
    sides: Sides
    count: Ints  # the documents with both sides
    length: Ints
    confidence: Floats
    lift: Floats

    def __len__(self) -> int:
        return len(self.count)

    def margins(self, rows: Ints) -> tuple[Ints, Ints, Ints, int]:
        """The four counts that a `Formula` takes."""
        counts, sides = self.itemsets.counts, self.sides
        return (
            self.count[rows],
            counts[sides.left[rows]],
            counts[sides.right[rows]],
            self.matrix.total,
        )

    def compute(self, formula: Formula, rows: Ints, batch: int = SLICE_ROWS) -> Floats:
        """The formula's value for each of these rules."""
        return map_rows(MEASURING, lambda part: formula(*self.margins(part)), rows, batch)

    @cached_property
    def earlier_mirror(self) -> Ints:
        """For A ⇒ B, the row of B ⇒ A if that comes first, or else -1."""
        left, right, lengths = self.sides.left, self.sides.right, self.itemsets.lengths
        rows = np.flatnonzero(lengths[left] <= lengths[right].max(initial=0))
        keys = self.sides.whole[rows].astype(np.int64) << 32 | np.minimum(left[rows], right[rows])
        order = np.argsort(keys)
        twins = np.flatnonzero(np.diff(keys[order]) == 0)
        one, other = rows[order[twins]], rows[order[twins + 1]]
        mirrors = np.full(len(self), -1, np.int32)
        mirrors[np.maximum(one, other)] = np.minimum(one, other)
        return mirrors


def target_items(matrix: DocTermMatrix) -> Ints:
    """The items that rules predict: if there are any, a consequent is exactly one of them."""
    return matrix.items_of(ItemKind.OUTCOME)


def generate_rules(
    matrix: DocTermMatrix, frequent: FrequentItemsets, max_consequent: int, confidence: float = 0
) -> RuleSet:
    """The rules that reach `confidence`, with up to `max_consequent` items on the right."""
    itemsets = RuleItemsets(
        Vocabulary(matrix.names, frequent.ids), frequent.counts, frequent.lengths
    )
    targets = target_items(matrix)
    is_target = np.isin(frequent.ids[:, 0], targets) & (frequent.lengths == 1)
    none = np.empty(0, np.int32)
    pieces = [Sides(none, none, none, np.empty(0))]
    for sides, confidences in _candidates(frequent, max_consequent):
        kept = confidences >= confidence
        rows = np.flatnonzero(kept & is_target[sides.right] if len(targets) else kept)
        pieces.append(Sides._make(column[rows] for column in sides))
    return _ordered(matrix, itemsets, Sides(*map(np.concatenate, zip(*pieces, strict=True))))


def single_rule(matrix: DocTermMatrix, left: list[int], right: list[int]) -> tuple[RuleSet, int]:
    """One rule and its mirror, counted from the documents however rare, and the rule's row."""
    if max(len(left), len(right)) > _MAX_SIDE_LENGTH:
        raise InputError(
            f"A side of a rule can be at most {_MAX_SIDE_LENGTH} long. Type a shorter one."
        )
    members = [sorted(left), sorted(right), sorted(left + right)]
    ids = np.array([each + [-1] * (len(members[2]) - len(each)) for each in members], np.int32)
    counts = np.array([len(documents_with_all(matrix, each)) for each in members])
    itemsets = RuleItemsets(Vocabulary(matrix.names, ids), counts, (ids >= 0).sum(axis=1))
    gains = np.array([_gain(matrix, left, right), _gain(matrix, right, left)])
    # Mining lists the shorter consequent first, and then the one with the rarest item.
    keys = [(len(side), min((matrix.frequency[i], i) for i in side)) for side in (right, left)]
    first = np.array([0, 1] if keys[0] < keys[1] else [1, 0])
    rules = _ordered(matrix, itemsets, Sides(first, 1 - first, np.array([2, 2]), gains[first]))
    return rules, int(np.flatnonzero(rules.sides.left == 0)[0])


def _ordered(matrix: DocTermMatrix, itemsets: RuleItemsets, sides: Sides) -> RuleSet:
    """The rules in the default order. Ties stay as given, which is the same at any support."""
    count, left, right = (itemsets.counts[side] for side in (sides.whole, sides.left, sides.right))

    def compute(formula: Formula) -> Floats:
        def of_rows(rows: Ints) -> Floats:
            return formula(count[rows], left[rows], right[rows], matrix.total)

        return map_rows(MEASURING, of_rows, np.arange(len(count)))

    def reordered(column: NDArray[Any]) -> NDArray[Any]:
        report(_ORDERING)
        return column.take(order)

    confidence, g2, lift = formulas.ratio(count, left), compute(formulas.g2), compute(formulas.lift)
    order = cancellable(_ORDERING, lambda: order_by(-g2, -confidence), len(count))
    sides = Sides(*map(reordered, sides))
    count, confidence, lift = map(reordered, (count, confidence, lift))
    return RuleSet(matrix, itemsets, sides, count, itemsets.lengths[sides.whole], confidence, lift)


class _Consequents(NamedTuple):
    """For each itemset of one length, the rule with its items at given places on the right."""

    right: Ints
    best: Floats  # the highest confidence of this rule and its shorter forms


def _candidates(frequent: FrequentItemsets, max_consequent: int) -> Iterator[tuple[Sides, Floats]]:
    """For each length, and each choice of places for the consequent, its rules and confidences."""
    subsets, levels, counts = frequent.subsets(), frequent.levels, frequent.counts
    shorter: dict[tuple[int, ...], _Consequents] = {}
    for k in range(1, len(levels)):
        whole = levels[k].start + np.arange(len(levels[k].last), dtype=np.int32)
        current = {}
        for size in range(1, min(max_consequent, k) + 1):
            for places in combinations(range(k + 1), size):
                report("Making rules", levels[k].start / len(frequent))
                left = subsets[k][places[-1]]
                for step, place in enumerate(places[-2::-1], 1):
                    left = subsets[k - step][place][left]
                left = left + levels[k - size].start
                right, best = _from_shorter(places, subsets[k], shorter, levels[k - 1].start)
                confidence = counts[whole] / counts[left]
                current[places] = _Consequents(right, np.maximum(best, confidence))
                yield Sides(left, right, whole, confidence - best), confidence
        shorter = current


def _from_shorter(
    places: tuple[int, ...],
    subsets: list[Ints],
    shorter: dict[tuple[int, ...], _Consequents],
    start: int,
) -> _Consequents:
    """The consequent at `places`, and the best confidence with an item less on the left."""
    on_left = [place for place in range(len(subsets)) if place not in places]
    best = np.full(len(subsets[0]), -np.inf)
    if len(on_left) == 1:
        return _Consequents(subsets[on_left[0]] + start, best)
    for removed in on_left:
        without = shorter[tuple(place - (place > removed) for place in places)]
        np.maximum(best, without.best.take(subsets[removed]), out=best)
    return _Consequents(without.right.take(subsets[removed]), best)


def _gain(matrix: DocTermMatrix, left: list[int], right: list[int]) -> float:
    """The rule's confidence less the best with a proper, non-empty subset of `left`."""
    if len(left) == 1:
        return np.inf
    patterns = np.zeros(matrix.total, np.int32)
    for bit, item in enumerate(left):
        patterns[documents_with_all(matrix, [item])] |= 1 << bit
    covered, hits = (
        np.bincount(each, minlength=1 << len(left))
        for each in (patterns, patterns[documents_with_all(matrix, right)])
    )
    for counts in (covered, hits):  # from "exactly these items" to "at least these"
        for bit in range(len(left)):
            halves = counts.reshape(-1, 2, 1 << bit)
            halves[:, 0] += halves[:, 1]
    confidences = hits / np.maximum(covered, 1)
    return float(confidences[-1] - confidences[1:-1].max())
