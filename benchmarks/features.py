"""Every other feature, through the API and the command line, on a small and a large corpus."""

import gzip
import io
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple

import pandas as pd

import wordbasket as wb
from benchmarks import inputs, tables
from benchmarks.cases import Cases
from benchmarks.racing import Entrant, Run, command, race, timed
from wordbasket.charts import plot_command
from wordbasket.commands import COMMANDS, FORMATS
from wordbasket.export.tables import write_table
from wordbasket.export.workbook import CELL_CHARACTERS
from wordbasket.runner import open_study
from wordbasket.views.groups import tfidf_table

_EXCEL_ROWS = 100_000  # in the workbook that is read, since making it is slow
_WRITERS: dict[str, Callable[[pd.DataFrame, Path], object]] = {
    "csv": lambda rows, path: rows.to_csv(path, index=False),
    "csv.gz": lambda rows, path: path.write_bytes(gzip.compress(rows.to_csv().encode(), 1)),
    "jsonl": lambda rows, path: rows.to_json(path, orient="records", lines=True),
    "json": lambda rows, path: rows.to_json(path, orient="records"),
    "parquet": lambda rows, path: rows.to_parquet(path),
    "txt": lambda rows, path: path.write_text("\n".join(rows["text"]), encoding="utf-8"),
    "xlsx": lambda rows, path: (
        rows[:_EXCEL_ROWS]
        .map(lambda cell: cell[:CELL_CHARACTERS])
        .to_excel(path, index=False, engine_kwargs={"options": {"strings_to_urls": False}})
    ),
}


class Feature(NamedTuple):
    title: str
    command: str
    arguments: tuple[str, ...] = ()
    options: tuple[tuple[str, object], ...] = ()


def run(cases: Cases, turns: int, scratch: Path) -> None:
    corpora = cases.small, cases.large
    columns = (f"{path.name}, {door}" for path in corpora for door in ("API", "command"))
    tables.heading("Every feature", "Work", *columns, "Peak MB")
    for rows in zip(*(_entrants(path, scratch) for path in corpora), strict=True):
        entrants = {f"{size}{door}": rows[size][1 + door] for size in (0, 1) for door in (0, 1)}
        results = race(entrants, 1).values()
        peak = max(result.megabytes for result in results)
        tables.row(rows[0][0], *(tables.duration(each.seconds) for each in results), f"{peak:,.0f}")
    (launch,) = race({"help": partial(command, "--help")}, turns).values()
    print(f"\n`wordbasket --help` takes {tables.duration(launch.seconds)}.")


def features(word: str) -> list[Feature]:
    """`word` is a common term of the corpus."""
    return [
        Feature("Word edit", "terms", options=(("drop", word),)),
        Feature("Stems in place of lemmas", "terms", options=(("forms", "stems"),)),
        Feature("First rules, with redundancy and adjusted lift", "rules"),
        Feature("Findings, with every wording", "findings"),
        Feature("Suggested themes, with wordings", "themes"),
        Feature("Coded rows", "code"),
        Feature("Findings among themes", "findings", options=(("items", "themes"),)),
        Feature("Pairs", "pairs"),
        Feature("Network", "nodes"),
        Feature("Evidence for the commonest term", "documents", (word,)),
        Feature("Its concordance", "concordance", (word,)),
        Feature("tf-idf", "tfidf"),
        Feature("Keyness", "keyness"),
        Feature("Classifier, cross-validated", "classify"),
        Feature("Trigrams", "ngrams", options=(("n", 3),)),
        Feature("Prediction", "predict", (word,)),
        Feature("Report", "report"),
        Feature("A figure of the network", "plot", ("network",)),
    ]


def copies(path: Path, scratch: Path) -> Iterator[tuple[str, Path]]:
    """The corpus saved in each format."""
    rows = inputs.texts(path)
    for kind, write in _WRITERS.items():
        write(rows, copy := scratch / f"{len(rows)}.{kind}")
        yield kind, copy


def _entrants(path: Path, scratch: Path) -> Iterator[tuple[str, Entrant, Entrant]]:
    for kind, copy in copies(path, scratch):
        yield f"Read {kind}", partial(_read, copy), partial(command, "inspect", copy)
    for feature in features(wb.read(path).terms()["term"][0]):
        flags = (f"--{name}={value}" for name, value in feature.options)
        line = partial(command, feature.command, path, *feature.arguments, *flags)
        yield feature.title, partial(_call, path, feature), line
    for kind in FORMATS:
        line = partial(command, "tfidf", path, "--format", kind)
        yield f"Export all tf-idf as {kind}", partial(_export, path, kind), line


def _read(path: Path) -> Run:
    return timed(lambda: wb.read(path))


def _call(path: Path, feature: Feature) -> Run:
    """On a corpus whose terms are counted."""
    corpus = wb.read(path)
    corpus.terms()
    (COMMANDS.get(feature.command) or plot_command(*feature.arguments)).load()
    method = getattr(corpus, feature.command)
    return timed(lambda: method(*feature.arguments, **dict(feature.options)))


def _export(path: Path, kind: str) -> Run:
    table = tfidf_table(open_study(path))
    return timed(lambda: write_table(table, kind, {}, io.BytesIO()))
