"""What a classifier sees of a document: its words, word pairs and runs of letters."""

from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy.sparse import csr_array, vstack
from sklearn.feature_extraction.text import HashingVectorizer, TfidfTransformer
from sklearn.preprocessing import normalize

from wordbasket.analytics.arrays import Ints, run_starts
from wordbasket.analytics.matrix.counts import count_matrix, count_rows
from wordbasket.analytics.phrases.grams import ahead, bracketed, find
from wordbasket.analytics.progress import report
from wordbasket.analytics.text.word_sequence import WordSequence

Block: TypeAlias = "csr_array[np.float32]"  # documents by the features of one kind

STAGE = "Counting features"
_LETTERS = HashingVectorizer(
    analyzer="char_wb",
    ngram_range=(4, 4),
    lowercase=False,
    norm=None,
    alternate_sign=False,
    dtype=np.float32,
)
_WORDS_AT_A_TIME = 20_000


@dataclass(frozen=True, eq=False)
class Columns:
    """Gives a column to each word and pair. It learns nothing: `Weighting` does."""

    names: pa.Array
    pairs: Ints | None  # None for baskets, whose items have no order or spelling

    @classmethod
    def of(cls, text: WordSequence, *, is_text: bool) -> "Columns":
        if not is_text:
            return cls(text.names, None)
        keys, _ = _pairs(text, np.arange(len(text.names)), len(text.names))
        keys.sort()
        return cls(text.names, keys[run_starts(keys) & (keys >= 0)])

    def count(self, text: WordSequence) -> list[Block]:
        """The counts for any text. A word that is the empty string stands for a gap."""
        report(STAGE)
        names = self.names.cast(text.names.type)
        known = pc.index_in(text.names, names).fill_null(-1).to_numpy()
        words = _counts(known[text.ids], text.offsets, len(names))
        if self.pairs is None:
            return [words]
        keys, offsets = _pairs(text, known, len(names))
        distinct, which = np.unique(keys, return_inverse=True)
        pairs = _counts(find(self.pairs, distinct)[which], offsets, len(self.pairs))
        return [words, pairs, _letters(text)]


@dataclass(frozen=True, eq=False)
class Weighting:
    """The features that the training documents hold, and their tf-idf weights."""

    kept: Ints
    transformer: Any

    @classmethod
    def of(cls, counts: Block, most: int) -> "Weighting":
        holders = np.bincount(counts.indices, minlength=counts.shape[1])
        kept = np.flatnonzero(holders)
        if len(kept) > most:
            kept = np.sort(kept[np.argsort(-holders[kept], kind="stable")[:most]])
        if not len(kept):
            return cls(kept, None)
        return cls(kept, TfidfTransformer(sublinear_tf=True).fit(counts[:, kept]))

    def apply(self, counts: Block) -> Block:
        report("Weighing features")
        if self.transformer is None:
            return csr_array(np.zeros((counts.shape[0], 1), np.float32))
        weighed: Block = self.transformer.transform(counts[:, self.kept], copy=False)
        return weighed


def as_if_new(block: Block, training: Block) -> Block:
    """Change `block` to what a model of `training` would get: no feature that it never saw."""
    report("Weighing features")
    seen = np.zeros(block.shape[1], bool)
    seen[training.indices] = True
    block.data *= seen[block.indices]
    block.eliminate_zeros()
    normalize(block, copy=False)
    return block


def _pairs(text: WordSequence, known: Ints, size: int) -> tuple[Ints, Ints]:
    """A key, or -1, for each word with its follower. The ends of a sentence count as words."""
    report(STAGE)
    text = bracketed(text)
    known = np.append(known, [size, -1])
    first, second = known[text.ids], known[ahead(text, 1)]
    return np.where((first < 0) | (second < 0), -1, first * (size + 1) + second), text.offsets


def _letters(text: WordSequence) -> Block:
    used = np.flatnonzero(np.bincount(text.ids, minlength=len(text.names)))
    parts = [csr_array((0, _LETTERS.n_features), dtype=np.float32)]
    for start in range(0, len(used), _WORDS_AT_A_TIME):
        report(STAGE, start / len(used))
        words = text.names.take(used[start : start + _WORDS_AT_A_TIME])
        parts.append(csr_array(_LETTERS.transform(words.to_pylist())))
    place = np.zeros(len(text.names), np.int32)
    place[used] = np.arange(len(used))
    letters: Block = _counts(place[text.ids], text.offsets, len(used)) @ vstack(parts, "csr")
    report(STAGE)
    letters.sort_indices()
    return letters


def _counts(columns: Ints, offsets: Ints, width: int) -> Block:
    report(STAGE)
    return count_matrix(*count_rows(columns, offsets), width).astype(np.float32)
