"""Tables of every candidate term and every joined phrase."""

import numpy as np
import pyarrow as pa

from wordbasket.analytics.arrays import Ints
from wordbasket.analytics.listing import Listing, Phrasebook, Spelled
from wordbasket.analytics.progress import report
from wordbasket.analytics.settings.words import Words
from wordbasket.analytics.words.coding import Coding, count_candidates, most_documents
from wordbasket.analytics.words.fixed_phrases import weigh_phrases
from wordbasket.analytics.words.forms import Forms
from wordbasket.analytics.words.shards import offsets_of, ranges, shards
from wordbasket.analytics.words.streams import Terms
from wordbasket.analytics.words.strings import runs

STATUSES = COUNTED, DROPPED, STOP_WORD, TOO_COMMON, TOO_RARE = (
    "counted",
    "dropped",
    "stop word",
    "too common",
    "too rare",
)
_SPELLINGS = 4


def term_listing(terms: Terms) -> Listing:
    """Commonest first, then in code-point order."""
    counts = terms.counts.sum(axis=0, dtype=np.int64)
    term = Spelled(Phrasebook(terms.names, np.arange(len(counts))))
    columns = {"term": term, "count": counts, "documents": terms.documents}
    return Listing(columns, np.argsort(-counts, kind="stable"))


def statuses(coding: Coding, candidates: Ints, documents: Ints, settings: Words) -> Ints:
    """For each candidate, an index into STATUSES."""
    reasons = {
        DROPPED: coding.dropped[candidates],
        STOP_WORD: coding.stop[candidates],
        TOO_RARE: documents < settings.min_documents,
        TOO_COMMON: documents > most_documents(settings, len(coding.tokens)),
    }
    return np.select(list(reasons.values()), [STATUSES.index(reason) for reason in reasons])


def vocabulary_listing(coding: Coding, settings: Words) -> Listing:
    everything = np.ones(len(coding.names), bool)
    terms, candidates = count_candidates(coding, everything, 1, len(coding.tokens))
    status = statuses(coding, candidates, terms.documents, settings)
    return term_listing(terms).adding(
        {
            "status": Spelled(Phrasebook(pa.array(STATUSES), status)),
            "forms": _commonest_spellings(coding).take(candidates).cast(pa.string()),
        }
    )


def phrase_listing(coding: Coding, forms: Forms) -> Listing:
    """Counts include a phrase's negated uses."""
    joined, joins = coding.joined, coding.joined.joins
    size, first = len(joined.phrases), len(forms.names)
    adjacent, together = weigh_phrases(coding.tokens, forms.of_word, joined.phrases)
    listing = Listing.of(
        {
            "phrase": joined.units[first:].cast(pa.string()),
            "count": np.bincount(joins.unit[joins.unit >= first] - first, minlength=size),
            "documents": adjacent,
            "adjacent_share": adjacent / np.maximum(together, 1),
            "added": np.arange(size) < joined.added,
        }
    )
    return listing.sorted("count", descending=True)


def _commonest_spellings(coding: Coding) -> pa.Array:
    """For each candidate, the ways it is most often written, as one string."""
    tokens, joins = coding.tokens, coding.joined.joins
    alone = np.zeros(len(tokens.words), np.int64)
    for documents in shards(tokens.offsets):
        report("Listing spellings", documents.start / max(len(tokens), 1))
        np.add.at(alone, tokens.part(documents).ids, 1)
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
