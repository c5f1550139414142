"""The words of a corpus as written and in order, for n-grams, prediction and the classifier."""

from dataclasses import dataclass

import pyarrow as pa

from wordbasket.analytics.arrays import Ints, Mask
from wordbasket.analytics.settings.words import Words
from wordbasket.analytics.text.forms import is_stop_word, tokenizer_for, without_elisions
from wordbasket.analytics.text.model import resolve_settings
from wordbasket.analytics.text.tokens import DOCUMENT, OMISSION, SENTENCE, Tokens, tokenize


@dataclass(frozen=True, eq=False)
class WordSequence:
    """Running text: the words as written, lower-cased, in order, stop words included."""

    names: pa.Array  # in code-point order
    ids: Ints  # an index into names for each word of the corpus
    offsets: Ints  # document d is ids[offsets[d] : offsets[d + 1]]
    starts: Mask  # for each word of the corpus: no n-gram reaches it from the word before
    stop: Mask  # for each name: it is a stop word
    omissions: Mask | None = None  # the starts in mid-sentence, after a dropped number or link


def read_sequence(texts: pa.Array | pa.ChunkedArray, settings: Words) -> WordSequence:
    """Any texts as running words, read the way a corpus with these settings is read."""
    settings = resolve_settings(settings, texts)
    return to_sequence(tokenize(texts, tokenizer_for(settings, as_written=True)), settings)


def to_sequence(tokens: Tokens, settings: Words) -> WordSequence:
    opens = tokens.breaks >= (DOCUMENT if settings.cross_sentences else SENTENCE)
    starts = opens | (tokens.breaks & OMISSION > 0)
    stop = is_stop_word(without_elisions(tokens.words, settings), settings)
    names = tokens.words.cast(pa.string())
    return WordSequence(names, tokens.ids, tokens.offsets, starts, stop, starts & ~opens)
