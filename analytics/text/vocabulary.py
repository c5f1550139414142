"""What became of each word: the terms, counted or not, the phrases and the probable names."""

import numpy as np
import pyarrow as pa

from wordbasket.analytics.arrays import Ints, offsets_of, ranges
from wordbasket.analytics.matrix.counts import Counts, count_rows
from wordbasket.analytics.parallel import cancellable, shards
from wordbasket.analytics.progress import report
from wordbasket.analytics.settings.words import Words
from wordbasket.analytics.strings import runs, unify
from wordbasket.analytics.tables.lazy_table import Column, LazyTable
from wordbasket.analytics.tables.ranked_table import name_column
from wordbasket.analytics.text.coding import JoinedTokens, TermTokens, most_documents
from wordbasket.analytics.text.forms import WordCounts
from wordbasket.analytics.text.negation import CONTENT, word_classes
from wordbasket.analytics.text.phrases import adjacency_counts

DROPPED, STOP_WORD, TOO_COMMON, TOO_RARE = "dropped", "stop word", "too common", "too rare"
STATUSES = "counted", DROPPED, STOP_WORD, TOO_COMMON, TOO_RARE
_MAX_SPELLINGS = 4


def tabulate_terms(counts: Counts) -> LazyTable:
    """term, count and documents: commonest first, then in code-point order."""
    return _table(counts.names, counts.term_frequency, counts.document_frequency)


def _table(names: pa.Array, counts: Ints, documents: Ints) -> LazyTable:
    order = np.argsort(-counts, kind="stable")
    term = name_column(names.cast(pa.string()))
    columns: dict[str, Column] = {"term": term, "count": counts, "documents": documents}
    return LazyTable(columns, order[counts[order] > 0])


def statuses(terms: TermTokens, ids: Ints, documents: Ints, settings: Words) -> Ints:
    """An index into STATUSES for each of these terms, given the documents that hold it."""
    reasons = {
        DROPPED: terms.dropped[ids],
        STOP_WORD: terms.stop[ids],
        TOO_RARE: documents < settings.min_documents,
        TOO_COMMON: documents > most_documents(settings, len(terms.tokens)),
    }
    return np.select(list(reasons.values()), [STATUSES.index(reason) for reason in reasons])


def tabulate_vocabulary(terms: TermTokens, settings: Words) -> LazyTable:
    """Every term, counted or not: term, count, documents, status, and its spellings as forms."""
    counts, documents = np.zeros((2, len(terms.names)), np.int64)
    for rows in shards(terms.tokens.offsets):
        report("Listing words", rows.start / len(terms.tokens))
        _, ids, uses = count_rows(terms.term_ids(rows), terms.tokens[rows].offsets)
        np.add.at(documents, ids, 1)
        np.add.at(counts, ids, uses.astype(np.int64))
    status = statuses(terms, np.arange(len(counts)), documents, settings)
    forms = cancellable("Listing spellings", lambda: _spellings(terms), len(terms.tokens.ids))
    table = _table(terms.names, counts if terms.namer.is_text else documents, documents)
    return table.with_columns({"status": name_column(pa.array(STATUSES), status), "forms": forms})


def _spellings(terms: TermTokens) -> pa.Array:
    """For each term, the ways it is most often written, as one string."""
    tokens, joins = terms.tokens, terms.joined.joins
    alone = np.zeros(len(tokens.words), np.int64)
    np.add.at(alone, tokens.ids, 1)
    np.subtract.at(alone, tokens.ids[np.concatenate([joins.head, joins.absorbed])], 1)
    lengths = joins.end - joins.start
    written = runs(tokens.words, tokens.ids[ranges(joins.start, lengths)], offsets_of(lengths), " ")
    uses = np.append(alone, np.ones(len(written), np.int64))
    ids = np.append(terms.of_word, terms.join_terms)
    table = pa.table({"id": ids, "text": pa.concat_arrays([tokens.words, written]), "uses": uses})
    totals = table.filter(uses > 0).group_by(["id", "text"]).aggregate([("uses", "sum")])
    order = [("id", "ascending"), ("uses_sum", "descending"), ("text", "ascending")]
    ranked = totals.sort_by(order)
    edges = np.searchsorted(ranked["id"].to_numpy(), np.arange(len(terms.names) + 1))
    shown = np.minimum(np.diff(edges), _MAX_SPELLINGS)
    texts = ranked["text"].combine_chunks()
    return runs(texts, ranges(edges[:-1], shown), offsets_of(shown), ", ").cast(pa.string())


def tabulate_phrases(joined: JoinedTokens) -> LazyTable:
    """Negated uses are other terms, and not counted. A pair always inside a triple is left out."""
    tokens, joins, size, first = joined.tokens, joined.joins, len(joined.phrases), joined.n_forms
    adjacent, together = adjacency_counts(tokens, joined.form_ids, list(joined.phrases))
    is_used = np.bincount(joins.base, minlength=first + size)[first:] > 0
    is_phrase = joins.prefix < 0
    numbers = joins.base[is_phrase] - first
    _, present, _ = count_rows(numbers, np.searchsorted(joins.head[is_phrase], tokens.offsets))
    added = np.array([phrase.added for phrase in joined.phrases.values()], bool)
    columns = {
        "phrase": joined.bases[first:].cast(pa.string()),
        "count": np.bincount(numbers, minlength=size),
        "documents": np.bincount(present, minlength=size),
        "adjacent_share": adjacent / np.maximum(together, 1),
        "added": added,
    }
    return LazyTable.of(columns)[is_used | added].sorted("count", descending=True)


def find_names(terms: TermTokens, counts: WordCounts, settings: Words) -> pa.Array:
    """The words and terms that nearly always have a capital; for a phrase, at both its ends."""
    tokens, joins, size = terms.tokens, terms.joined.joins, len(terms.names)
    content = word_classes(tokens.words, settings).roles == CONTENT  # English "I" is no name
    uses = counts.capital, counts.mid_sentence
    words = tokens.words.filter(counts.is_name(*uses) & content)
    capital, total = (np.bincount(terms.of_word, each, size).astype(np.int64) for each in uses)
    is_name = counts.is_name(capital, total)
    is_name[terms.of_word[~content]] = False
    both_ends = tokens.capital[joins.head] & tokens.capital[joins.end - 1] & (joins.prefix < 0)
    capital = np.bincount(terms.join_terms[both_ends], minlength=size)
    is_name |= counts.is_name(capital, np.bincount(terms.join_terms, minlength=size))
    return unify([words, terms.names.filter(is_name)], ordered=True)[0].cast(pa.string())
