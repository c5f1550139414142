"""Compare two sets of documents within strata, such as length bands crossed with a service."""

from typing import NamedTuple, Self

import numpy as np
from scipy.sparse import csr_array

from wordbasket.analytics import formulas
from wordbasket.analytics.arrays import Floats, Ints, Mask
from wordbasket.analytics.progress import report
from wordbasket.analytics.significance import ALPHA

_BLOCK_CELLS = 2_000_000  # of items by strata, at once
_FEW = 20  # expected documents, under which the normal curve's tail is not trusted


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
        return np.bincount(self.codes + 1, minlength=self.size + 1)[1:]

    def counts(self, by_item: csr_array[np.int32]) -> Ints:
        """Items by strata: the documents of the stratum that hold the item."""
        cells = by_item.data, self.codes[by_item.indices] + 1, by_item.indptr
        # Repeated entries add up.
        return csr_array(cells, shape=(by_item.shape[0], self.size + 1)).toarray()[:, 1:]


class Comparison(NamedTuple):
    """For each item, whether it is commoner in one set of documents than in the other."""

    counts: Ints  # its documents in the one set
    other_counts: Ints
    z: Floats  # of the Cochran-Mantel-Haenszel test; above 0 if it is commoner in the one set
    significant: Mask  # corrected for the number of items


def compare(by_item: csr_array[np.int32], strata: Strata, is_one: Mask) -> Comparison:
    """Test each item between the documents that are `is_one` and the strata's other documents."""
    from scipy.special import bdtr, ndtr

    one, sizes = strata.only(is_one), strata.sizes()
    in_one, step = one.sizes(), _BLOCK_CELLS // strata.size + 1
    blocks = []
    for start in range(0, max(by_item.shape[0], 1), step):
        report("Comparing", start / max(by_item.shape[0], 1))
        block = by_item[start : start + step]
        counts, observed = strata.counts(block), one.counts(block).sum(axis=1)
        z = formulas.mantel_haenszel(observed, counts, in_one, sizes)
        blocks.append((observed, counts.sum(axis=1), counts @ (in_one / np.maximum(sizes, 1)), z))
    count, total, expected, z = map(np.concatenate, zip(*blocks, strict=True))
    p_values, share = 2 * ndtr(-np.abs(z)), np.clip(expected / np.maximum(total, 1), 0, 1)
    # With few documents, the binomial tail is a safe bound on the exact one.
    tail = np.where(z > 0, bdtr(total - count, total, 1 - share), bdtr(count, total, share))
    is_few = np.minimum(expected, total - expected) < _FEW
    p_values = np.where(is_few, np.maximum(p_values, 2 * tail), p_values)
    return Comparison(count, total - count, z, p_values <= ALPHA / max(len(z), 1))
