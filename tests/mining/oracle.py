"""Slow and obviously right answers, in fractions, for small baskets."""

from collections import Counter
from fractions import Fraction
from itertools import combinations

import numpy as np
import pyarrow as pa
from hypothesis import settings
from hypothesis import strategies as st
from scipy.sparse import csr_array

from tests.helpers import study_of
from wordbasket.analytics.matrix.counts import Counts, TermCounts, add_counts
from wordbasket.analytics.matrix.doc_term import doc_term_matrix
from wordbasket.analytics.sharding.shards import Shards

ITEMS = "abcdefg"
baskets = st.lists(st.frozensets(st.sampled_from(ITEMS), min_size=1), min_size=1, max_size=14)


def quick(examples):
    return settings(max_examples=examples, derandomize=True, deadline=None, database=None)


def random_baskets(seed, documents, items, density):
    names = np.array([f"w{number:03}" for number in range(items)])
    cells = np.random.default_rng(seed).random((documents, items)) < density
    return [frozenset(names[row].tolist()) for row in cells]


def matrix_from(rows):
    names = sorted(set().union(*rows))
    cells = np.array([[name in row for name in names] for row in rows], np.int32)
    shard = Counts(np.arange(len(names)), csr_array(cells))
    counts = add_counts(Shards.of(shard, len(rows)), 0, len(rows))[1]
    return doc_term_matrix(TermCounts(**vars(counts), names=pa.array(names, pa.string())))


def study_from(rows, changes=None, **columns):
    texts = [" ".join(sorted(row)) for row in rows]
    plain = {"words.preset": "plain", "words.language": "en"}
    return study_of({"text": texts, **columns}, plain | (changes or {}))


def subsets(items, shortest, longest):
    lengths = range(shortest, min(longest, len(items)) + 1)
    return [subset for length in lengths for subset in combinations(sorted(items), length)]


def itemsets(rows, min_count, max_length):
    counts = Counter(subset for row in rows for subset in subsets(row, 1, max_length))
    return {subset: count for subset, count in counts.items() if count >= min_count}


def rules(rows, min_count, max_length, max_consequent=1):
    """By antecedent and consequent: count, confidence, lift and gain over the best shorter rule."""
    counts, found = itemsets(rows, min_count, max_length), {}

    def confidence(left, right):
        return Fraction(counts[tuple(sorted(left + right))], counts[left])

    for whole, count in counts.items():
        for right in subsets(whole, 1, min(max_consequent, len(whole) - 1)):
            left = tuple(item for item in whole if item not in right)
            shorter = [confidence(part, right) for part in subsets(left, 1, len(left) - 1)]
            found[left, right] = {
                "count": count,
                "confidence": confidence(left, right),
                "lift": confidence(left, right) * len(rows) / counts[right],
                "gain": confidence(left, right) - max(shorter) if shorter else float("inf"),
            }
    return found


def by_sides(table):
    return {(tuple(row["antecedent"]), tuple(row["consequent"])): row for row in table.records()}
