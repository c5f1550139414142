"""The themes and terms that rose or fell between the earlier and the later periods."""

from collections.abc import Iterator

import numpy as np
import pyarrow as pa
from scipy.sparse import csr_array, vstack

from wordbasket.analytics.arrays import Ints, Mask
from wordbasket.analytics.matrix.doc_term import document_lists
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
    by_theme = document_lists(list(themes.values()), matrix.total)
    by_item = csr_array(vstack([by_theme, matrix.by_item[terms]], format="csr"))
    is_dated, mix = earlier.holds | later.holds, sources.codes(study, mix_column(study))
    test = compare(by_item, Strata.crossing(is_dated, matrix.bands, mix), later.holds)
    moved = np.flatnonzero(test.significant)
    moved = moved[~_is_mostly_one_row(by_item[moved], documents(study).rows)]
    moved = moved[np.argsort(-np.abs(test.z[moved]), kind="stable")]
    adjusted = like_for_like(by_item[moved], Strata.crossing(is_dated, mix), later.holds)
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
    return LazyTable.of(columns)


def _is_mostly_one_row(by_item: csr_array[np.int32], rows: Ints) -> Mask:
    """The passages of a long row are not independent, so its own words would look like a change."""
    cells = by_item.data.copy(), rows[by_item.indices], by_item.indptr.copy()
    by_row = csr_array(cells, shape=(by_item.shape[0], int(rows.max()) + 1))
    by_row.sum_duplicates()
    return np.asarray(2 * by_row.max(axis=1).toarray() > np.diff(by_item.indptr))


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
