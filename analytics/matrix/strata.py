"""Compare two sets of documents within strata, such as length bands crossed with a service."""

from functools import partial
from typing import NamedTuple, Self

import numpy as np
from scipy.sparse import csr_array, vstack

from wordbasket.analytics import formulas
from wordbasket.analytics.arrays import Floats, Ints, Mask, count_codes
from wordbasket.analytics.matrix.doc_term import ItemRows
from wordbasket.analytics.matrix.index_lists import one_hot
from wordbasket.analytics.progress import report
from wordbasket.analytics.sharding.sums import add_sparse
from wordbasket.analytics.significance import ALPHA

_STAGE = "Comparing"
_BLOCK_CELLS = 2_000_000  # of items by strata, at once
_FEW = 20  # expected documents, below which the normal approximation is not trusted


class Strata(NamedTuple):
    codes: Ints  # each document's stratum, or -1 if it is left out
    size: int

    @classmethod
    def crossing(cls, is_used: Mask, *labellings: Ints) -> Self:
        """A stratum for each combination of labels that a used document has."""
        keys = np.zeros(np.count_nonzero(is_used), np.int64)
        for labels in labellings:
            keys = keys * (int(labels.max(initial=0)) + 1) + labels[is_used]
        is_present = np.bincount(keys, minlength=1) > 0
        codes = np.full(len(is_used), -1, np.int32)
        codes[is_used] = (np.cumsum(is_present) - 1)[keys]
        return cls(codes, max(int(is_present.sum()), 1))

    def only(self, among: Mask) -> Self:
        return self._replace(codes=np.where(among, self.codes, -1))

    def sizes(self) -> Ints:
        return count_codes(self.codes, self.size)

    def counts(self, *items: ItemRows) -> csr_array[np.int32]:
        """Some items by the strata: the documents of the stratum that hold the item."""
        count = partial(_by_stratum, self.size)
        sums = [add_sparse(rows.results(_STAGE, count, rows.cut(self.codes))) for rows in items]
        return sums[0] if len(sums) == 1 else csr_array(vstack(sums, format="csr"))


def _by_stratum(size: int, rows: csr_array[np.int32], codes: Ints) -> csr_array[np.int32]:
    return rows @ one_hot(codes, size)


class StratifiedTest(NamedTuple):
    """For each item, whether it is commoner in one set of documents than in the other."""

    counts: Ints  # its documents in the one set
    other_counts: Ints
    z: Floats  # of the Cochran-Mantel-Haenszel test; above 0 if it is commoner in the one set
    significant: Mask  # corrected for the number of items


def compare(strata: Strata, is_one: Mask, *items: ItemRows) -> StratifiedTest:
    """Test each item between the documents that are `is_one` and the strata's other documents."""
    from scipy.special import bdtr, ndtr

    one, sizes = strata.only(is_one), strata.sizes()
    in_one, step = one.sizes(), _BLOCK_CELLS // strata.size + 1
    by_item, blocks = strata.counts(*items), []
    by_item_in_one: Ints = one.counts(*items).sum(axis=1)
    for start in range(0, max(by_item.shape[0], 1), step):
        report(_STAGE, start / max(by_item.shape[0], 1))
        block = slice(start, start + step)
        counts, observed = by_item[block].toarray(), by_item_in_one[block]
        z = formulas.mantel_haenszel(observed, counts, in_one, sizes)
        blocks.append((observed, counts.sum(axis=1), counts @ (in_one / np.maximum(sizes, 1)), z))
    count, total, expected, z = map(np.concatenate, zip(*blocks, strict=True))
    p_values, share = 2 * ndtr(-np.abs(z)), np.clip(expected / np.maximum(total, 1), 0, 1)
    # With few documents, the binomial tail is a safe bound on the exact one.
    tail = np.where(z > 0, bdtr(total - count, total, 1 - share), bdtr(count, total, share))
    is_few = np.minimum(expected, total - expected) < _FEW
    p_values = np.where(is_few, np.maximum(p_values, 2 * tail), p_values)
    return StratifiedTest(count, total - count, z, p_values <= ALPHA / max(len(z), 1))
