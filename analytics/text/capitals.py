"""What capital letters in the middle of a sentence say about each word."""

from dataclasses import dataclass

import numpy as np

from wordbasket.analytics.arrays import Ints, Mask
from wordbasket.analytics.parallel import shards
from wordbasket.analytics.progress import report
from wordbasket.analytics.text.lexicon import SENTENCE
from wordbasket.analytics.text.tokens import Tokens

_NAME_SHARE = 0.9
_MOSTLY_CAPITALS = 0.6  # text in Title Case or UPPER CASE


@dataclass(frozen=True, eq=False)
class Capitals:
    """How often each word occurs: anywhere, in mid-sentence, and there with a capital."""

    total: Ints
    inside: Ints
    capital: Ints

    @property
    def is_telling(self) -> bool:
        return bool(self.capital.sum() <= _MOSTLY_CAPITALS * self.inside.sum())

    def nearly_always(self, least: int = 1) -> Mask:
        """The words that nearly always have a capital, and have one at least `least` times."""
        return (self.capital >= least) & (self.capital >= _NAME_SHARE * self.inside)

    def names(self, least: int = 1) -> Mask:
        return self.nearly_always(least) & self.is_telling

    def grouped(self, groups: Ints, size: int) -> "Capitals":
        """The counts of words added up by group."""
        columns = self.total, self.inside, self.capital
        return Capitals(*(np.bincount(groups, each, size).astype(np.int64) for each in columns))


def count_capitals(tokens: Tokens) -> Capitals:
    counts = np.zeros(4 * len(tokens.words), np.int64)
    for documents in shards(tokens.offsets):
        report("Counting words", documents.start / max(len(tokens), 1))
        part = tokens.part(documents)
        kinds = (part.breaks >= SENTENCE).view(np.uint8) * 2 + part.capital
        np.add.at(counts, part.ids * 4 + kinds, 1)
    table = counts.reshape(-1, 4)
    return Capitals(table.sum(axis=1), table[:, :2].sum(axis=1), table[:, 1].copy())
