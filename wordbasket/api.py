"""The Python API: each command is a method, and each option a keyword.

Analyses are imported when first used, which keeps `import wordbasket` and `--help` quick.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from wordbasket.commands import COMMANDS, CORPUS_SECTIONS

if TYPE_CHECKING:
    from pandas import DataFrame

    from wordbasket.runner import Location
    from wordbasket.study import Study

Words = str | Sequence[str]


def read(
    source: Location | DataFrame, *, settings: Location | None = None, **options: object
) -> Corpus:
    """Read a file, a folder or a DataFrame. What the options leave out is guessed.

    `settings` is a file that the dashboard saved, and the options override it.
    """
    from wordbasket.runner import configured, open_study
    from wordbasket.views.data import documents

    study = configured(open_study(source, settings), options, CORPUS_SECTIONS)
    documents(study)  # so that a mistake shows here, not at the first analysis
    return Corpus(study)


class Corpus:
    """Documents with their settings. A method's options hold for that call alone."""

    def __init__(self, study: Study) -> None:
        self._study = study

    def __repr__(self) -> str:
        return f"<Corpus {self._study.source.name}: {len(self):,} documents>"

    def __len__(self) -> int:
        return int(self.inspect()["documents"])

    def inspect(self, **options: object) -> dict[str, Any]:
        """How the file was read, and what became of its rows."""
        return dict(self._run("inspect", options))

    def ledger(self, line: str, **options: object) -> DataFrame:
        """The rows `read`, `blank`, `duplicates`, `filtered` or `used`, or their `problems`."""
        return self._table("ledger", options, line)

    def terms(self, **options: object) -> DataFrame:
        """Each term's count and number of documents."""
        return self._table("terms", options)

    def vocabulary(self, **options: object) -> DataFrame:
        """Every word, counted or not, with its spellings."""
        return self._table("vocabulary", options)

    def phrases(self, **options: object) -> DataFrame:
        """The fixed phrases that count as one term."""
        return self._table("phrases", options)

    def itemsets(self, **options: object) -> DataFrame:
        """The sets of terms that reach `support`."""
        return self._table("itemsets", options)

    def rules(self, **options: object) -> DataFrame:
        """The rules that reach `support` and `confidence`, with every measure."""
        return self._table("rules", options)

    def explain(self, antecedent: Words, consequent: Words, **options: object) -> dict[str, Any]:
        """One rule's counts and measures, and whatever keeps it out of `rules`."""
        return dict(self._run("explain", options, antecedent, consequent))

    def documents(self, words: Words, **options: object) -> DataFrame:
        """The documents that hold all of `words`, with their other columns."""
        return self._table("documents", options, words)

    def breakdown(self, antecedent: Words, consequent: Words, **options: object) -> DataFrame:
        """One rule's counts, confidence and 95% interval in each group."""
        return self._table("breakdown", options, antecedent, consequent)

    def concordance(self, word: str, **options: object) -> DataFrame:
        """Each use of `word`, between its left and right context."""
        return self._table("concordance", options, word)

    def pairs(self, **options: object) -> DataFrame:
        """The pairs of terms that reach `phi` and `min_count`."""
        return self._table("pairs", options)

    def nodes(self, **options: object) -> DataFrame:
        """The network's terms, with community and centrality."""
        return self._table("nodes", options)

    def partners(self, word: str, **options: object) -> DataFrame:
        """The terms most correlated with `word`."""
        return self._table("partners", options, word)

    def tfidf(self, **options: object) -> DataFrame:
        """Each group's terms by tf-idf, as tidytext defines it."""
        return self._table("tfidf", options)

    def keyness(self, **options: object) -> DataFrame:
        """How much more or less each group uses each term than the others do."""
        return self._table("keyness", options)

    def classify(
        self, *, predict: Location | DataFrame | None = None, **options: object
    ) -> dict[str, Any] | DataFrame:
        """Cross-validated scores or, with `predict`, those rows with their likeliest group."""
        from wordbasket.runner import predictions

        if predict is None:
            return dict(self._run("classify", options))
        return predictions(self._configured("classify", options), predict).frame()

    def features(self, **options: object) -> DataFrame:
        """The words that weigh most for each class."""
        return self._table("features", options)

    def attribute(self, passage: str, **options: object) -> dict[str, Any]:
        """Each class's probability for `passage`, and the words that swayed it."""
        return dict(self._run("attribute", options, passage))

    def ngrams(self, **options: object) -> DataFrame:
        """The runs of `n` words, with counts and a collocation score."""
        return self._table("ngrams", options)

    def follows(self, **options: object) -> DataFrame:
        """Which word follows which."""
        return self._table("follows", options)

    def predict(
        self, context: str = "", *, evaluate: bool = False, **options: object
    ) -> DataFrame | dict[str, Any]:
        """The likeliest words after `context` or, with `evaluate`, held-out accuracy."""
        from wordbasket.views import prediction

        if evaluate:
            return dict(prediction.evaluate(self._configured("predict", options)))
        return self._table("predict", options, context)

    def generate(self, start: str, **options: object) -> dict[str, Any]:
        """A sentence that begins with `start`, under the key `text`."""
        return dict(self._run("generate", options, start))

    def report(self, output: Location | None = None, **options: object) -> str:
        """A self-contained HTML report, which is also written to `output` if that is given."""
        page: str = self._run("report", options)
        if output is not None:
            Path(output).expanduser().write_text(page, encoding="utf-8")
        return page

    def _configured(self, name: str, options: Mapping[str, object]) -> Study:
        from wordbasket.runner import configured

        return configured(self._study, options, COMMANDS[name].all_sections)

    def _run(self, name: str, options: Mapping[str, object], *arguments: object) -> Any:
        from wordbasket.runner import run

        return run(self._configured(name, options), COMMANDS[name], *arguments)

    def _table(self, name: str, options: Mapping[str, object], *arguments: object) -> DataFrame:
        frame: DataFrame = self._run(name, options, *arguments).frame()
        return frame
