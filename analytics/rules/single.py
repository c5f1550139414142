"""One rule and its mirror, counted straight from the documents, however rare they are."""

import numpy as np

from wordbasket.analytics.errors import InputError
from wordbasket.analytics.matrix.doc_term import DocTermMatrix, documents_with_all
from wordbasket.analytics.rules.ruleset import RuleSet, Sets, Sides, ordered
from wordbasket.analytics.tables.lazy_table import Vocabulary

LONGEST = 22  # redundancy looks at every subset of a side


def single_rule(matrix: DocTermMatrix, left: list[int], right: list[int]) -> tuple[RuleSet, int]:
    """The rule and its mirror, in the order that mining would give them, and the rule's row."""
    if max(len(left), len(right)) > LONGEST:
        raise InputError(f"A side of a rule can be at most {LONGEST} long. Type a shorter one.")
    members = [sorted(left), sorted(right), sorted(left + right)]
    ids = np.array([each + [-1] * (len(members[2]) - len(each)) for each in members], np.int32)
    counts = np.array([len(documents_with_all(matrix, each)) for each in members])
    sets = Sets(Vocabulary(matrix.names, ids), counts, (ids >= 0).sum(axis=1))
    gains = np.array([_gain(matrix, left, right), _gain(matrix, right, left)])
    # Mining lists the shorter consequent first, and then the one with the rarest item.
    keys = [(len(side), min((matrix.frequency[i], i) for i in side)) for side in (right, left)]
    first = np.array([0, 1] if keys[0] < keys[1] else [1, 0])
    rules = ordered(matrix, sets, Sides(first, 1 - first, np.array([2, 2]), gains[first]))
    return rules, int(np.flatnonzero(rules.sides.left == 0)[0])


def _gain(matrix: DocTermMatrix, left: list[int], right: list[int]) -> float:
    """The rule's confidence less the best with a proper, non-empty subset of `left`."""
    if len(left) == 1:
        return np.inf
    patterns = np.zeros(matrix.total, np.int32)
    for bit, item in enumerate(left):
        patterns[matrix.documents(item)] |= 1 << bit
    covered, hits = (
        np.bincount(each, minlength=1 << len(left))
        for each in (patterns, patterns[documents_with_all(matrix, right)])
    )
    for counts in (covered, hits):  # from "exactly these items" to "at least these"
        for bit in range(len(left)):
            halves = counts.reshape(-1, 2, 1 << bit)
            halves[:, 0] += halves[:, 1]
    confidences = hits / np.maximum(covered, 1)
    return float(confidences[-1] - confidences[1:-1].max())
