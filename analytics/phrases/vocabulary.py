"""Look words up among names that are in code-point order."""

from bisect import bisect_left
from collections.abc import Iterable

import numpy as np
import pyarrow as pa

from wordbasket.analytics.arrays import Ints


def numbers(names: pa.Array, words: Iterable[str]) -> Ints:
    """The number of each of a few words, or -1."""
    found = ((word, _place(names, word)) for word in words)
    return np.array(
        [at if at < len(names) and names[at].as_py() == word else -1 for word, at in found],
        np.int64,
    )


def starting(names: pa.Array, prefix: str) -> slice:
    """The names that start with `prefix`."""
    return slice(_place(names, prefix), _place(names, prefix + "\U0010ffff"))


def _place(names: pa.Array, word: str) -> int:
    return bisect_left(names, word, key=lambda name: name.as_py())
