"""From a CSV file to rules, phi and tf-idf, in a warm process."""

from functools import partial
from importlib import import_module
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

import wordbasket as wb
from benchmarks import inputs, peers, tables
from benchmarks.cases import Cases
from benchmarks.racing import US, Answer, Entrant, Run, race, timed
from wordbasket.analytics.mining.support import min_count_for

SUPPORT, CONFIDENCE, PHI = 0.005, 0.6, 0.1
_LISTED_SUPPORT = 0.001  # of the words whose pairs are all listed
_WORD = r"\w+(?:(?:['.]|(?<=\d),(?=\d))\w+)*"  # close to ICU's words
_TOLERANCE = 0.05  # for the words that the pattern still splits differently


class Task(NamedTuple):
    path: Path  # with the columns `text` and `group`
    stop_list: Path
    min_count: int


def run(cases: Cases, turns: int, scratch: Path) -> None:
    case, total = cases.text, len(rows := inputs.texts(cases.text.path))
    task = Task(scratch / "texts.csv", scratch / "stop.txt", min_count_for(SUPPORT, total))
    rows.to_csv(task.path, index=False)
    task.stop_list.write_text("\n".join([*inputs.stop_words(case), ""]), encoding="utf-8")
    entrants: dict[str, Entrant] = {
        US: partial(_plain, task, "auto"),
        "Wordbasket, with Eclat": partial(_plain, task, "eclat"),
        "Wordbasket, `comments`, same stop list": partial(_comments, task, task.stop_list),
        "Wordbasket, `comments`, its own": partial(_comments, task, "default"),
    }
    for name in peers.installed():
        entrants[f"CountVectorizer, {name}"] = partial(_vectorised, task, name)
    all_pairs = task._replace(min_count=min_count_for(_LISTED_SUPPORT, total))
    listers: dict[str, Entrant] = {US: partial(_all_pairs, all_pairs)}
    if peers.has_r():
        in_r = partial(peers.in_r, "pipeline", *task, PHI, CONFIDENCE)
        entrants["tidytext, arules, widyr"] = in_r
        listers["widyr, phi alone"] = partial(peers.in_r, "pairs", *all_pairs, 0)
    tables.heading("From file to rules, phi and tf-idf", *tables.COMPARISON)
    tables.compare(f"{case.name}, `plain`", race(entrants, turns), _TOLERANCE)
    tables.compare("Every pair with phi ≥ 0", race(listers, turns), _TOLERANCE)


def analyse(path: Path, min_count: int, algorithm: Any = "auto", **options: Any) -> list[Any]:
    """The rules' counts, the pairs' phi and the tf-idf scores, from tables with all columns."""
    corpus = wb.read(path, text="text", group="group", **options)
    return [
        corpus.rules(support=SUPPORT, confidence=CONFIDENCE, algorithm=algorithm)["count"],
        corpus.pairs(phi=PHI, min_documents=min_count, min_count=1)["phi"],
        corpus.tfidf()["tf_idf"],
    ]


def digest(columns: list[Any]) -> Answer:
    return tuple(float(each) for column in columns for each in (len(column), np.sum(column)))


def _plain(task: Task, algorithm: str) -> Run:
    work = partial(
        analyse, task.path, task.min_count, algorithm, preset="plain", stopwords=task.stop_list
    )
    return timed(work, digest)


def _comments(task: Task, stop_list: Path | str) -> Run:
    return timed(
        partial(analyse, task.path, task.min_count, preset="comments", stopwords=stop_list)
    )


def _all_pairs(task: Task) -> Run:
    """From counted words, like widyr's part."""
    options: dict[str, Any] = {"stopwords": task.stop_list, "min_documents": task.min_count}
    corpus = wb.read(task.path, text="text", preset="plain", **options)
    corpus.terms()
    return timed(lambda: [corpus.pairs(phi=0, min_count=1)["phi"]], digest)


def _vectorised(task: Task, name: str) -> Run:
    from sklearn.feature_extraction.text import CountVectorizer

    peer = peers.PEERS[name]
    import_module(peer.module)

    def work() -> list[Any]:
        rows = pd.read_csv(task.path, dtype=str, keep_default_na=False, engine="pyarrow")
        stop_words = task.stop_list.read_text(encoding="utf-8").splitlines()
        vectorizer = CountVectorizer(token_pattern=_WORD)
        counts = vectorizer.fit_transform(rows["text"].str.replace("’", "'").tolist())
        counts = counts[:, ~pd.Index(vectorizer.get_feature_names_out()).isin(stop_words)]
        held = counts[:, counts.getnnz(axis=0) >= task.min_count].sign()
        rules = peer.rule_counts(peer.converted(held), task.min_count, CONFIDENCE)
        return [rules, _phi(held), _tfidf(counts, rows["group"])]

    return timed(work, digest)


def _phi(held: Any) -> Any:
    both = (held.T @ held).toarray() / held.shape[0]
    shares = both.diagonal()
    spread = np.sqrt(shares * (1 - shares))
    phi = np.triu((both - np.outer(shares, shares)) / np.outer(spread, spread), 1)
    return phi[phi >= PHI]


def _tfidf(counts: Any, groups: "pd.Series[str]") -> Any:
    summed = pd.get_dummies(groups).to_numpy(int).T @ counts
    idf = np.log(len(summed) / np.count_nonzero(summed, axis=0))
    return (summed / summed.sum(axis=1, keepdims=True) * idf)[summed > 0]
