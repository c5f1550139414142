"""What became of each word: the terms, counted or not, the phrases and the probable names."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from wordbasket.analytics.arrays import Ints, concatenated_ranges, count_rows_at, offsets_of
from wordbasket.analytics.errors import Fix
from wordbasket.analytics.matrix.counts import TermCounts, count_rows
from wordbasket.analytics.parallel import cancellable
from wordbasket.analytics.settings.options import ListChange
from wordbasket.analytics.settings.words import Words
from wordbasket.analytics.sharding.sums import add_at, add_dense, merged_in_turn
from wordbasket.analytics.strings import encode_together, fold, index_of, join_rows, strings
from wordbasket.analytics.tables.lazy_table import Column, LazyTable
from wordbasket.analytics.tables.ranked_table import name_column
from wordbasket.analytics.text.corpus_tokens import NumberedTokens
from wordbasket.analytics.text.edits import typed_words
from wordbasket.analytics.text.forms import tokenizer_for
from wordbasket.analytics.text.joins import JoinedTokens, Joins
from wordbasket.analytics.text.negation import CONTENT, word_classes
from wordbasket.analytics.text.passages import term_positions
from wordbasket.analytics.text.phrases import JOINER, adjacency_counts
from wordbasket.analytics.text.terms import CorpusTerms, TermTokens, document_limit
from wordbasket.analytics.text.tokens import tokenize
from wordbasket.analytics.wording import Nouns

DROPPED, STOP_WORD, TOO_COMMON, TOO_RARE = "dropped", "stop word", "too common", "too rare"
STATUSES = "counted", DROPPED, STOP_WORD, TOO_COMMON, TOO_RARE
_STAGE = "Listing words"
_MAX_SPELLINGS = 4
_MAX_SUGGESTIONS = 5
_Reason = tuple[str, Fix]


def tabulate_terms(counts: TermCounts) -> LazyTable:
    """A table of term, count and documents: commonest first, then in code-point order."""
    return _table(counts.names, counts.term_frequency, counts.document_frequency)


def _table(names: pa.Array, counts: Ints, documents: Ints) -> LazyTable:
    order = np.argsort(-counts, kind="stable")
    term = name_column(names.cast(pa.string()))
    columns: dict[str, Column] = {"term": term, "count": counts, "documents": documents}
    return LazyTable(columns, order[counts[order] > 0])


def statuses(terms: CorpusTerms, ids: Ints, documents: Ints, settings: Words) -> Ints:
    """An index into STATUSES for each of these terms, given the documents that hold it."""
    reasons = {
        DROPPED: terms.dropped[ids],
        STOP_WORD: terms.stop[ids],
        TOO_RARE: documents < settings.min_documents,
        TOO_COMMON: documents > document_limit(settings, len(terms.tokens)),
    }
    return np.select(list(reasons.values()), [STATUSES.index(reason) for reason in reasons])


def tabulate_vocabulary(terms: CorpusTerms, settings: Words) -> LazyTable:
    """Every term, counted or not: term, count, documents, status, and its spellings as forms."""
    every = np.ones(len(terms.names), bool)

    def frequencies(shard: TermTokens) -> tuple[Ints, Ints]:
        ids, totals = shard.count(every).frequencies()
        return ids[:, 0], totals.T

    counts, documents = add_at(len(every), terms.shards.results(_STAGE, frequencies))
    status = statuses(terms, np.arange(len(counts)), documents, settings)
    forms = _spellings(terms)
    table = _table(terms.names, counts if terms.namer.is_text else documents, documents)
    return table.with_columns({"status": name_column(pa.array(STATUSES), status), "forms": forms})


def _spelling_uses(shard: TermTokens) -> pa.Table:
    """How often each term (id) is written in each way (text)."""
    tokens, joins = shard.tokens, shard.joins
    alone = np.zeros(len(tokens.words), np.int64)
    np.add.at(alone, tokens.ids, 1)
    np.subtract.at(alone, tokens.ids[np.concatenate([joins.head, joins.absorbed])], 1)
    lengths = joins.end - joins.start
    spelt = tokens.ids[concatenated_ranges(joins.start, lengths)]
    written = join_rows(tokens.words, spelt, offsets_of(lengths), " ")
    uses = np.append(alone, np.ones(len(written), np.int64))
    ids = np.append(shard.word_terms, shard.join_terms)
    table = pa.table({"id": ids, "text": pa.concat_arrays([tokens.words, written]), "uses": uses})
    return _added_up([table.filter(uses > 0)])


def _added_up(tables: Sequence[pa.Table]) -> pa.Table:
    totals = pa.concat_tables(tables).group_by(["id", "text"]).aggregate([("uses", "sum")])
    return totals.rename_columns({"uses_sum": "uses"})


def _spellings(terms: CorpusTerms) -> pa.Array:
    """For each term, the ways it is most often written, as one string."""
    stage = "Listing spellings"

    def uses(shard: TermTokens) -> pa.Table:
        return cancellable(stage, lambda: _spelling_uses(shard), len(shard.tokens.ids))

    totals = merged_in_turn(terms.shards.results(stage, uses), _added_up, len)
    order = [("id", "ascending"), ("uses", "descending"), ("text", "ascending")]
    ranked = cancellable(stage, lambda: totals.sort_by(order), totals.nbytes)
    edges = np.searchsorted(ranked["id"].to_numpy(), np.arange(len(terms.names) + 1))
    shown = np.minimum(np.diff(edges), _MAX_SPELLINGS)
    texts = ranked["text"].combine_chunks()
    joined = join_rows(texts, concatenated_ranges(edges[:-1], shown), offsets_of(shown), ", ")
    return joined.cast(pa.string())


def tabulate_phrases(joined: JoinedTokens) -> LazyTable:
    """A table of the phrases in use, without negated uses or pairs that only occur in a triple."""
    form_ids, phrases = joined.joiner.form_ids, joined.joiner.phrases
    first = joined.joiner.n_forms  # among the bases, the phrases follow the forms

    def count(numbered: NumberedTokens, joins: Joins) -> Ints:
        tokens, size = numbered.tokens, len(phrases)
        adjacency = adjacency_counts(tokens, form_ids.take(numbered.numbers), phrases)
        is_phrase = joins.prefix < 0
        numbers = joins.base[is_phrase] - first
        _, present, _ = count_rows(numbers, np.searchsorted(joins.head[is_phrase], tokens.offsets))
        uses = joins.base[joins.base >= first] - first, numbers, present
        return np.vstack([adjacency, *(np.bincount(each, minlength=size) for each in uses)])

    adjacent, together, uses, counts, documents = add_dense(
        joined.tokens.shards.results(_STAGE, count, joined.joins)
    )
    added = np.array([phrase.added for phrase in joined.phrases.values()], bool)
    columns = {
        "phrase": joined.bases[first:].cast(pa.string()),
        "count": counts,
        "documents": documents,
        "adjacent_share": adjacent / np.maximum(together, 1),
        "added": added,
    }
    return LazyTable.of(columns)[(uses > 0) | added].sorted("count", descending=True)


def find_names(terms: CorpusTerms, settings: Words) -> pa.Array:
    """The words and terms that nearly always have a capital; for a phrase, at both its ends."""
    tokens, counts, size = terms.tokens, terms.tokens.counts, len(terms.names)
    content = word_classes(tokens.words, settings).roles == CONTENT  # English "I" is no name
    uses = counts.capital, counts.mid_sentence
    words = tokens.words.filter(counts.is_name(*uses) & content)
    capital, total = (np.bincount(terms.word_terms, each, size).astype(np.int64) for each in uses)
    is_name = counts.is_name(capital, total)
    is_name[terms.word_terms[~content]] = False
    is_name |= counts.is_name(*add_at(size, terms.shards.results(_STAGE, _capital_joins)))
    return encode_together([words, terms.names.filter(is_name)], ordered=True)[0].cast(pa.string())


def _capital_joins(shard: TermTokens) -> tuple[Ints, Ints]:
    """The joined terms, with how often each has a capital at both ends, and how often it occurs."""
    capital, joins = shard.tokens.capital, shard.joins
    terms, places, uses = np.unique(shard.join_terms, return_inverse=True, return_counts=True)
    both_ends = capital[joins.head] & capital[joins.end - 1] & (joins.prefix < 0)
    return terms, np.stack([np.bincount(places[both_ends], minlength=len(terms)), uses])


class Lookup(NamedTuple):
    typed: str
    term: int | None  # an index into TermCounts.names; None if it is not counted
    reason: str  # which setting renames or hides it; empty if it is counted as typed
    fixes: tuple[Fix, ...] = ()


def look_up(
    typed: str, terms: CorpusTerms, counts: TermCounts, settings: Words, nouns: Nouns
) -> Lookup:
    """The counted term for a typed word, phrase or item, or else why there is none."""
    typed = typed.strip()
    if (term := terms.find(typed)) is None:
        why = _why_no_term(typed, terms, settings)
    else:
        name = terms.names[term].as_py()
        renamed = _why_renamed(typed, name, terms, settings)
        if (column := index_of(counts.names, name)) is not None:
            return Lookup(typed, column, renamed)
        if documents := sum(terms.shards.results(_STAGE, partial(_count_documents, term))):
            reason, fix = _why_left_out(term, documents, terms, settings, nouns)
            return Lookup(typed, None, f"{renamed} {reason}".strip(), (fix,))
        why = _why_never_alone(typed, term, terms, settings)
    if why:
        return Lookup(typed, None, why[0], why[1:])
    reason = f'"{typed}" is in no {nouns.document}.'
    if not nouns.is_text:
        alike = terms.names.filter(pc.match_substring(terms.names, typed, ignore_case=True))
        quoted = ", ".join(f'"{name}"' for name in alike[:_MAX_SUGGESTIONS].to_pylist())
        reason += f" Items like it: {quoted}." if quoted else ""
    return Lookup(typed, None, reason)


def _count_documents(term: int, shard: TermTokens) -> int:
    return count_rows_at(shard.tokens.offsets, term_positions(shard, term))


def _why_renamed(typed: str, name: str, terms: CorpusTerms, settings: Words) -> str:
    if terms.namer.fold(typed) == fold(name):
        return ""
    if terms.namer.names([typed])[typed] != name:
        cause = "you merged them"
    elif JOINER in name:
        is_negation = terms.namer.split_negation(name)[0]
        cause = "negations are joined" if is_negation else "phrases are joined"
    elif settings.forms == "written":
        return f'"{typed}" is counted as "{name}".'
    else:
        cause = f"word forms are merged into {settings.forms}"
    return f'"{typed}" is counted as "{name}", because {cause}.'


def _why_left_out(
    term: int, documents: int, terms: CorpusTerms, settings: Words, nouns: Nouns
) -> _Reason:
    name = terms.names[term].as_py()
    status = STATUSES[statuses(terms, np.array([term]), np.array([documents]), settings)[0]]
    if status == DROPPED:
        undrop = ListChange(
            remove=tuple(each for each in settings.drop if terms.find(each) == term)
        )
        return f'You dropped "{name}".', Fix(f'Count "{name}" again', {"words.drop": undrop})
    if status == STOP_WORD:
        fix = Fix(f'Restore "{name}"', {"words.restore": ListChange(add=(name,))})
        return f'"{name}" is a stop word.', fix
    spread = f'"{name}" is in {documents:,} of the {len(terms.tokens):,} {nouns.documents}'
    if status == TOO_RARE:
        fix = Fix(f"Lower the minimum to {documents:,}", {"words.min_documents": documents})
        return f"{spread}, below the minimum of {settings.min_documents:,}.", fix
    fix = Fix("Remove the largest share", {"words.max_share": 1.0})
    return f"{spread}, above the largest share of {settings.max_share:g}.", fix


def _why_never_alone(typed: str, term: int, terms: CorpusTerms, settings: Words) -> _Reason | None:
    found = terms.shards.results(_STAGE, partial(_first_join_with, term))
    if (join := next(filter(None, found), None)) is None:
        return None
    whole, base = join
    reason = f'"{typed}" only occurs inside joined terms, such as "{terms.names[whole].as_py()}".'
    if base < terms.joined.joiner.n_forms:
        return reason, Fix("Stop joining negations", {"words.negation": False})
    phrase = terms.joined.bases[base].as_py()
    return reason, Fix(f'Split "{phrase}"', {"words.split_phrase": ListChange(add=(phrase,))})


def _first_join_with(term: int, shard: TermTokens) -> tuple[int, int] | None:
    """The term and the base of the first join that has this word in it."""
    joins = shard.joins
    joined = np.concatenate([joins.head, joins.absorbed])
    if not len(places := joined[shard.word_terms[shard.tokens.ids[joined]] == term]):
        return None
    around = np.flatnonzero((joins.start <= places.min()) & (places.min() < joins.end))
    join = around[np.argmin((joins.end - joins.start)[around])]  # a negation can span a phrase
    return int(shard.join_terms[join]), int(joins.base[join])


def _why_no_term(typed: str, terms: CorpusTerms, settings: Words) -> _Reason | None:
    words = typed_words(typed, settings) if terms.namer.is_text else []
    if (
        settings.clean
        and words
        and not len(tokenize(strings([typed]), tokenizer_for(settings)).ids)
    ):
        reason = f'"{typed}" is not counted, because links, @names and bare numbers are dropped.'
        return reason, Fix("Keep links and numbers", {"words.clean": False})
    if len(words) < 2 or any(terms.find(word) is None for word in words):
        return None
    phrase = " ".join(words)
    prefix, base = terms.namer.split_negation(terms.name(typed))
    if phrase in settings.add_phrase or (prefix and terms.find(base) is not None):
        return None
    fix = Fix(f'Join "{phrase}"', {"words.add_phrase": ListChange(add=(phrase,))})
    return f'"{typed}" is not one term: its words are counted separately.', fix
