"""N-grams, and which word follows which."""

import numpy as np
import pyarrow as pa

from wordbasket.analytics.arrays import Ints
from wordbasket.analytics.errors import InputError
from wordbasket.analytics.phrases import follows, tables
from wordbasket.analytics.phrases.grams import Grams, ngrams
from wordbasket.analytics.strings import sorted_positions
from wordbasket.analytics.tables.lazy_table import LazyTable
from wordbasket.analytics.tables.ranked_table import RankedTable
from wordbasket.analytics.text.word_sequence import WordSequence, read_sequence
from wordbasket.study import TERMS, Study, view
from wordbasket.views.groups import GROUPED, compared_groups
from wordbasket.views.words import word_sequence, word_settings

_NGRAMS = ("ngrams.n", "ngrams.min_count", "ngrams.hide_stopwords")
_WEIGHTS = (*TERMS, "follows.window", "follows.weight", "follows.idf", "follows.hide_stopwords")


def ngram_table(study: Study) -> LazyTable:
    return ngram_ranking(study).table


def ngram_ranking(study: Study) -> RankedTable:
    """The n-grams of each group, or of the corpus as one group."""
    return (_of_groups if study.settings.ngrams.by_group else _of_corpus)(study)


@view(*TERMS, "ngrams.n")
def ngram_summary(study: Study) -> tables.Summary:
    """It describes all the n-grams, also those that the table hides."""
    text = word_sequence(study)
    return tables.summary(text, ngrams(text, study.settings.ngrams.n))


@view(*TERMS)
def phrase_documents(study: Study, phrase: str, window: int = 1) -> Ints:
    """The documents with these space-separated words, each within `window` of the one before."""
    text = word_sequence(study)
    words = sorted_positions(text.names, phrase.lower().split())
    if not len(words):
        raise InputError("Give a phrase of one word or more.")
    return follows.documents_with(text, words, window)


@view(*_WEIGHTS, "follows.threshold")
def follows_table(study: Study) -> LazyTable:
    table = _all_follows(study)
    # Sums of fractions fall a rounding error short of a threshold that they equal.
    return table[table.values("weight") >= study.settings.follows.threshold * (1 - 1e-12)]


@view(*_WEIGHTS, "follows.threshold")
def follows_matrix(study: Study, size: int = 25) -> follows.Matrix:
    """The weights among the words of the strongest pairs."""
    return follows.matrix(word_sequence(study), _followers(study), follows_table(study), size)


def read_like(study: Study, texts: list[str] | pa.Array | pa.ChunkedArray) -> WordSequence:
    """New texts, split into words the way that the study's are."""
    if isinstance(texts, list):
        texts = pa.array([text.encode(errors="replace") for text in texts], pa.string())
    return read_sequence(texts, word_settings(study))


def _grams(study: Study) -> Grams:
    text, settings = word_sequence(study), study.settings.ngrams
    grams = ngrams(text, settings.n, settings.min_count)
    if not settings.hide_stopwords:
        return grams
    return grams.keeping(np.asarray(~_with_stop_list(study).stop[grams.words(text)].all(axis=1)))


def _with_stop_list(study: Study) -> WordSequence:
    """Asking to hide stop words means the language's own when the settings have none."""
    has_none = word_settings(study).stopwords == "none"
    return word_sequence(study.changed({"words.stopwords": "default"}) if has_none else study)


@view(*TERMS, *_NGRAMS)
def _of_corpus(study: Study) -> RankedTable:
    return tables.ngram_ranking(word_sequence(study), _grams(study))


@view(*GROUPED, *_NGRAMS)
def _of_groups(study: Study) -> RankedTable:
    text, labels = word_sequence(study), compared_groups(study)
    least = study.settings.ngrams.min_count
    return tables.ngram_ranking_by_group(text, _grams(study), labels, least)


@view(*TERMS, "follows.window")
def _followers(study: Study) -> follows.Followers:
    return follows.followers(word_sequence(study), study.settings.follows.window)


@view(*_WEIGHTS)
def _all_follows(study: Study) -> LazyTable:
    pairs, settings = _followers(study), study.settings.follows
    by_probability = settings.weight == "probability"
    weight = follows.weights(pairs, by_probability=by_probability, idf=settings.idf)
    table = follows.strongest_first(word_sequence(study), pairs, weight)
    if not settings.hide_stopwords:
        return table
    stop = _with_stop_list(study).stop
    return table[~(stop[pairs.word] & stop[pairs.follower])[table.rows]]
