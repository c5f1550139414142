"""Labels and items that differ only in letter case or outer spaces are one."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from wordbasket.analytics.arrays import Ints, as_mask
from wordbasket.analytics.reading.cells import encoded

_SPACES = " \t\n\r\v\f\0"
_UNSEEN = "[\u00ad\u200b\u200e\u200f\u2060\ufeff]"
_ODD_SPACE = r"\pZ*[^\PZ ]\pZ*"


def tidied(values: pa.Array) -> pa.Array:
    """Without outer spaces, and with one form for each accent and for the space."""
    values = pc.ascii_trim(values, _SPACES)
    accented = ~as_mask(pc.string_is_ascii(values))
    if not accented.any():
        return values
    composed = pc.utf8_normalize(values.filter(accented), "NFC")
    seen = pc.replace_substring_regex(composed, _UNSEEN, "")
    spaced = pc.replace_substring_regex(seen, _ODD_SPACE, " ")
    return pc.replace_with_mask(values, accented, pc.ascii_trim(spaced, _SPACES))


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
    winners = winners[(counts[winners] > 0) & as_mask(pc.not_equal(keys, ""))]
    winners = winners[pc.array_sort_indices(spellings.take(winners)).to_numpy()]
    places = np.full(len(keys), -1, np.int32)
    places[key[winners]] = np.arange(len(winners))
    return spellings.take(winners), places[key[spelling]][codes]
