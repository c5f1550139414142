"""`itemsets()` and `rules()` as users call them, to a whole DataFrame, on dense and sparse data."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from statistics import geometric_mean
from typing import Any

import numpy as np
import pandas as pd
from scipy.sparse import csr_array

import wordbasket as wb
from benchmarks import peers, tables
from benchmarks.cases import Cases, UnsuitedError
from benchmarks.racing import US, Entrant, Run, race, timed
from wordbasket.analytics.mining.support import min_count_for

_ROWS = 60_000, 400_000  # of a result, at least
_STEP = 0.9  # by which the support falls until a result has them
_CONFIDENCE, _ANY_LENGTH = 0.6, 30
_TOLERANCE = 1e-3  # pyfim leaves out the sets that every basket has
_ROUNDING = 1e-9  # without which a peer loses rules that sit on the threshold


def run(cases: Cases, turns: int, scratch: Path) -> None:
    if not (rivals := [name for name in peers.installed() if name != "mlxtend"]):
        raise UnsuitedError("It needs pyfim or rusket.")
    tables.heading("`itemsets()` and `rules()`", "Work", "Rows", "Ours", *rivals, "Lead")
    paths = _digits(scratch), *(cases.unseen or [case.path for case in cases.deep])
    for method in ("itemsets", "rules"):
        leads = []
        for path in paths:
            for support in _supports(path, method):
                entrants: dict[str, Entrant] = {US: partial(_ours, path, method, support)}
                entrants |= {name: partial(_theirs, path, method, support, name) for name in rivals}
                results = race(entrants, turns)
                tables.check_answers(path.name, results, _TOLERANCE)
                leads.append(tables.lead(results))
                tables.row(
                    f"`{method}`, {path.name} at {support:g}",
                    f"{results[US].answer[0]:,.0f}",
                    *(tables.duration(each.seconds) for each in results.values()),
                    f"{leads[-1]:.2f}",
                )
        tables.row(
            f"**`{method}`, geometric mean**",
            "",
            "",
            *[""] * len(rivals),
            f"**{geometric_mean(leads):.2f}**",
        )


def _digits(scratch: Path) -> Path:
    """Dense baskets: the inked pixels of scikit-learn's 1,797 handwritten digits."""
    from sklearn.datasets import load_digits

    baskets = [
        ";".join(f"p{at}" for at in np.flatnonzero(image > 4)) for image in load_digits().data
    ]
    pd.DataFrame({"items": baskets}).to_csv(path := scratch / "digits.csv", index=False)
    return path


def _supports(path: Path, method: str) -> Iterator[float]:
    corpus, support = _read(path), 0.9
    for least in _ROWS:
        while len(_call(corpus, method, support)) < least:
            if (support := float(f"{support * _STEP:.3g}")) * len(corpus) < 2:
                return
        yield support


def _read(path: Path) -> wb.Corpus:
    """With its terms counted, as the peers get them."""
    corpus = wb.read(path, preset="plain", stopwords="none")
    corpus.terms()
    return corpus


def _call(corpus: wb.Corpus, method: str, support: float) -> Any:
    if method == "itemsets":
        return corpus.itemsets(support=support, max_length=_ANY_LENGTH)
    return corpus.rules(support=support, confidence=_CONFIDENCE, max_length=_ANY_LENGTH)


def _ours(path: Path, method: str, support: float) -> Run:
    work = partial(_call, _read(path), method, support)
    return timed(work, lambda rows: (len(rows), float(rows["count"].sum())))


def _theirs(path: Path, method: str, support: float, name: str) -> Run:
    held, peer = _read(path).matrix()[0].sign(), peers.PEERS[name]
    min_count = min_count_for(support, held.shape[0])
    matrix = csr_array(held[:, np.bincount(held.indices) >= min_count]).sorted_indices()
    if method == "itemsets":
        seconds, answer = peer.itemsets(matrix, min_count)
        return Run(seconds, answer[:2])
    work = partial(peer.rule_counts, peer.converted(matrix), min_count, _CONFIDENCE - _ROUNDING)
    return timed(work, lambda counts: (len(counts), float(np.sum(counts))))
