"""Labels and items that differ only in letter case or outer spaces are one."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from wordbasket.analytics.arrays import Ints
from wordbasket.analytics.reading.cells import encoded, mask

_UNSEEN = " \t\n\r\v\f\0\u00a0\u200b\u2007\u202f\u3000\ufeff"


def tidied(values: pa.Array) -> pa.Array:
    """Without outer spaces, and with one form for each accent and for the space."""
    values = pc.utf8_trim(values, _UNSEEN)
    accented = ~mask(pc.string_is_ascii(values))
    if not accented.any():
        return values
    composed = pc.utf8_normalize(values.filter(accented), "NFC")
    return pc.replace_with_mask(values, accented, pc.replace_substring(composed, "\u00a0", " "))


def caseless(values: pa.Array) -> pa.Array:
    return pc.utf8_lower(pc.utf8_upper(values))  # by way of capitals, so that σ and ς agree


def merged(values: pa.Array, codes: Ints) -> tuple[pa.Array, Ints]:
    """The commonest spelling of each name, in code-point order, and each cell's index into them.

    A blank cell gets -1. Of equally common spellings, the first in `values` wins.
    """
    spellings, spelling = encoded(tidied(values))
    counts = np.bincount(spelling[codes], minlength=len(spellings))
    keys, key = encoded(caseless(spellings))
    order = np.lexsort((-counts, key))
    winners = order[np.unique(key[order], return_index=True)[1]]
    winners = winners[(counts[winners] > 0) & mask(pc.not_equal(keys, ""))]
    winners = winners[pc.array_sort_indices(spellings.take(winners)).to_numpy()]
    places = np.full(len(keys), -1, np.int32)
    places[key[winners]] = np.arange(len(winners))
    return spellings.take(winners), places[key[spelling]][codes]
