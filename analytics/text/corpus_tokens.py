"""The tokens of a whole corpus: each shard's own, and the one vocabulary that they share."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from operator import attrgetter
from typing import NamedTuple, Self

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from wordbasket.analytics.arrays import Ints, Mask, offsets_of, row_entries
from wordbasket.analytics.parallel import row_slices
from wordbasket.analytics.progress import report
from wordbasket.analytics.sharding.shards import Shards, concatenated
from wordbasket.analytics.sharding.sums import add_at, merged_in_turn
from wordbasket.analytics.text.tokens import SENTENCE, Tokens

_STAGE = "Listing words"
_NAME_SHARE = 0.9
_MAX_CAPITAL_SHARE = 0.6  # above this, text is in Title Case or UPPER CASE


class WordCounts(NamedTuple):
    """How often each word occurs: anywhere, in mid-sentence, and there with a capital."""

    total: Ints
    mid_sentence: Ints
    capital: Ints

    def is_name(self, capital: Ints, uses: Ints, min_count: int = 1) -> Mask:
        """Where nearly all uses have a capital, unless most words of this corpus have one."""
        is_mixed_case = self.capital.sum() <= _MAX_CAPITAL_SHARE * self.mid_sentence.sum()
        return (capital >= min_count) & (capital >= _NAME_SHARE * uses) & bool(is_mixed_case)


class NumberedTokens(NamedTuple):
    """Some documents of a corpus, with the corpus's number for each of their words."""

    tokens: Tokens
    numbers: Ints


@dataclass(frozen=True, eq=False)
class CorpusTokens:
    words: pa.Array  # of all the shards, in code-point order
    lengths: Ints  # the tokens of each document
    shards: Shards[NumberedTokens]

    @classmethod
    def of(cls, shards: Shards[Tokens]) -> Self:
        shards = shards.kept("Reading words")
        words = merged_in_turn(shards.results(_STAGE, attrgetter("words")), _distinct, len)
        if len(shards.parts) > 1:
            words = words.sort()
        numbers = shards.map(partial(word_numbers, words)).kept(_STAGE)
        lengths = shards.per_row(_STAGE, lambda own: np.diff(own.offsets).astype(np.int32))
        return cls(words, lengths, shards.map(NumberedTokens, numbers))

    def __len__(self) -> int:
        return len(self.lengths)

    @cached_property
    def counts(self) -> WordCounts:
        return WordCounts(*add_at(len(self.words), self.shards.results("Counting words", _counts)))

    def take(self, documents: Ints) -> Tokens:
        """The tokens of some sorted documents, in this process, with the corpus's `words`."""
        parts = self.shards.at_rows(_STAGE, _take, documents)
        ids, breaks, capital = map(concatenated, zip(*parts, strict=True))
        return Tokens(self.words, ids, offsets_of(self.lengths[documents]), breaks, capital)


def word_numbers(words: pa.Array, tokens: Tokens) -> Ints:
    """The place of each of the tokens' words among the sorted `words`, which has them all."""
    if len(words) == len(tokens.words):
        return np.arange(len(words), dtype=np.int32)
    return np.asarray(pc.search_sorted(words, tokens.words), np.int32)


def _distinct(vocabularies: Sequence[pa.Array]) -> pa.Array:
    return pc.unique(pa.chunked_array(vocabularies))


def _counts(shard: NumberedTokens) -> tuple[Ints, Ints]:
    tokens = shard.tokens
    counts = np.zeros(4 * len(tokens.words), np.int64)
    for documents in row_slices(tokens.offsets):
        report("Counting words", documents.start / max(len(tokens), 1))
        part = tokens[documents]
        kinds = (part.breaks >= SENTENCE).view(np.uint8) * 2 + part.capital
        np.add.at(counts, part.ids * 4 + kinds, 1)
    table = counts.reshape(-1, 4)
    return shard.numbers, np.stack([table.sum(axis=1), table[:, :2].sum(axis=1), table[:, 1]])


def _take(shard: NumberedTokens, documents: Ints) -> tuple[Ints, Ints, Mask]:
    tokens = shard.tokens
    if len(documents) < len(tokens):
        tokens = tokens.select(*row_entries(tokens.offsets, documents))
    return shard.numbers.take(tokens.ids), tokens.breaks, tokens.capital
