"""Items' shares of the documents in each period: raw, and allowing for the mix of sources."""

from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from wordbasket.analytics import formulas
from wordbasket.analytics.arrays import Floats, Ints, Mask
from wordbasket.analytics.matrix.doc_term import ItemRows
from wordbasket.analytics.matrix.strata import Strata


class Shares(NamedTuple):
    """Arrays of items by periods."""

    documents: Ints  # in the period
    counts: Ints  # those that hold the item
    share: Floats
    adjusted_share: Floats  # indirectly standardised for the mix of sources


def period_shares(by_item: ItemRows, periods: Strata, sources: Ints) -> Shares:
    """`sources` is each document's value in the column to allow for; all 0 if there is none."""
    is_used = periods.codes >= 0
    by_source = Strata.crossing(is_used, sources)
    cells = np.ones(is_used.sum()), (by_source.codes[is_used], periods.codes[is_used])
    mix = csr_array(cells, shape=(by_source.size, periods.size))
    expected = (by_source.counts(by_item).toarray() / np.maximum(by_source.sizes(), 1)) @ mix
    count = periods.counts(by_item).toarray().astype(np.int64)
    documents = np.broadcast_to(periods.sizes(), count.shape)
    overall = formulas.ratio(count.sum(axis=1, keepdims=True), is_used.sum())
    share = formulas.ratio(count, documents)
    adjusted = np.where(overall > 0, formulas.ratio(overall * count, expected), share)
    return Shares(documents, count, share, adjusted)


def like_for_like(sources: Strata, is_later: Mask, *items: ItemRows) -> tuple[Floats, Floats]:
    """Each item's earlier and later share, for one mix of the sources that both sides have.

    The mix is Mantel and Haenszel's. The shares are NaN if no source is on both sides.
    """
    earlier, later = sources.only(~is_later), sources.only(is_later)
    weights = earlier.sizes() * (later.sizes() / np.maximum(sources.sizes(), 1))

    def share(side: Strata) -> Floats:
        return formulas.ratio(
            side.counts(*items).toarray() @ (weights / np.maximum(side.sizes(), 1)), weights.sum()
        )

    return share(earlier), share(later)
