"""Terms in the text as it was written."""

from collections.abc import Callable
from functools import partial

import numpy as np

from wordbasket.analytics.arrays import Ints
from wordbasket.analytics.strings import fold, indices_of
from wordbasket.analytics.tables.lazy_table import LazyTable
from wordbasket.analytics.text import passages
from wordbasket.analytics.text.word_sequence import ngram_break
from wordbasket.study import TERMS, Study, view
from wordbasket.views.data import documents
from wordbasket.views.words import chunk_words, chunks, term_tokens, word_settings


def highlight(
    study: Study, document: int, terms: tuple[str, ...] = (), phrases: tuple[str, ...] = ()
) -> list[passages.TextPiece]:
    """A document in pieces, with every form of `terms` and each n-gram of `phrases` marked."""
    spans, limit = _spans_of(study)(np.array([document])), ngram_break(word_settings(study))
    wanted, ngrams = _ids(study, tuple(terms), tuple(phrases))
    return passages.highlight_pieces(term_tokens(study), document, spans, wanted, ngrams, limit)


@view(*TERMS)
def concordance(study: Study, term: str) -> LazyTable:
    """Every use of a term: document, left, word, right, and left_key and right_key to sort by."""
    return passages.tabulate_concordance(
        term_tokens(study), term_tokens(study).find(term), _spans_of(study)
    )


@view(*TERMS)
def _ids(
    study: Study, terms: tuple[str, ...], phrases: tuple[str, ...]
) -> tuple[list[int], list[tuple[int, ...]]]:
    """The ids of those terms, and of the words of those phrases, that the corpus holds."""
    ids = [term for term in map(term_tokens(study).find, terms) if term is not None]
    ngrams = [
        indices_of(term_tokens(study).tokens.words, fold(phrase).split(" ")) for phrase in phrases
    ]
    return ids, list(filter(None, ngrams))


def _spans_of(study: Study) -> Callable[[Ints], passages.TokenSpans]:
    if not documents(study).is_text:
        return partial(passages.basket_spans, term_tokens(study).tokens)
    clean = bool(word_settings(study).clean)
    return partial(passages.text_spans, chunks(study), chunk_words(study, clean))
