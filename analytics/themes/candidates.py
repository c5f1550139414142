"""The terms that may be proposed as entries, and the documents that each would then match."""

from dataclasses import dataclass
from typing import Self

import numpy as np
import pyarrow.compute as pc
from scipy.sparse import csr_array, eye_array

from wordbasket.analytics.arrays import Ints, Mask
from wordbasket.analytics.matrix.doc_term import DocTermMatrix, ItemRows
from wordbasket.analytics.matrix.index_lists import IndexLists
from wordbasket.analytics.strings import is_in, matches_regex, search_sorted
from wordbasket.analytics.text.phrases import JOINER
from wordbasket.analytics.text.terms import CorpusTerms

_FRAGMENT = r"^[\p{Latin}\p{Cyrillic}\p{Greek}]$|^[\d\pP]+$"  # a lone letter, or a number


@dataclass(frozen=True, eq=False)
class Candidates:
    matrix: DocTermMatrix
    is_topical: Mask  # for each term: it is no filler such as "thing", "really" or "get"
    phrases_with: csr_array[np.int32]  # terms by terms: itself, and the fixed phrases that hold it
    is_text: bool

    @classmethod
    def of(cls, matrix: DocTermMatrix, terms: CorpusTerms) -> Self:
        names, namer = matrix.names, terms.namer
        is_topical = np.ones(len(names), bool)
        if namer.is_text:
            language = namer.language
            general = f"{language.general_words} {language.degree_words}".split()
            general += language.listed_words
            negated = [f"{prefix}{JOINER}{word}" for prefix in namer.prefixes for word in general]
            is_topical = ~is_in(names, general + negated) & ~matches_regex(names, _FRAGMENT)
            is_topical &= ~language.is_function_word(names)
        pairs = [(form, each.name) for each in terms.joined.phrases.values() for form in each.forms]
        words, phrases = (
            search_sorted(names, side) for side in zip(*pairs or [("", "")], strict=True)
        )
        known = (words >= 0) & (phrases >= 0)
        cells = np.ones(known.sum(), np.int32), (words[known], phrases[known])
        within = csr_array(cells, shape=(len(names), len(names)))
        itself = eye_array(len(names), dtype=np.int32, format="csr")
        return cls(matrix, is_topical, csr_array(within + itself), namer.is_text)

    def matches(self, terms: Ints) -> ItemRows:
        """Terms by documents: which documents each would match as an entry."""
        holders = self.phrases_with[terms]
        used, columns = np.unique(holders.indices, return_inverse=True)
        within = IndexLists(holders.indptr, columns).matrix(len(used))
        return self.matrix.rows(used).map(
            lambda rows: (within @ rows).astype(bool).astype(np.int32)
        )

    def entries(self, terms: Ints) -> list[str]:
        """The terms as a user would type them: "not helpful"."""
        names = self.matrix.names.take(terms)
        typed = pc.replace_substring(names, JOINER, " ") if self.is_text else names
        return list(typed.to_pylist())
