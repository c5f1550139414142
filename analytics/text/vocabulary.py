"""Tables of every candidate term and every joined phrase."""

import numpy as np
import pyarrow as pa

from wordbasket.analytics.arrays import Ints, offsets_of, ranges
from wordbasket.analytics.matrix.counts import Counts, count_rows
from wordbasket.analytics.parallel import cancellable, shards
from wordbasket.analytics.progress import report
from wordbasket.analytics.settings.words import Words
from wordbasket.analytics.strings import runs
from wordbasket.analytics.tables.lazy_table import LazyTable, TermColumn, Vocabulary
from wordbasket.analytics.tables.ranked_table import name_column
from wordbasket.analytics.text.coding import Coding, most_documents
from wordbasket.analytics.text.fixed_phrases import weigh_phrases
from wordbasket.analytics.text.forms import Forms

DROPPED, STOP_WORD, TOO_COMMON, TOO_RARE = "dropped", "stop word", "too common", "too rare"
STATUSES = "counted", DROPPED, STOP_WORD, TOO_COMMON, TOO_RARE
_SPELLINGS = 4


def term_listing(terms: Counts) -> LazyTable:
    counts = terms.counts.T @ np.ones(terms.counts.shape[0], np.int32)
    return _listing(terms.names, counts.astype(np.int64), terms.documents)


def _listing(names: pa.Array, counts: Ints, documents: Ints) -> LazyTable:
    """Commonest first, then in code-point order."""
    term = name_column(names.cast(pa.string()))
    order = np.argsort(-counts, kind="stable")
    return LazyTable(
        {"term": term, "count": counts, "documents": documents}, order[counts[order] > 0]
    )


def statuses(coding: Coding, candidates: Ints, documents: Ints, settings: Words) -> Ints:
    """For each candidate, an index into STATUSES."""
    reasons = {
        DROPPED: coding.dropped[candidates],
        STOP_WORD: coding.stop[candidates],
        TOO_RARE: documents < settings.min_documents,
        TOO_COMMON: documents > most_documents(settings, len(coding.tokens)),
    }
    return np.select(list(reasons.values()), [STATUSES.index(reason) for reason in reasons])


def vocabulary_listing(coding: Coding, settings: Words) -> LazyTable:
    counts, documents = np.zeros((2, len(coding.names)), np.int64)
    for rows in shards(coding.tokens.offsets):
        report("Listing words", rows.start / len(coding.tokens))
        _, codes, uses = count_rows(coding.codes(rows), coding.tokens.part(rows).offsets)
        np.add.at(documents, codes, 1)
        np.add.at(counts, codes, uses.astype(np.int64))
    status = statuses(coding, np.arange(len(counts)), documents, settings)
    spellings = cancellable(
        "Listing spellings", lambda: _commonest_spellings(coding), len(coding.tokens.ids)
    )
    return _listing(coding.names, counts if coding.is_text else documents, documents).with_columns(
        {
            "status": TermColumn(Vocabulary(pa.array(STATUSES), status)),
            "forms": spellings.cast(pa.string()),
        }
    )


def phrase_listing(coding: Coding, forms: Forms) -> LazyTable:
    """Negated uses are other terms, and not counted. A pair always inside a triple is left out."""
    joined, joins = coding.joined, coding.joined.joins
    size, first = len(joined.phrases), len(forms.names)
    adjacent, together = weigh_phrases(coding.tokens, forms.of_word, joined.phrases)
    is_used = np.bincount(joins.unit, minlength=first + size)[first:] > 0
    is_phrase = (joins.unit >= first) & (joins.prefix < 0)
    numbers = joins.unit[is_phrase] - first
    _, present, _ = count_rows(numbers, np.searchsorted(joins.at[is_phrase], coding.tokens.offsets))
    counts, added = np.bincount(numbers, minlength=size), np.arange(size) < joined.added
    columns = {
        "phrase": joined.units[first:].cast(pa.string()),
        "count": counts,
        "documents": np.bincount(present, minlength=size),
        "adjacent_share": adjacent / np.maximum(together, 1),
        "added": added,
    }
    return LazyTable.of(columns)[is_used | added].sorted("count", descending=True)


def _commonest_spellings(coding: Coding) -> pa.Array:
    """For each candidate, the ways it is most often written, as one string."""
    tokens, joins = coding.tokens, coding.joined.joins
    alone = np.zeros(len(tokens.words), np.int64)
    np.add.at(alone, tokens.ids, 1)
    np.subtract.at(alone, tokens.ids[np.concatenate([joins.at, joins.absorbed])], 1)
    lengths = joins.end - joins.start
    written = runs(tokens.words, tokens.ids[ranges(joins.start, lengths)], offsets_of(lengths), " ")
    table = pa.table(
        {
            "code": np.concatenate([coding.of_word, coding.of_join]),
            "spelling": pa.concat_arrays([tokens.words, written]),
            "uses": np.concatenate([alone, np.ones(len(written), np.int64)]),
        }
    ).filter(np.append(alone > 0, np.ones(len(written), bool)))
    totals = table.group_by(["code", "spelling"]).aggregate([("uses", "sum")])
    ranked = totals.sort_by(
        [("code", "ascending"), ("uses_sum", "descending"), ("spelling", "ascending")]
    )
    edges = np.searchsorted(ranked["code"].to_numpy(), np.arange(len(coding.names) + 1))
    shown = np.minimum(np.diff(edges), _SPELLINGS)
    spellings = ranked["spelling"].combine_chunks()
    return runs(spellings, ranges(edges[:-1], shown), offsets_of(shown), ", ")
