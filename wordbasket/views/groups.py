"""What sets each group apart: tf-idf and keyness."""

import numpy as np
import pyarrow as pa

from wordbasket.analytics.arrays import Mask, row_numbers
from wordbasket.analytics.documents.labels import Labels
from wordbasket.analytics.errors import Fix, InputError
from wordbasket.analytics.groups.comparison import Comparison
from wordbasket.analytics.groups.counts import GroupCounts, group_number, sum_by_group
from wordbasket.analytics.groups.spread import Spread
from wordbasket.analytics.groups.term_scores import key_terms, keyness, tfidf
from wordbasket.analytics.phrases.ngram_tables import bigram_counts
from wordbasket.analytics.strings import is_in
from wordbasket.analytics.tables.lazy_table import LazyTable, TermColumn, Vocabulary
from wordbasket.analytics.tables.ranked_table import RankedTable
from wordbasket.analytics.text.forms import tokenizer_for
from wordbasket.analytics.text.terms import document_limit
from wordbasket.study import TERMS, Study, view
from wordbasket.views.data import documents, groups, nouns
from wordbasket.views.words import (
    probable_names,
    running_text,
    term_counts,
    term_tokens,
    text_model,
    word_settings,
)

GROUPED = (*TERMS, "grouping", "scores")
_COUNTED = (*GROUPED, "scoring.bigrams")
SCORED = (*_COUNTED, "scoring.hide_names")


def tfidf_table(study: Study) -> LazyTable:
    return tfidf_ranking(study).first(study.settings.scoring.top)


@view(*SCORED)
def tfidf_ranking(study: Study) -> RankedTable:
    """Every term of every group, whatever `top` is. A hidden name leaves a gap in the ranks."""
    ranking = _tfidf(study)
    if not study.settings.scoring.hide_names:
        return ranking
    term = ranking.table.columns["term"]
    assert isinstance(term, TermColumn)
    return ranking.keeping(visible_terms(study, term.vocabulary)[term.at(ranking.table.rows)])


def keyness_table(study: Study) -> LazyTable:
    return keyness_ranking(study).table


@view(*SCORED, "scoring.top", "keyness")
def keyness_ranking(study: Study) -> RankedTable:
    """The terms of the target group, or of each group in turn, by falling G²."""
    names, settings = compared_groups(study).names, study.settings.keyness
    reference = None if settings.reference is None else group_number(names, settings.reference)
    targets = np.arange(len(names))
    if settings.target is not None:
        targets = targets[[group_number(names, settings.target)]]
    if not len(targets := targets[targets != reference]):
        raise InputError(
            f'The group "{settings.target}" cannot be compared with itself. Choose another.',
            Fix("Compare it with the rest", {"keyness.reference": None}),
        )
    comparison, top = Comparison(term_spread(study), reference), study.settings.scoring.top
    visible = visible_terms(study, _group_counts(study).terms)
    if settings.key_terms:
        return key_terms(comparison, targets, visible).head(top)
    return keyness(comparison, targets, visible, top)


@view(*_COUNTED)
def term_spread(study: Study) -> Spread:
    return Spread(_group_counts(study), compared_groups(study).codes, documents(study).rows)


def keyness_target(study: Study) -> str:
    """The group to chart: the user's, or the first that is not the reference."""
    names, settings = compared_groups(study).names, study.settings.keyness
    first_is_reference = settings.reference and group_number(names, settings.reference) == 0
    return settings.target or names[1 if first_is_reference else 0]


def keyness_extremes(study: Study, shown: LazyTable, top: int) -> LazyTable:
    """Of one target's `shown` rows, the `top` most overused and as many underused."""
    table = keyness_ranking(study).among(shown).table
    over, under = table[:top], table[max(len(table) - top, 0) :]
    rows = over.rows[over.values("g2") > 0], under.rows[under.values("g2") < 0]
    return LazyTable(table.columns, np.concatenate(rows))


def compared_groups(study: Study) -> Labels:
    """The groups. It is an error if there are fewer than two."""
    labels, noun = groups(study), nouns(study).documents
    if labels is None:
        raise InputError(f"There are no groups to compare. Choose a column to group the {noun} by.")
    if len(labels.names) < 2:
        raise InputError(
            f'All the {noun} have the same "{labels.column}", so there are no groups to compare. '
            "Group by another column, or remove a row filter."
        )
    return labels


def visible_terms(study: Study, vocabulary: Vocabulary) -> Mask:
    """Which entries to list: all, or with `hide_names` those that hold no probable name."""
    if not study.settings.scoring.hide_names:
        return np.ones(len(vocabulary.ids), bool)
    return ~vocabulary.holding(is_in(vocabulary.names, probable_names(study)))


def is_dropped(study: Study, words: pa.Array) -> Mask:
    """Which words, as they are written, are a form of a term that the user has dropped."""
    if not study.settings.words.drop:
        return np.zeros(len(words), bool)
    coded = term_tokens(study)
    dropped = is_in(words, coded.tokens.words.filter(coded.dropped[coded.word_terms])).copy()
    if tokenizer_for(word_settings(study)).analyser:  # its words are not spelt as they were written
        terms = text_model(study).terms_of(words)
        tokens = terms.shards.whole.tokens
        dropped[row_numbers(tokens.offsets)[terms.dropped[terms.word_terms[tokens.ids]]]] = True
    return dropped


@view(*_COUNTED)
def _group_counts(study: Study) -> GroupCounts:
    if not study.settings.scoring.bigrams:
        terms = term_counts(study)
        return sum_by_group(
            Vocabulary(terms.names, np.arange(len(terms.names))), terms, groups(study)
        )
    text, words = running_text(study), study.settings.words
    limits = words.min_documents, document_limit(words, len(documents(study)))
    removed = text.stop | is_dropped(study, text.names)
    return sum_by_group(*bigram_counts(text, removed, *limits), groups(study))


@view(*_COUNTED)
def _tfidf(study: Study) -> RankedTable:
    return tfidf(_group_counts(study))
