"""Split documents for held-out testing without letting a copy of a text leak across."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from wordbasket.analytics.arrays import Ints, offsets_of, row_numbers, run_starts

FOLDS = 5


@dataclass(frozen=True, eq=False)
class CopyGroups:
    """Two numbers for each document."""

    copies: Ints  # equal for documents with the same words
    families: Ints  # equal for the pieces of one row, and of rows with the same words

    def __getitem__(self, documents: Ints) -> "CopyGroups":
        return CopyGroups(self.copies[documents], self.families[documents])

    def apart(self) -> "CopyGroups":
        """With the pieces of a row no longer kept together."""
        return CopyGroups(self.copies, self.copies)


def copy_groups(ids: Ints, offsets: Ints, rows: Ints) -> CopyGroups:
    """Compare documents by the sum of a random 64-bit number for each word."""
    random = np.random.default_rng(0).integers(-(2**63), 2**63, int(ids.max(initial=0)) + 1)
    prints = np.diff(offsets_of(random[ids])[offsets])
    of_rows = np.zeros(int(rows.max(initial=0)) + 1, np.int64)
    np.add.at(of_rows, rows, prints)
    return CopyGroups(_numbered(prints), _numbered(of_rows[rows]))


def splits(kin: CopyGroups, classes: Ints, folds: int = FOLDS) -> Iterator[tuple[Ints, Ints]]:
    """The documents to learn from and to test on, for each fold that is not empty.

    Families are dealt to the folds like cards, class by class and largest first. A piece of a
    row can still have a copy in another family, and is then not learned from in that fold.
    """
    _, firsts, family, sizes = np.unique(
        kin.families, return_index=True, return_inverse=True, return_counts=True
    )
    dealt = np.empty(len(sizes), np.int64)
    dealt[np.lexsort((-sizes, classes[firsts]))] = np.arange(len(sizes)) % folds
    for fold in range(folds):
        test = np.flatnonzero(dealt[family] == fold)
        if len(test):
            yield np.flatnonzero(~np.isin(kin.copies, kin.copies[test])), test


def stratified(classes: Ints, size: int) -> Ints:
    """The places of `size` documents, with each class in proportion and none left out."""
    if size >= len(classes):
        return np.arange(len(classes))
    order = np.random.default_rng(0).permutation(len(classes))
    order = order[np.argsort(classes[order], kind="stable")]
    offsets = np.flatnonzero(np.append(run_starts(classes[order]), True))
    member = row_numbers(offsets)
    turn = (np.arange(len(order)) - offsets[member]) / np.diff(offsets)[member]
    return np.sort(order[np.argpartition(turn, size - 1)[:size]])


def _numbered(prints: Ints) -> Ints:
    return np.unique(prints, return_inverse=True)[1]
