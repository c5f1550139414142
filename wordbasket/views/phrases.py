"""N-grams, and which word follows which."""

from functools import partial

import pyarrow as pa

from wordbasket.analytics.arrays import Ints, Mask
from wordbasket.analytics.errors import InputError
from wordbasket.analytics.phrases import follows, ngram_tables
from wordbasket.analytics.strings import search_sorted
from wordbasket.analytics.tables.lazy_table import LazyTable
from wordbasket.analytics.tables.ranked_table import RankedTable
from wordbasket.analytics.text.forms import tokenizer_for
from wordbasket.analytics.text.word_sequence import RunningText, WordSequence, read_sequence
from wordbasket.study import TERMS, Study, view
from wordbasket.views.groups import GROUPED, compared_groups
from wordbasket.views.words import running_text, word_settings

_NGRAMS = ("ngrams.n", "ngrams.min_count", "ngrams.hide_stopwords")
_WEIGHTS = (*TERMS, "follows.window", "follows.weight", "follows.idf", "follows.hide_stopwords")


def ngram_table(study: Study) -> LazyTable:
    """The n-grams of the corpus, or of each group, commonest first."""
    return group_ngrams(study).table if study.settings.ngrams.by_group else _corpus_ngrams(study)


@view(*GROUPED, *_NGRAMS)
def group_ngrams(study: Study) -> RankedTable:
    return ngram_tables.rank_ngrams_by_group(*_ngram_search(study), compared_groups(study))


@view(*TERMS, "ngrams.n")
def ngram_summary(study: Study) -> ngram_tables.NgramSummary:
    """The frequencies of all the n-grams, also those that the table hides."""
    return ngram_tables.summarise_ngrams(running_text(study), study.settings.ngrams.n)


@view(*TERMS)
def phrase_uses(study: Study, phrase: str, window: int = 1) -> Ints:
    """The document of each use of these words, each within `window` of the one before."""
    text = running_text(study)
    words = search_sorted(text.names, tokenizer_for(word_settings(study)).fold(phrase).split())
    if not len(words):
        raise InputError("Give a phrase of one word or more.")
    uses = partial(follows.uses_of_phrase, phrase=words, window=window)
    return text.shards.rows_found("Finding passages", uses)


@view(*_WEIGHTS, "follows.threshold")
def follows_table(study: Study) -> LazyTable:
    """Each word and follower whose weight reaches the threshold, heaviest first."""
    table = _ranked_followers(study)
    # Sums of fractions fall a rounding error short of a threshold that they equal.
    return table[table.values("weight") >= study.settings.follows.threshold * (1 - 1e-12)]


def follows_matrix(study: Study, shown: LazyTable, size: int = 25) -> tuple[list[str], LazyTable]:
    """The first `size` words of some rows of `follows_table`, and those rows among those words."""
    return _followers(study).among_top_words(shown, size)


def read_new_texts(study: Study, texts: list[str] | pa.Array | pa.ChunkedArray) -> WordSequence:
    """Split texts into words the way that the study's own are split."""
    if isinstance(texts, list):
        texts = pa.array([text.encode(errors="replace") for text in texts], pa.string())
    return read_sequence(texts, word_settings(study))


@view(*TERMS, *_NGRAMS)
def _corpus_ngrams(study: Study) -> LazyTable:
    return ngram_tables.rank_ngrams(*_ngram_search(study))


def _ngram_search(study: Study) -> tuple[RunningText, int, int, Mask | None]:
    settings = study.settings.ngrams
    hidden = _stop_words(study) if settings.hide_stopwords else None
    return running_text(study), settings.n, settings.min_count, hidden


def _stop_words(study: Study) -> Mask:
    """Which words are on the stop list, or on the language's own if the settings have none."""
    has_none = word_settings(study).stopwords == "none"
    return running_text(study.changed({"words.stopwords": "default"}) if has_none else study).stop


@view(*TERMS, "follows.window")
def _followers(study: Study) -> follows.Followers:
    return follows.count_followers(running_text(study), study.settings.follows.window)


@view(*_WEIGHTS)
def _ranked_followers(study: Study) -> LazyTable:
    pairs, settings = _followers(study), study.settings.follows
    table = pairs.ranked(by_probability=settings.weight == "probability", idf=settings.idf)
    if not settings.hide_stopwords:
        return table
    stop = _stop_words(study)
    return table[~(stop[pairs.word] & stop[pairs.follower])[table.rows]]
