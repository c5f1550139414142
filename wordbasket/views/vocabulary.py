"""What the word settings did to each word, and the size of what is left."""

import numpy as np

from wordbasket.analytics.tables.lazy_table import LazyTable
from wordbasket.analytics.text.lookup import Lookup, look_up
from wordbasket.analytics.text.summary import Summary, summarise
from wordbasket.analytics.text.vocabulary import phrase_listing, vocabulary_listing
from wordbasket.study import TERMS, Study, view
from wordbasket.views.words import coding, forms, term_counts, word_settings


@view(*TERMS)
def vocabulary(study: Study) -> LazyTable:
    """Every candidate: term, count, documents, status, and its commonest spellings as forms."""
    return vocabulary_listing(coding(study), word_settings(study))


@view(*TERMS)
def phrase_table(study: Study) -> LazyTable:
    """The joined phrases: phrase, count, documents, adjacent_share, added."""
    return phrase_listing(coding(study), forms(study))


@view(*TERMS)
def lookup(study: Study, typed: str) -> Lookup:
    return look_up(typed, coding(study), term_counts(study), word_settings(study))


@view(*TERMS)
def summary(study: Study) -> Summary:
    return summarise(term_counts(study), np.diff(coding(study).tokens.offsets))
