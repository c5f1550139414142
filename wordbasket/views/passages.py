"""Terms in the text as it was written."""

from collections.abc import Callable
from functools import partial

from wordbasket.analytics.arrays import Ints
from wordbasket.analytics.tables.lazy_table import LazyTable
from wordbasket.analytics.text.passages import (
    Marks,
    Originals,
    Piece,
    basket_originals,
    concordance_listing,
    highlight_pieces,
    marks_for,
    occurrences,
    text_originals,
)
from wordbasket.study import TERMS, Study, view
from wordbasket.views.data import documents
from wordbasket.views.words import chunks, coding, lexicon, word_settings


def highlight(
    study: Study, document: int, terms: tuple[str, ...] = (), phrases: tuple[str, ...] = ()
) -> list[Piece]:
    """A document in pieces, with every form of `terms` and each n-gram of `phrases` marked."""
    marks = _marks(study, tuple(terms), tuple(phrases))
    return highlight_pieces(coding(study), document, _originals(study), marks)


@view(*TERMS)
def concordance(study: Study, term: str) -> LazyTable:
    """Every use of a term: document, left, word, right, and left_key and right_key to sort by."""
    coded = coding(study)
    candidate = coded.find(term)
    found = occurrences(coded, [] if candidate is None else [candidate])
    return concordance_listing(coded, found, _originals(study))


@view(*TERMS)
def _marks(study: Study, terms: tuple[str, ...], phrases: tuple[str, ...]) -> Marks:
    return marks_for(coding(study), terms, phrases, word_settings(study))


def _originals(study: Study) -> Callable[[Ints], Originals]:
    found = documents(study)
    if not found.is_text:
        return partial(basket_originals, coding(study).tokens)
    clean = bool(word_settings(study).clean)
    return partial(text_originals, chunks(study), lexicon(study, clean))
