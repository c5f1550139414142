"""What the word settings did to each word, and the size of what is left."""

import numpy as np

from wordbasket.analytics.listing import Listing
from wordbasket.analytics.words.lookup import Lookup, look_up
from wordbasket.analytics.words.summary import Summary, summarise
from wordbasket.analytics.words.vocabulary import phrase_listing, vocabulary_listing
from wordbasket.study import TERMS, Study, view
from wordbasket.views.words import coding, forms, terms, word_settings


@view(*TERMS)
def vocabulary(study: Study) -> Listing:
    """Every candidate: term, count, documents, status, and its commonest spellings as forms."""
    return vocabulary_listing(coding(study), word_settings(study))


@view(*TERMS)
def phrase_table(study: Study) -> Listing:
    """The joined phrases: phrase, count, documents, adjacent_share, added."""
    return phrase_listing(coding(study), forms(study))


@view(*TERMS)
def lookup(study: Study, typed: str) -> Lookup:
    return look_up(typed, coding(study), terms(study), word_settings(study))


@view(*TERMS)
def summary(study: Study) -> Summary:
    return summarise(terms(study), np.diff(coding(study).tokens.offsets))
