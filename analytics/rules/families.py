"""Fold rules that say one thing into families."""

from collections import defaultdict
from dataclasses import dataclass, field
from functools import cache, cached_property, reduce
from itertools import chain, pairwise
from operator import and_
from typing import NamedTuple

import numpy as np
import pandas as pd

from wordbasket.analytics.arrays import Floats, Ints, Mask, run_starts
from wordbasket.analytics.matrix.bitsets import band_counts
from wordbasket.analytics.matrix.doc_term import DocTermMatrix
from wordbasket.analytics.progress import report
from wordbasket.analytics.rules.ruleset import RuleSet, target_items
from wordbasket.analytics.rules.statistics import CachedColumn
from wordbasket.analytics.significance import joint_p_value

_REPORT_EVERY = 256  # itemsets


class Families(NamedTuple):
    """Rows of a `RuleSet`, strongest first, each with the row of its family's head."""

    members: Ints
    head_of: Ints

    @property
    def heads(self) -> Ints:
        return self.members.compress(self.members == self.head_of)


@dataclass(frozen=True, eq=False)
class FamilyFinder:
    """Finds the families among any rows of one set of rules, and remembers what it has counted."""

    rules: RuleSet
    without_copies: DocTermMatrix  # the rules' matrix, with the copies of one text counted once
    # By itemset and then by head: whether the head holds half of the itemset's documents.
    _overlaps: defaultdict[int, dict[int, bool]] = field(default_factory=lambda: defaultdict(dict))

    def families(self, rows: Ints, levels: Floats) -> Families:
        """The families of significant rules, given strongest first with their corrected `levels`.

        A rule joins the first family whose head shares two items with it, or shares one and holds
        half of its documents. Otherwise it heads a new one, unless it rests on copies of a text.
        The rules of one itemset all go the same way.
        """
        codes, itemsets = pd.factorize(self.rules.sides.whole[rows])
        firsts = np.flatnonzero(run_starts(np.maximum.accumulate(codes)))
        can_head = np.ones(len(firsts), bool)
        if self.without_copies.total < self.rules.matrix.total:
            can_head = self._p_value_without_copies(rows[firsts]) <= levels[firsts]
        heads = self._choose_heads(itemsets.tolist(), can_head)[codes]
        return Families(rows[heads >= 0], rows[firsts[heads[heads >= 0]]])

    @cached_property
    def _p_value_without_copies(self) -> CachedColumn:
        matrix, sides = self.without_copies, self.rules.sides

        def compute(rows: Ints) -> Floats:
            sets = np.concatenate([side[rows] for side in (sides.whole, sides.left, sides.right)])
            both, left, right = np.split(
                band_counts(matrix, self.rules.itemsets.vocabulary.ids[sets]), 3
            )
            return joint_p_value(both.sum(axis=1), left, right, matrix.band_sizes)

        return CachedColumn.of(compute, len(self.rules))

    def _choose_heads(self, itemsets: list[int], can_head: Mask) -> Ints:
        """For each of the itemsets, the place of its head among them, or -1."""
        matrix, targets = self.rules.matrix, set(target_items(self.rules.matrix).tolist())
        ids = self.rules.itemsets.vocabulary.ids[itemsets].tolist()
        counts = self.rules.itemsets.counts[itemsets].tolist()

        @cache
        def item_bits(item: int) -> int:
            holds = np.zeros(matrix.total, bool)
            holds[matrix.documents(item)] = True
            return int.from_bytes(np.packbits(holds).tobytes())

        def bits(place: int) -> int:
            return reduce(and_, (item_bits(item) for item in ids[place] if item >= 0))

        head_bits = cache(bits)

        def first_to_join(place: int, sharing: list[int]) -> int:
            """`sharing` has each head once for each item that it shares, in order."""
            known, own = self._overlaps[itemsets[place]], 0
            for head, following in pairwise([*sharing, -1]):
                if head != following and itemsets[head] not in known:
                    own = own or bits(place)
                    known[itemsets[head]] = 2 * (own & head_bits(head)).bit_count() >= counts[place]
                if head == following or known[itemsets[head]]:
                    return head
            return -1

        heads_with: defaultdict[tuple[int, ...], list[int]] = defaultdict(
            list
        )  # by item and outcome
        heads = np.empty(len(itemsets), np.int64)
        for place, items in enumerate(ids):
            if place % _REPORT_EVERY == 0:
                report("Finding families", place / len(ids))
            outcome = targets.intersection(items)
            lists = [
                heads_with[item, *outcome] for item in items if item >= 0 and item not in targets
            ]
            heads[place] = first_to_join(place, sorted(chain(*lists)))
            if heads[place] < 0 and can_head[place]:
                heads[place] = place
                for each in lists:
                    each.append(place)
        return heads
