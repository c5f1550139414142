"""Split documents for held-out testing, with no copy of a text on both sides."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from wordbasket.analytics.arrays import Ints, offsets_of, row_numbers, run_starts

FOLDS = 5


@dataclass(frozen=True, eq=False)
class CopyGroups:
    """Two labels for each document, which say what must stay on one side of a split."""

    by_text: Ints  # equal for documents with the same words
    by_row: Ints  # equal for the pieces of one row, and of rows with the same words

    def __getitem__(self, documents: Ints) -> "CopyGroups":
        return CopyGroups(self.by_text[documents], self.by_row[documents])


def copy_groups(ids: Ints, offsets: Ints, rows: Ints) -> CopyGroups:
    """Find copies by a hash: the sum of a random 64-bit number for each word."""
    word_hashes = np.random.default_rng(0).integers(-(2**63), 2**63, int(ids.max(initial=0)) + 1)
    hashes = np.diff(offsets_of(word_hashes[ids])[offsets])
    row_hashes = np.zeros(int(rows.max(initial=0)) + 1, np.int64)
    np.add.at(row_hashes, rows, hashes)
    return CopyGroups(*(np.unique(h, return_inverse=True)[1] for h in (hashes, row_hashes[rows])))


def train_test_folds(
    copies: CopyGroups, targets: Ints, folds: int = FOLDS
) -> Iterator[tuple[Ints, Ints]]:
    """The training and test documents of each stratified fold that is not empty.

    Rows go to the folds in turn, class by class and largest first. A piece of one row can still
    equal a piece of another, and is then left out of the training documents.
    """
    _, first_documents, row, sizes = np.unique(
        copies.by_row, return_index=True, return_inverse=True, return_counts=True
    )
    fold_of_row = np.empty(len(sizes), np.int64)
    fold_of_row[np.lexsort((-sizes, targets[first_documents]))] = np.arange(len(sizes)) % folds
    for fold in range(folds):
        if len(test := np.flatnonzero(fold_of_row[row] == fold)):
            yield np.flatnonzero(~np.isin(copies.by_text, copies.by_text[test])), test


def stratified_sample(targets: Ints, size: int) -> Ints:
    """The indices of a sample of `size`, with each class in proportion and none left out."""
    if size >= len(targets):
        return np.arange(len(targets))
    order = np.random.default_rng(0).permutation(len(targets))
    order = order[np.argsort(targets[order], kind="stable")]
    offsets = np.flatnonzero(np.append(run_starts(targets[order]), True))
    classes = row_numbers(offsets)
    quantiles = (np.arange(len(order)) - offsets[classes]) / np.diff(offsets)[classes]
    return np.sort(order[np.argpartition(quantiles, size - 1)[:size]])
