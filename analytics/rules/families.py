"""Fold rules that say one thing into families."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cache, cached_property, reduce
from itertools import chain, pairwise
from operator import and_
from typing import NamedTuple

import numpy as np
import pandas as pd

from wordbasket.analytics.arrays import Bits, Floats, Ints, Mask, run_starts
from wordbasket.analytics.matrix.bitsets import band_counts
from wordbasket.analytics.matrix.doc_term import DocTermMatrix, count_bits, packed_documents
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
    _item_bits: dict[int, Bits] = field(default_factory=dict)  # each item's documents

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

    def count_ahead(self, rows: Ints) -> None:
        """Read in one go all that the families of any of these rows need from the documents."""
        if self.without_copies.total < self.rules.matrix.total:
            self._p_value_without_copies.fill(rows)
        self._pack(
            np.unique(self.rules.itemsets.vocabulary.ids[self.rules.sides.whole[rows]]).tolist()
        )

    def _pack(self, items: Iterable[int]) -> None:
        if new := sorted({*items} - {-1} - self._item_bits.keys()):
            bits = packed_documents(self.rules.matrix.rows(np.array(new)))
            self._item_bits.update(zip(new, bits, strict=True))

    @cached_property
    def _p_value_without_copies(self) -> CachedColumn:
        matrix, sides = self.without_copies, self.rules.sides

        def compute(rows: Ints) -> Floats:
            sets = np.concatenate([side[rows] for side in (sides.whole, sides.left, sides.right)])
            distinct, places = np.unique(sets, return_inverse=True)
            counts = band_counts(matrix, self.rules.itemsets.vocabulary.ids[distinct])
            both, left, right = np.split(counts[places], 3)
            return joint_p_value(both.sum(axis=1), left, right, matrix.band_sizes)

        return CachedColumn.of(compute, len(self.rules))

    def _choose_heads(self, itemsets: list[int], can_head: Mask) -> Ints:
        """For each of the itemsets, the place of its head among them, or -1."""
        targets = set(target_items(self.rules.matrix).tolist())
        ids = self.rules.itemsets.vocabulary.ids[itemsets].tolist()
        counts = self.rules.itemsets.counts[itemsets].tolist()

        def bits(place: int) -> Bits:
            if not self._item_bits.keys() >= {*ids[place]} - {-1}:
                self._pack(chain(*ids))
            return reduce(and_, (self._item_bits[item] for item in ids[place] if item >= 0))

        head_bits = cache(bits)

        def first_to_join(place: int, sharing: list[int]) -> int:
            """`sharing` has each head once for each item that it shares, in order."""
            known, own = self._overlaps[itemsets[place]], None
            for head, following in pairwise([*sharing, -1]):
                if head != following and itemsets[head] not in known:
                    own = bits(place) if own is None else own
                    known[itemsets[head]] = 2 * count_bits(own & head_bits(head)) >= counts[place]
                if head == following or known[itemsets[head]]:
                    return head
            return -1

        heads_with = defaultdict[tuple[int, ...], list[int]](list)  # by item and outcome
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
