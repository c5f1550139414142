"""Terms in the text as it was written: highlights, excerpts and concordances."""

from collections.abc import Callable, Sequence
from functools import partial

import numpy as np

from wordbasket.analytics.arrays import Ints
from wordbasket.analytics.strings import fold, indices_of
from wordbasket.analytics.tables.lazy_table import LazyTable
from wordbasket.analytics.text import passages
from wordbasket.analytics.text.passages import TextPiece
from wordbasket.analytics.text.word_sequence import ngram_break
from wordbasket.study import TERMS, Study, view
from wordbasket.views.data import documents
from wordbasket.views.words import chunk_words, chunks, term_tokens, word_settings

_MAX_WHOLE = 700  # characters in a document that is shown whole
_CONTEXT = 110  # characters kept on each side of a mark
_MAX_MARKS = 6


def highlight(
    study: Study, document: int, terms: tuple[str, ...] = (), phrases: tuple[str, ...] = ()
) -> list[TextPiece]:
    """A document in pieces, with every form of `terms` and each n-gram of `phrases` marked."""
    spans, limit = _spans_of(study)(np.array([document])), ngram_break(word_settings(study))
    wanted, ngrams = _ids(study, tuple(terms), tuple(phrases))
    return passages.highlight_pieces(term_tokens(study), document, spans, wanted, ngrams, limit)


def around_marks(pieces: Sequence[TextPiece]) -> list[TextPiece]:
    """For a long document, the first use of each marked spelling with the words around it."""
    if sum(len(piece.text) for piece in pieces) <= _MAX_WHOLE:
        return list(pieces)
    firsts = {p.text.lower(): at for at, p in reversed(list(enumerate(pieces))) if p.marked}
    kept = sorted(firsts.values())[:_MAX_MARKS]
    if not kept:
        return [TextPiece("".join(piece.text for piece in pieces)[:_MAX_WHOLE] + " …", False)]
    shown = []
    for after, before in zip([-1, *kept], [*kept, len(pieces)], strict=True):
        between = "".join(piece.text for piece in pieces[after + 1 : before])
        shown.append(TextPiece(_trim_middle(between, after >= 0, before < len(pieces)), False))
        shown += pieces[before : before + 1]
    return shown


def _trim_middle(text: str, start: bool, end: bool) -> str:
    """The text with all but its `start`, its `end` or both left out, cut at spaces."""
    if len(text) <= _CONTEXT * (start + end) + 20:
        return text
    first = text[:_CONTEXT].rsplit(" ", 1)[0] if start else ""
    last = text[-_CONTEXT:].split(" ", 1)[-1] if end else ""
    return f"{first} … {last}"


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
