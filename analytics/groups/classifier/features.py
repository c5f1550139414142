"""A classifier's features: the words, bigrams and character 4-grams of each document."""

from dataclasses import dataclass
from typing import Self, TypeAlias

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy.sparse import csr_array, vstack
from sklearn.feature_extraction.text import HashingVectorizer, TfidfTransformer

from wordbasket.analytics.arrays import Ints, key_indices, run_starts
from wordbasket.analytics.matrix.counts import count_matrix, count_rows
from wordbasket.analytics.phrases.sequences import with_boundaries, words_ahead
from wordbasket.analytics.progress import report
from wordbasket.analytics.text.word_sequence import WordSequence

FeatureMatrix: TypeAlias = "csr_array[np.float32]"  # documents by the features of one kind

_STAGE = "Counting features"
_CHARACTER_NGRAMS = HashingVectorizer(
    analyzer="char_wb",
    ngram_range=(4, 4),
    lowercase=False,
    norm=None,
    alternate_sign=False,
    dtype=np.float32,
)
_BATCH_WORDS = 20_000


@dataclass(frozen=True, eq=False)
class Vectorizer:
    """Gives each word and bigram a column. It selects none, so every fold can share it."""

    words: pa.Array
    bigrams: Ints | None  # sorted keys; None for baskets, whose items have no order or spelling

    @classmethod
    def fit(cls, text: WordSequence, *, is_text: bool) -> Self:
        if not is_text:
            return cls(text.names, None)
        keys, _ = _bigram_keys(text, np.arange(len(text.names)), len(text.names))
        keys.sort()
        return cls(text.names, keys[run_starts(keys) & (keys >= 0)])

    def transform(self, text: WordSequence) -> list[FeatureMatrix]:
        """A matrix of counts for each kind of feature. The word "" is a gap, with no features."""
        report(_STAGE)
        columns = pc.index_in(text.names, self.words.cast(text.names.type)).fill_null(-1).to_numpy()
        words = _counts(columns[text.ids], text.offsets, len(self.words))
        if self.bigrams is None:
            return [words]
        keys, offsets = _bigram_keys(text, columns, len(self.words))
        distinct, inverse = np.unique(keys, return_inverse=True)
        bigrams = _counts(key_indices(self.bigrams, distinct)[inverse], offsets, len(self.bigrams))
        return [words, bigrams, _character_ngrams(text)]


@dataclass(frozen=True, eq=False)
class TfidfWeighting:
    """Keeps the commonest features of the training documents, and weighs them by tf-idf."""

    kept: Ints
    transformer: TfidfTransformer | None  # None if the training documents have no features

    @classmethod
    def fit(cls, counts: FeatureMatrix, max_features: int) -> Self:
        frequency = np.bincount(counts.indices, minlength=counts.shape[1])
        kept = np.flatnonzero(frequency)
        if len(kept) > max_features:
            kept = np.sort(kept[np.argsort(-frequency[kept], kind="stable")[:max_features]])
        transformer = TfidfTransformer(sublinear_tf=True)
        return cls(kept, transformer.fit(counts[:, kept]) if len(kept) else None)

    def transform(self, counts: FeatureMatrix) -> FeatureMatrix:
        report("Weighing features")
        if self.transformer is None:
            return csr_array(np.zeros((counts.shape[0], 1), np.float32))
        weighted: FeatureMatrix = self.transformer.transform(counts[:, self.kept], copy=False)
        return weighted


def _bigram_keys(text: WordSequence, columns: Ints, size: int) -> tuple[Ints, Ints]:
    """Each bigram's key, or -1 if unknown, and documents' offsets. Boundaries count as words."""
    report(_STAGE)
    text, columns = with_boundaries(text), np.append(columns, [size, -1])
    first, second = columns[text.ids], columns[words_ahead(text, 1)]
    return np.where((first < 0) | (second < 0), -1, first * (size + 1) + second), text.offsets


def _character_ngrams(text: WordSequence) -> FeatureMatrix:
    """Hash each distinct word once, and multiply by the documents' word counts."""
    used = np.flatnonzero(np.bincount(text.ids, minlength=len(text.names)))
    batches = [csr_array((0, _CHARACTER_NGRAMS.n_features), dtype=np.float32)]
    for start in range(0, len(used), _BATCH_WORDS):
        report(_STAGE, start / len(used))
        words = text.names.take(used[start : start + _BATCH_WORDS])
        batches.append(csr_array(_CHARACTER_NGRAMS.transform(words.to_pylist())))
    column = np.zeros(len(text.names), np.int32)
    column[used] = np.arange(len(used))
    word_counts = _counts(column[text.ids], text.offsets, len(used))
    counts: FeatureMatrix = word_counts @ vstack(batches, "csr")
    report(_STAGE)
    counts.sort_indices()
    return counts


def _counts(columns: Ints, offsets: Ints, width: int) -> FeatureMatrix:
    report(_STAGE)
    return count_matrix(*count_rows(columns, offsets), width).astype(np.float32)
