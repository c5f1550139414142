"""Find the rules that the user has marked."""

from typing import get_args

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from wordbasket.analytics.arrays import Ints
from wordbasket.analytics.rules.ruleset import RuleSet
from wordbasket.analytics.settings.rules import Mark, Verdict

VERDICTS = ("unmarked", *get_args(Verdict))


def rule_verdicts(rules: RuleSet, marks: tuple[Mark, ...]) -> Ints:
    """Each rule's place in `VERDICTS`. The last mark of a rule counts."""
    verdicts = np.zeros(len(rules), np.int8)
    if not marks or not len(rules):
        return verdicts
    sides = [side for mark in marks for side in (mark.antecedent, mark.consequent)]
    left, right = _rows_of(rules, sides).reshape(-1, 2).T
    rows = np.flatnonzero(np.isin(rules.sides.left, left, kind="table"))
    keys = rules.sides.left[rows].astype(np.int64) << 32 | rules.sides.right[rows]
    latest = _places(pa.array(keys), pa.array((left << 32 | right)[::-1]))
    verdicts[rows] = np.array([*(VERDICTS.index(mark.verdict) for mark in marks[::-1]), 0])[latest]
    return verdicts


def _rows_of(rules: RuleSet, sides: list[tuple[str, ...]]) -> Ints:
    """The row of each list of names among the rules' itemsets, or -1."""
    vocabulary = rules.itemsets.vocabulary
    names = pa.array(sorted({name for side in sides for name in side}), vocabulary.names.type)
    items = dict(
        zip(names.to_pylist(), pc.index_in(names, vocabulary.names).to_pylist(), strict=True)
    )
    wanted = np.full((len(sides), vocabulary.ids.shape[1]), -1, np.int32)
    for row, side in zip(wanted, sides, strict=True):
        ids = {items[name] for name in side}
        if None not in ids and len(ids) <= len(row):
            row[: len(ids)] = sorted(ids)
    near = np.flatnonzero(np.isin(vocabulary.ids[:, 0], wanted[:, 0], kind="table"))
    places = _places(_as_bytes(wanted), _as_bytes(vocabulary.ids[near]))
    return np.asarray(np.append(near, -1)[places])


def _as_bytes(rows: Ints) -> pa.Array:
    buffer = pa.py_buffer(rows.astype(np.int32).tobytes())
    return pa.Array.from_buffers(pa.binary(4 * rows.shape[1]), len(rows), [None, buffer])


def _places(values: pa.Array, among: pa.Array) -> Ints:
    """The first index of each value in `among`, or -1."""
    return np.asarray(pc.index_in(values, among).fill_null(-1))
