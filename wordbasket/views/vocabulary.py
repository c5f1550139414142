"""What the word settings did to each word, and the size of what is left."""

import numpy as np

from wordbasket.analytics.tables.lazy_table import LazyTable
from wordbasket.analytics.text.lookup import Lookup, look_up
from wordbasket.analytics.text.summary import CorpusSummary, summarise
from wordbasket.analytics.text.vocabulary import tabulate_phrases, tabulate_vocabulary
from wordbasket.study import TERMS, Study, view
from wordbasket.views.nouns import nouns
from wordbasket.views.words import coding, term_counts, word_settings


@view(*TERMS)
def vocabulary(study: Study) -> LazyTable:
    """Every term, counted or not: term, count, documents, status, and its spellings as forms."""
    return tabulate_vocabulary(coding(study), word_settings(study))


@view(*TERMS)
def phrase_table(study: Study) -> LazyTable:
    """The joined phrases: phrase, count, documents, adjacent_share, added."""
    return tabulate_phrases(coding(study).joined)


@view(*TERMS)
def lookup(study: Study, typed: str) -> Lookup:
    return look_up(typed, coding(study), term_counts(study), word_settings(study), nouns(study))


@view(*TERMS)
def summary(study: Study) -> CorpusSummary:
    return summarise(term_counts(study), np.diff(coding(study).tokens.offsets))
