"""The themes and terms that rose or fell between the earlier and the later periods."""

from collections.abc import Iterator

import numpy as np
import pyarrow as pa
from scipy.sparse import csr_array

from wordbasket.analytics.arrays import Ints, Mask, run_starts
from wordbasket.analytics.matrix.doc_term import ItemRows, listed_rows
from wordbasket.analytics.matrix.index_lists import IndexLists
from wordbasket.analytics.matrix.strata import Strata, compare
from wordbasket.analytics.tables.lazy_table import LazyTable
from wordbasket.analytics.trends.shares import like_for_like
from wordbasket.study import Study, view
from wordbasket.views import sources
from wordbasket.views.codebook import THEMES, codebook, documents_of
from wordbasket.views.data import documents, nouns
from wordbasket.views.periods import earlier_and_later, mix_column, period_remarks
from wordbasket.views.words import term_matrix

_MIN_DOCUMENTS = 10  # with fewer, no change of a term could be significant


@view(*THEMES, "scores", "trends")
def mover_table(study: Study) -> LazyTable:
    """The significant changes, strongest first."""
    (earlier, later), matrix = earlier_and_later(study), term_matrix(study)
    themes = documents_of(study, codebook(study))
    terms = np.flatnonzero(matrix.frequency >= _MIN_DOCUMENTS)
    by_theme = list(themes.values())

    def rows_of(items: Ints) -> tuple[ItemRows, ItemRows]:
        """For some sorted numbers among the themes and then the terms."""
        own_themes, own_terms = np.split(items, [np.searchsorted(items, len(themes))])
        listed = listed_rows([by_theme[each] for each in own_themes], matrix.total)
        return listed, matrix.rows(terms[own_terms - len(themes)])

    is_dated, mix = earlier.holds | later.holds, sources.codes(study, mix_column(study))
    every = rows_of(np.arange(len(themes) + len(terms)))
    test = compare(Strata.crossing(is_dated, matrix.bands, mix), later.holds, *every)
    moved = np.flatnonzero(test.significant)
    rows = documents(study).rows
    moved = moved[~np.concatenate([_is_mostly_one_row(each, rows) for each in rows_of(moved)])]
    adjusted = like_for_like(Strata.crossing(is_dated, mix), later.holds, *rows_of(moved))
    before, after = (each[moved].astype(np.int64) for each in (test.other_counts, test.counts))
    names = pa.concat_arrays([pa.array(list(themes), matrix.names.type), matrix.names.take(terms)])
    columns = {
        "item": names.take(moved),
        "kind": pa.array(["term", "theme"]).take((moved < len(themes)).astype(int)),
        "direction": pa.array(["fell", "rose"]).take((test.z[moved] > 0).astype(int)),
        "earlier": before / earlier.holds.sum(),
        "later": after / later.holds.sum(),
        "earlier_count": before,
        "later_count": after,
        "adjusted_earlier": adjusted[0],
        "adjusted_later": adjusted[1],
        "z": test.z[moved],
    }
    return LazyTable(columns, np.argsort(-np.abs(test.z[moved]), kind="stable"))


def _is_mostly_one_row(items: ItemRows, rows: Ints) -> Mask:
    """The passages of a long row are not independent, so its own words would look like a change."""

    def peak_and_total(by_item: csr_array[np.int32], own_rows: Ints) -> Ints:
        numbers = np.cumsum(run_starts(own_rows), dtype=np.int32)
        by_row = by_item @ IndexLists(np.arange(len(numbers) + 1), numbers).matrix(len(numbers) + 1)
        peaks = by_row.max(axis=1).toarray() if by_row.shape[0] else np.zeros(0, np.int32)
        return np.stack([peaks, np.diff(by_item.indptr)])

    parts = np.array(list(items.results("Comparing", peak_and_total, items.cut(rows))))
    return np.asarray(2 * parts[:, 0].max(axis=0) > parts[:, 1].sum(axis=0))


def no_movers_sentence(study: Study) -> str:
    earlier, later = earlier_and_later(study)
    causes = f"chance and {nouns(study).document} length"
    if column := mix_column(study):
        causes = f"chance, {nouns(study).document} length and the mix of {column}"
    sides = f"{earlier.name} and {later.name}"
    return f"Between {sides}, nothing changed more than {causes} could explain."


def mover_remarks(study: Study) -> Iterator[str]:
    """Lines for the command line."""
    earlier, later = earlier_and_later(study)
    yield from period_remarks(study)
    yield f"Earlier is {earlier.name}, and later is {later.name}. --since moves the divide."
    if not len(mover_table(study)):
        yield no_movers_sentence(study)
