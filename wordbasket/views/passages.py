"""Terms in the text as it was written: highlights, excerpts and concordances."""

from collections.abc import Sequence

import numpy as np

from wordbasket.analytics.arrays import Ints
from wordbasket.analytics.matrix.doc_term import (
    ItemKind,
    documents_with_all,
)
from wordbasket.analytics.strings import indices_of, search_sorted
from wordbasket.analytics.tables.lazy_table import LazyTable
from wordbasket.analytics.text import passages
from wordbasket.analytics.text.concordance import tabulate_concordance
from wordbasket.analytics.text.forms import tokenizer_for
from wordbasket.analytics.text.passages import TextPiece
from wordbasket.analytics.text.wordings import Wording, commonest_wording
from wordbasket.study import TERMS, Study, view
from wordbasket.views.codebook import matcher
from wordbasket.views.data import documents
from wordbasket.views.excerpts import ENOUGH_TO_READ, excerpt, sample, to_read, tokens_of
from wordbasket.views.matrix import ITEMS, counts_themes, item_matrix, sample_matrix
from wordbasket.views.words import (
    copies,
    running_text,
    term_tokens,
    word_settings,
)

_MAX_WHOLE = 700  # characters in a document that is shown whole
_CONTEXT = 110  # characters kept on each side of a mark
_MAX_MARKS = 6


def highlight(
    study: Study,
    document: int,
    terms: tuple[str, ...] = (),
    phrases: tuple[str, ...] = (),
    entries: Sequence[str] = (),
) -> list[TextPiece]:
    """A document in pieces, with every form of `terms`, the n-grams and the entries marked."""
    numbers = np.array([document])
    found, (wanted, ngrams) = excerpt(study, numbers), _ids(study, tuple(terms), tuple(phrases))
    spans, place = found.spans_of(found.documents), int(found.documents[0])
    marks = passages.term_marks(found.terms, place, spans, wanted)
    if entries:
        first = found.terms.tokens.offsets[place]
        start, end = matcher(study).stretches(entries, numbers, found)
        marks += spans.marks(start - first, end - first)
        marks += matcher(study).literal_marks(entries, document, spans.texts[0])
    if ngrams:
        tokenizer = tokenizer_for(word_settings(study), as_written=True)
        _, places, spans_of = tokens_of(study, numbers, tokenizer)
        spans, text = spans_of(places), running_text(study).take(numbers)
        marks += [mark for words in ngrams for mark in passages.ngram_marks(text, spans, words)]
    return passages.highlight_pieces(spans.texts[0], marks)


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


def around_first_mark(pieces: Sequence[TextPiece]) -> list[TextPiece]:
    """The first mark, with a few words on each side."""
    at = next((at for at, piece in enumerate(pieces) if piece.marked), 0)
    before, after = (
        "".join(each.text for each in part) for part in (pieces[:at], pieces[at + 1 :])
    )
    before, after = _trim_middle(before, False, True, 25), _trim_middle(after, True, False, 60)
    return [TextPiece(before, False), *pieces[at : at + 1], TextPiece(after, False)]


def _trim_middle(text: str, start: bool, end: bool, context: int = _CONTEXT) -> str:
    """The text with all but its `start`, its `end` or both left out, cut at spaces."""
    if len(text) <= context * (start + end) + 20:
        return text
    first = text[:context].rsplit(" ", 1)[0] if start else ""
    last = text[-context:].split(" ", 1)[-1] if end else ""
    return f"{first} … {last}"


@view(*TERMS)
def concordance(study: Study, term: str) -> LazyTable:
    """Every use of a term: document, left, word, right, and left_key and right_key to sort by."""

    def spans_of(numbers: Ints) -> passages.TokenSpans:
        _, places, spans = tokens_of(study, numbers, tokenizer_for(word_settings(study)))
        return spans(places)

    return tabulate_concordance(term_tokens(study), term_tokens(study).find(term), spans_of)


@view(*ITEMS)
def wording(study: Study, items: tuple[str, ...]) -> Wording:
    """How the documents with all of these items commonly put the terms. Copies count once."""
    if not documents(study).is_text or counts_themes(study):
        return Wording()
    matrix = item_matrix(study)
    ids = search_sorted(matrix.names, items)
    terms = matrix.names.take(ids[matrix.kinds[ids] == ItemKind.TERM]).to_pylist()
    holders = sample(study)[documents_with_all(sample_matrix(study), ids)]
    holders = holders[~copies(study)[holders]]
    if len(holders) < ENOUGH_TO_READ and len(sample(study)) < matrix.total:
        holders = documents_with_all(matrix, ids)
        holders = holders[~copies(study)[holders]]
    wanted = search_sorted(term_tokens(study).names, terms).tolist()
    return commonest_wording(excerpt(study, to_read(study, holders)), wanted)


@view(*TERMS)
def _ids(
    study: Study, terms: tuple[str, ...], phrases: tuple[str, ...]
) -> tuple[list[int], list[tuple[int, ...]]]:
    """The ids of those terms, and of the words of those phrases, that the corpus holds."""
    ids = [term for term in map(term_tokens(study).find, terms) if term is not None]
    if not documents(study).is_text:
        return ids, []
    fold = tokenizer_for(word_settings(study)).fold
    ngrams = [indices_of(running_text(study).names, fold(each).split(" ")) for each in phrases]
    return ids, list(filter(None, ngrams))
