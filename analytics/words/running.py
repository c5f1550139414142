"""Running text, for n-grams, prediction and the classifier."""

import pyarrow as pa

from wordbasket.analytics.settings.words import Words
from wordbasket.analytics.words.forms import is_stop_word, without_elisions
from wordbasket.analytics.words.lexicon import DOCUMENT, SENTENCE
from wordbasket.analytics.words.streams import Running
from wordbasket.analytics.words.switches import for_texts
from wordbasket.analytics.words.tokens import Tokens, tokenise


def running_text(texts: pa.Array | pa.ChunkedArray, settings: Words) -> Running:
    """Any texts as running words, read the way a corpus with these settings is read."""
    settings = for_texts(settings, texts)
    return running_tokens(tokenise(texts, clean=bool(settings.clean)), settings)


def running_tokens(tokens: Tokens, settings: Words) -> Running:
    starts = tokens.breaks >= ngram_break(settings)
    stop = is_stop_word(without_elisions(tokens.words, settings), settings)
    return Running(tokens.words.cast(pa.string()), tokens.ids, tokens.offsets, starts, stop)


def ngram_break(settings: Words) -> int:
    """The weakest break that no n-gram crosses."""
    return DOCUMENT if settings.cross_sentences else SENTENCE
