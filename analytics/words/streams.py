"""A corpus as integer arrays."""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa
from scipy.sparse import csr_array

from wordbasket.analytics.arrays import Ints, Mask


@dataclass(frozen=True, eq=False)
class Running:
    """Running text: the words as written, lower-cased, in order, stop words included."""

    names: pa.Array  # in code-point order
    ids: Ints  # an index into names for each word of the corpus
    offsets: Ints  # document d is ids[offsets[d] : offsets[d + 1]]
    starts: Mask  # for each word of the corpus: no n-gram reaches it from the word before
    stop: Mask  # for each name: it is a stop word


@dataclass(frozen=True, eq=False)
class Terms:
    """How often each document holds each term, after every word setting."""

    names: pa.Array  # in code-point order
    counts: csr_array[np.int32]  # documents by terms, with sorted indices and no empty column
    documents: Ints  # for each term, the documents that hold it
