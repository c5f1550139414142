"""Labels and items that differ only in letter case or outer spaces are one."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from wordbasket.analytics.arrays import Ints, as_mask, encoded

_SPACES = " \t\n\r\v\f\0"
_INVISIBLE = "[\u00ad\u200b\u200e\u200f\u2060\ufeff]"
_OTHER_SPACE = r"\pZ*[^\PZ ]\pZ*"


def normalize_labels(values: pa.Array) -> pa.Array:
    """The values in NFC, without outer spaces or invisible marks, and with plain spaces only."""
    values = pc.ascii_trim(values, _SPACES)
    is_non_ascii = ~as_mask(pc.string_is_ascii(values))
    if not is_non_ascii.any():
        return values
    composed = pc.utf8_normalize(values.filter(is_non_ascii), "NFC")
    visible = pc.replace_substring_regex(composed, _INVISIBLE, "")
    spaced = pc.replace_substring_regex(visible, _OTHER_SPACE, " ")
    return pc.replace_with_mask(values, is_non_ascii, pc.ascii_trim(spaced, _SPACES))


def fold_case(values: pa.Array) -> pa.Array:
    return pc.utf8_lower(pc.utf8_upper(values))  # by way of capitals, so that σ and ς agree


def merge_spellings(values: pa.Array, codes: Ints) -> tuple[pa.Array, Ints]:
    """The commonest spelling of each name, in code-point order, and each cell's index into them.

    A blank cell gets -1. Of equally common spellings, the first in `values` wins.
    """
    spellings, spelling = encoded(normalize_labels(values))
    counts = np.bincount(spelling[codes], minlength=len(spellings))
    keys, key = encoded(fold_case(spellings))
    order = np.lexsort((-counts, key))
    winners = order[np.unique(key[order], return_index=True)[1]]
    winners = winners[(counts[winners] > 0) & as_mask(pc.not_equal(keys, ""))]
    winners = winners[pc.array_sort_indices(spellings.take(winners)).to_numpy()]
    positions = np.full(len(keys), -1, np.int32)
    positions[key[winners]] = np.arange(len(winners))
    return spellings.take(winners), positions[key[spelling]][codes]
