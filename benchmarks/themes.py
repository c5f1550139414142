"""Suggesting themes from counted terms, against scikit-learn's NMF on the same counts."""

import warnings
from functools import partial
from pathlib import Path

import numpy as np

import wordbasket as wb
from benchmarks import tables
from benchmarks.cases import Cases
from benchmarks.racing import US, Run, race, timed
from wordbasket.runner import open_study
from wordbasket.views.words import term_counts

_THEMES, _VOCABULARY, _ENTRIES = 30, 600, 10  # as many as ours has


def run(cases: Cases, turns: int, _scratch: Path) -> None:
    tables.heading("Suggested themes", *tables.COMPARISON)
    for path in (cases.text.path, cases.large):
        entrants = {US: partial(_ours, path), "scikit-learn's NMF": partial(_nmf, path)}
        tables.compare(path.name, race(entrants, turns))


def _ours(path: Path) -> Run:
    """The themes with their sizes and wordings."""
    import networkx  # noqa: F401  since the peer's import is not on the clock either

    corpus = wb.read(path)
    corpus.terms()
    return timed(corpus.themes)


def _nmf(path: Path) -> Run:
    """Each topic's top terms, with scikit-learn's defaults, from tf-idf of the commonest terms."""
    from sklearn.decomposition import NMF
    from sklearn.feature_extraction.text import TfidfTransformer

    counts = term_counts(open_study(path))

    def topics() -> object:
        common = counts.take(
            np.arange(counts.n_documents), counts.document_frequency.argsort()[-_VOCABULARY:]
        )
        with warnings.catch_warnings(action="ignore"):  # that it has not converged
            model = NMF(_THEMES, random_state=0).fit(TfidfTransformer().fit_transform(common))
        return model.components_.argsort()[:, -_ENTRIES:]

    return timed(topics)
