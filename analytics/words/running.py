"""Running text, for n-grams, prediction and the classifier."""

import pyarrow as pa

from wordbasket.analytics.settings.words import Words
from wordbasket.analytics.words.chunks import split
from wordbasket.analytics.words.forms import is_stop_word, without_elisions
from wordbasket.analytics.words.lexicon import DOCUMENT, SENTENCE, read_chunks
from wordbasket.analytics.words.streams import Running
from wordbasket.analytics.words.switches import for_texts
from wordbasket.analytics.words.tokens import Tokens, text_tokens


def running_text(texts: pa.Array | pa.ChunkedArray, settings: Words) -> Running:
    """Any texts as running words, read the way a corpus with these settings is read."""
    settings = for_texts(settings, texts)
    chunks = split(texts)
    lexicon = read_chunks(chunks.names, clean=bool(settings.clean))
    return running_tokens(text_tokens(chunks, lexicon), settings)


def running_tokens(tokens: Tokens, settings: Words) -> Running:
    starts = tokens.breaks >= ngram_break(settings)
    stop = is_stop_word(without_elisions(tokens.words, settings), settings)
    return Running(tokens.words.cast(pa.string()), tokens.ids, tokens.offsets, starts, stop)


def ngram_break(settings: Words) -> int:
    """The weakest break that no n-gram crosses."""
    return DOCUMENT if settings.cross_sentences else SENTENCE
