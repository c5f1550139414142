"""A few documents with their tokens and the places of those in the text, wherever the corpus is."""

from collections.abc import Callable
from functools import partial

import numpy as np

from wordbasket.analytics.arrays import Ints, evenly_spaced, key_indices
from wordbasket.analytics.matrix.doc_term import sampled_documents
from wordbasket.analytics.text import passages
from wordbasket.analytics.text.forms import tokenizer_for
from wordbasket.analytics.text.passages import Excerpt, TokenSpans
from wordbasket.analytics.text.terms import TermTokens
from wordbasket.analytics.text.tokenizer import Tokenizer
from wordbasket.analytics.text.tokens import Tokens
from wordbasket.study import DOCUMENTS, TERMS, Study, view
from wordbasket.views.data import documents
from wordbasket.views.words import chunk_words, chunks, corpus_tokens, term_tokens, word_settings

ENOUGH_TO_READ = 100  # documents in a large corpus's sample, for a wording to be taken from those
_MOST_TO_READ = 500

SpansOf = Callable[[Ints], TokenSpans]


def excerpt(study: Study, numbers: Ints) -> Excerpt:
    """The documents with these sorted numbers."""
    tokenizer, terms = tokenizer_for(word_settings(study)), term_tokens(study)
    if terms.shards.is_in_memory:
        return Excerpt(terms.shards.whole, numbers, _whole(study, tokenizer)[1])
    if len(numbers) > 1 and ((places := key_indices(sample(study), numbers)) >= 0).all():
        return Excerpt(_sample_terms(study), places, _sample_tokens(study, tokenizer)[1])
    tokens, places, spans_of = tokens_of(study, numbers, tokenizer)
    return Excerpt(terms.of(tokens), places, spans_of)


def tokens_of(study: Study, numbers: Ints, tokenizer: Tokenizer) -> tuple[Tokens, Ints, SpansOf]:
    """Tokens that include those of these documents, the documents' numbers there, and the spans.

    Unless the corpus is in memory, the documents' texts are fetched and split again.
    """
    content = documents(study).content
    if content.shards.is_in_memory:
        tokens, spans_of = _whole(study, tokenizer)
        return tokens, numbers, spans_of
    tokens, spans_of = passages.tokens_with_spans(content.take(numbers), tokenizer)
    return tokens, np.arange(len(numbers)), spans_of


@view(*DOCUMENTS)
def sample(study: Study) -> Ints:
    """The documents that stand in for a large corpus, or else all of them."""
    total = len(documents(study))
    return np.arange(total) if (drawn := sampled_documents(total)) is None else drawn


def to_read(study: Study, numbers: Ints) -> Ints:
    """Those of some sorted documents in which to look for a wording: of the `sample`, if enough."""
    sampled = numbers[key_indices(sample(study), numbers) >= 0]
    numbers = sampled if len(sampled) >= ENOUGH_TO_READ else numbers
    return numbers[evenly_spaced(len(numbers), _MOST_TO_READ)]


def _whole(study: Study, tokenizer: Tokenizer) -> tuple[Tokens, SpansOf]:
    tokens = corpus_tokens(study, tokenizer).shards.whole.tokens
    if not documents(study).is_text:
        return tokens, partial(passages.basket_spans, tokens)
    return tokens, partial(
        passages.text_spans, chunks(study).whole, chunk_words(study, tokenizer).whole
    )


@view(*DOCUMENTS)
def _sample_tokens(study: Study, tokenizer: Tokenizer) -> tuple[Tokens, SpansOf]:
    return passages.tokens_with_spans(documents(study).content.take(sample(study)), tokenizer)


@view(*TERMS)
def _sample_terms(study: Study) -> TermTokens:
    return term_tokens(study).of(_sample_tokens(study, tokenizer_for(word_settings(study)))[0])
