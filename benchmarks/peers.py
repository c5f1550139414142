"""The other tools, each at its best. None is a dependency, so only those installed take part."""

import shutil
import subprocess
from collections.abc import Callable
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from itertools import pairwise
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias

import numpy as np
import pandas as pd
from scipy.sparse import csr_array

from benchmarks.racing import Answer, Run, timed

Matrix: TypeAlias = "csr_array[Any]"  # documents by items, with ones

_R_SCRIPT = Path(__file__).with_name("peers.R")


class Peer(NamedTuple):
    module: str
    itemsets: Callable[[Matrix, int], Run]
    rule_counts: Callable[[Any, int, float], Any]  # from what `converted` gives
    converted: Callable[[Matrix], Any] = lambda matrix: matrix


def installed() -> dict[str, Peer]:
    return {name: peer for name, peer in PEERS.items() if find_spec(peer.module)}


@cache
def has_r() -> bool:
    if not shutil.which("Rscript"):
        return False
    check = ["Rscript", "-e", "for (p in c('arules', 'tidytext', 'widyr')) find.package(p)"]
    return not subprocess.run(check, capture_output=True).returncode


def in_r(*arguments: object) -> Run:
    """R times itself, once its packages are loaded and warm."""
    line = ["Rscript", str(_R_SCRIPT), *map(str, arguments)]
    seconds, *answer = map(float, subprocess.check_output(line, text=True).split())
    return Run(seconds, tuple(answer))


def itemset_answer(counts: Any, lengths: Any) -> Answer:
    counts = np.asarray(counts, float)
    return len(counts), float(counts.sum()), float(counts @ np.asarray(lengths, float))


def _lists(matrix: Matrix) -> list[list[int]]:
    items = matrix.indices.tolist()
    return [items[start:stop] for start, stop in pairwise(matrix.indptr.tolist())]


def _pyfim(matrix: Matrix, min_count: int) -> Run:
    """The better of its two fast miners. Making its lists is not on the clock."""
    fim, baskets = import_module("fim"), _lists(matrix)

    def digest(found: list[tuple[tuple[int, ...], int]]) -> Answer:
        return itemset_answer([count for _, count in found], [len(items) for items, _ in found])

    def run(miner: Any) -> Run:
        return timed(lambda: miner(baskets, supp=-min_count), digest)

    return min(run(fim.eclat), run(fim.fpgrowth))


def _pyfim_rules(baskets: list[list[int]], min_count: int, confidence: float) -> Any:
    """Mode "o" makes the support that of both sides, as in the other tools."""
    options = {
        "supp": -min_count,
        "conf": confidence * 100,
        "zmin": 2,
        "report": "acl",
        "mode": "o",
    }
    return [rule[2] for rule in import_module("fim").arules(baskets, **options)]


def _rusket_call(miner: str, matrix: Matrix, min_count: int) -> Any:
    """Its Rust core, which skips the data frames of the public functions."""
    mine = getattr(import_module("rusket._rusket"), f"{miner}_from_csr")
    starts, items = (np.asarray(each, np.int32) for each in (matrix.indptr, matrix.indices))
    return mine(starts, items, matrix.shape[1], min_count)


def _rusket(matrix: Matrix, min_count: int) -> Run:
    def run(miner: str) -> Run:
        return timed(
            lambda: _rusket_call(miner, matrix, min_count),
            lambda found: itemset_answer(found[0], np.diff(found[1])),
        )

    return min(run("eclat"), run("fpgrowth"))


def _rusket_rules(matrix: Matrix, min_count: int, confidence: float) -> Any:
    counts, starts, items = _rusket_call("eclat", matrix, min_count)
    sets = [sorted(each.tolist()) for each in np.split(items, starts[1:-1])]
    total = matrix.shape[0]
    _, rights, (supports, *_) = import_module("rusket._rusket").association_rules_inner(
        sets, (counts / total).tolist(), total, "confidence", confidence, False, ["support", "lift"]
    )
    return np.rint(np.array(supports) * total)[[len(right) == 1 for right in rights]]


def _mlxtend_call(matrix: Matrix, min_count: int) -> pd.DataFrame:
    """Without `low_memory` it asks for tens of gigabytes. Dense input is quicker than sparse."""
    frame = pd.DataFrame(matrix.astype(bool).toarray(order="F"), copy=False)
    apriori = import_module("mlxtend.frequent_patterns").apriori
    found: pd.DataFrame = apriori(frame, (min_count - 0.5) / len(frame), low_memory=True)
    return found


def _mlxtend(matrix: Matrix, min_count: int) -> Run:
    def digest(found: pd.DataFrame) -> Answer:
        counts = np.rint(found["support"] * matrix.shape[0])
        return itemset_answer(counts, found["itemsets"].map(len))

    return timed(lambda: _mlxtend_call(matrix, min_count), digest)


def _mlxtend_rules(matrix: Matrix, min_count: int, confidence: float) -> Any:
    rules_of = import_module("mlxtend.frequent_patterns").association_rules
    rules = rules_of(
        _mlxtend_call(matrix, min_count),
        min_threshold=confidence,
        return_metrics=["support", "lift"],
    )
    return np.rint(rules["support"][rules["consequents"].map(len) == 1] * matrix.shape[0])


PEERS = {
    "pyfim": Peer("fim", _pyfim, _pyfim_rules, _lists),
    "rusket": Peer("rusket", _rusket, _rusket_rules),
    "mlxtend": Peer("mlxtend.frequent_patterns", _mlxtend, _mlxtend_rules),
}
