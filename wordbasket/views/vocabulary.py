"""What the word settings did to each word, and the size of what is left."""

from wordbasket.analytics.errors import Fix, InputError
from wordbasket.analytics.tables.lazy_table import LazyTable
from wordbasket.analytics.text.summary import CorpusSummary, summarise
from wordbasket.analytics.text.vocabulary import (
    Lookup,
    look_up,
    tabulate_phrases,
    tabulate_vocabulary,
)
from wordbasket.study import TERMS, Study, view
from wordbasket.views.data import nouns
from wordbasket.views.words import term_counts, term_tokens, word_settings


@view(*TERMS)
def vocabulary(study: Study) -> LazyTable:
    """Every term, counted or not: term, count, documents, status, and its spellings as forms."""
    return tabulate_vocabulary(term_tokens(study), word_settings(study))


@view(*TERMS)
def phrase_table(study: Study) -> LazyTable:
    """The joined phrases: phrase, count, documents, adjacent_share, added."""
    return tabulate_phrases(term_tokens(study).joined)


@view(*TERMS)
def lookup(study: Study, typed: str) -> Lookup:
    """The term that a typed word is counted under, or why it is not counted."""
    return look_up(
        typed, term_tokens(study), term_counts(study), word_settings(study), nouns(study)
    )


def required_term(word: Lookup, *fixes: Fix) -> int:
    """The id that a lookup found, or else an error with its reason, its fixes and these."""
    if word.term is None:
        raise InputError(word.reason, *word.fixes, *fixes)
    return word.term


@view(*TERMS)
def summarise_corpus(study: Study) -> CorpusSummary:
    return summarise(term_counts(study), term_tokens(study).tokens.lengths)
