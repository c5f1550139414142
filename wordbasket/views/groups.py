"""What sets each group apart: tf-idf and keyness."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from wordbasket.analytics.arrays import Mask, as_mask
from wordbasket.analytics.documents.documents import Labels
from wordbasket.analytics.errors import Fix, InputError
from wordbasket.analytics.groups.counts import GroupCounts, bigram_counts, by_group, group_number
from wordbasket.analytics.groups.keyness import keyness
from wordbasket.analytics.groups.tfidf import tfidf
from wordbasket.analytics.tables.lazy_table import LazyTable, TermColumn, Vocabulary
from wordbasket.analytics.tables.ranked_table import RankedTable
from wordbasket.analytics.text.coding import most_documents
from wordbasket.study import TERMS, Study, view
from wordbasket.views.data import documents, groups
from wordbasket.views.words import coding, probable_names, term_counts, word_sequence

GROUPED = (*TERMS, "grouping")
_COUNTED = (*GROUPED, "scoring.bigrams")
_SHOWN = (*_COUNTED, "scoring.hide_names")


def tfidf_table(study: Study) -> LazyTable:
    return tfidf_ranking(study).first(study.settings.scoring.top)


@view(*_SHOWN)
def tfidf_ranking(study: Study) -> RankedTable:
    """Every term of every group, whatever `top` is. A hidden name leaves a gap in the ranks."""
    ranking = _tfidf(study)
    if not study.settings.scoring.hide_names:
        return ranking
    term = ranking.table.columns["term"]
    assert isinstance(term, TermColumn)
    return ranking.keeping(shown(study, term.vocabulary)[term.at(ranking.table.rows)])


def keyness_table(study: Study) -> LazyTable:
    return keyness_ranking(study).table


@view(*_SHOWN, "scoring.top", "keyness")
def keyness_ranking(study: Study) -> RankedTable:
    names, chosen = compared_groups(study).names, study.settings.keyness
    grouped = group_counts(study)
    reference = None if chosen.reference is None else group_number(names, chosen.reference)
    targets = np.arange(len(names))
    if chosen.target is not None:
        targets = targets[[group_number(names, chosen.target)]]
    targets = targets[targets != reference]
    if not len(targets):
        raise InputError(
            f'The group "{chosen.target}" cannot be compared with itself. Choose another.',
            Fix("Compare it with the rest", {"keyness.reference": None}),
        )
    top = study.settings.scoring.top
    return keyness(grouped, targets, reference, shown(study, grouped.terms), top)


def keyness_ends(study: Study, each: int) -> LazyTable:
    """The terms that the target (or else the first group) most overuses and most underuses."""
    table = keyness_ranking(_one_target(study)).table
    over, under = table[:each], table[max(len(table) - each, 0) :]
    rows = over.rows[over.values("g2") > 0], under.rows[under.values("g2") < 0]
    return LazyTable(table.columns, np.concatenate(rows))


@view(*_COUNTED)
def group_counts(study: Study) -> GroupCounts:
    if not study.settings.scoring.bigrams:
        found = term_counts(study)
        vocabulary = Vocabulary(found.names, np.arange(len(found.names)))
        return by_group(vocabulary, found.counts, groups(study))
    text, words = word_sequence(study), study.settings.words
    limits = words.min_documents, most_documents(words, len(documents(study)))
    bigrams = bigram_counts(text, text.stop | dropped(study, text.names), *limits)
    return by_group(*bigrams, groups(study))


def compared_groups(study: Study) -> Labels:
    """The groups, of which there must be two or more."""
    labels = groups(study)
    noun = "documents" if documents(study).is_text else "baskets"
    if labels is None:
        raise InputError(f"There are no groups to compare. Choose a column to group the {noun} by.")
    if len(labels.names) < 2:
        raise InputError(
            f'All the {noun} have the same "{labels.column}", so there are no groups to compare. '
            "Group by another column, or remove a row filter."
        )
    return labels


def shown(study: Study, vocabulary: Vocabulary) -> Mask:
    """The entries that hiding probable names leaves."""
    if not study.settings.scoring.hide_names:
        return np.ones(len(vocabulary.ids), bool)
    return ~vocabulary.holding(_among(vocabulary.names, probable_names(study)))


def dropped(study: Study, words: pa.Array) -> Mask:
    """Which of these words as written are forms of a term that the user has dropped."""
    if not study.settings.words.drop:
        return np.zeros(len(words), bool)
    coded = coding(study)
    return _among(words, coded.tokens.words.filter(coded.dropped[coded.of_word]))


@view(*_COUNTED)
def _tfidf(study: Study) -> RankedTable:
    return tfidf(group_counts(study))


def _one_target(study: Study) -> Study:
    names, chosen = compared_groups(study).names, study.settings.keyness
    first_is_reference = chosen.reference is not None and not group_number(names, chosen.reference)
    target = names[int(first_is_reference)] if chosen.target is None else chosen.target
    return study.changed({"keyness.target": target, "scoring.top": None})


def _among(names: pa.Array, wanted: pa.Array) -> Mask:
    return as_mask(pc.is_in(names, wanted.cast(names.type)))
