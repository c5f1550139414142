"""The words of a corpus as written and in order, for n-grams, prediction and the classifier."""

from dataclasses import dataclass
from functools import cached_property, partial
from typing import Self

import pyarrow as pa

from wordbasket.analytics.arrays import Ints, Mask
from wordbasket.analytics.settings.words import Words
from wordbasket.analytics.sharding.shards import Shards
from wordbasket.analytics.text.corpus_tokens import CorpusTokens
from wordbasket.analytics.text.forms import is_stop_word, tokenizer_for, without_elisions
from wordbasket.analytics.text.model import resolve_settings
from wordbasket.analytics.text.tokens import DOCUMENT, OMISSION, SENTENCE, Tokens, tokenize


@dataclass(frozen=True, eq=False)
class WordSequence:
    """Running text: the words as written, lower-cased, in order, stop words included."""

    names: pa.Array  # in code-point order
    ids: Ints  # an index into names for each word of the corpus
    offsets: Ints  # document d is ids[offsets[d] : offsets[d + 1]]
    starts: Mask  # for each word of the corpus: no n-gram joins it to the word before
    stop: Mask  # for each name: it is a stop word
    omissions: Mask | None = None  # the starts in mid-sentence, after a dropped number or link


@dataclass(frozen=True, eq=False)
class RunningText:
    """A corpus as a `WordSequence` for each shard. They all have its `names`."""

    names: pa.Array
    stop: Mask
    tokens: CorpusTokens
    cross_sentences: bool

    @classmethod
    def of(cls, tokens: CorpusTokens, settings: Words) -> Self:
        return cls(*_vocabulary(tokens.words, settings), tokens, bool(settings.cross_sentences))

    @cached_property
    def shards(self) -> Shards[WordSequence]:
        sequence = partial(_sequence, self.names, self.stop, self.cross_sentences)
        return self.tokens.shards.map(lambda numbered: sequence(*numbered))

    def take(self, documents: Ints) -> WordSequence:
        """Some sorted documents, in this process."""
        if self.shards.is_in_memory and len(documents) == len(self.tokens):
            return self.shards.whole
        return _sequence(self.names, self.stop, self.cross_sentences, self.tokens.take(documents))


def read_sequence(texts: pa.Array | pa.ChunkedArray, settings: Words) -> WordSequence:
    """Any texts as running words, read the way a corpus with these settings is read."""
    settings = resolve_settings(settings, is_text=True)
    tokens = tokenize(texts, tokenizer_for(settings, as_written=True))
    return _sequence(*_vocabulary(tokens.words, settings), bool(settings.cross_sentences), tokens)


def _vocabulary(words: pa.Array, settings: Words) -> tuple[pa.Array, Mask]:
    """A sequence's `names` and `stop`."""
    return words.cast(pa.string()), is_stop_word(without_elisions(words, settings), settings)


def _sequence(
    names: pa.Array, stop: Mask, cross_sentences: bool, tokens: Tokens, numbers: Ints | None = None
) -> WordSequence:
    """`numbers` are those of the tokens' words among the `names`, if they are not all of them."""
    opens = tokens.breaks >= (DOCUMENT if cross_sentences else SENTENCE)
    starts = opens | (tokens.breaks & OMISSION > 0)
    ids = tokens.ids if numbers is None or len(numbers) == len(names) else numbers.take(tokens.ids)
    return WordSequence(names, ids, tokens.offsets, starts, stop, starts & ~opens)
