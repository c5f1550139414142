"""The analyses on offer. Each is a command, a method of `Corpus` and a dashboard table."""

import pkgutil
from collections.abc import Callable, Iterable, Mapping
from typing import Any, NamedTuple

from wordbasket.analytics.errors import unknown
from wordbasket.analytics.settings import Settings
from wordbasket.analytics.settings.options import Option, options

CORPUS_SECTIONS = ("reading", "rows", "grouping", "words")
FORMATS = ("csv", "json", "xlsx", "parquet")

_RULES = ("mining", "outcome", "average", "rules")
_NETWORK = ("pairs", "network", "average")


class Command(NamedTuple):
    name: str
    summary: str
    view: str  # by name, so that listing the commands imports no analysis
    sections: tuple[str, ...] = ()  # its own sections of the settings, or single paths
    arguments: tuple[str, ...] = ()
    is_table: bool = True

    @property
    def own_sections(self) -> tuple[str, ...]:
        return (*self.sections, "arrangement") if self.is_table else self.sections

    @property
    def all_sections(self) -> tuple[str, ...]:
        return CORPUS_SECTIONS + self.own_sections

    def load(self) -> Callable[..., Any]:
        function: Callable[..., Any] = pkgutil.resolve_name(f"wordbasket.{self.view}")
        return function


COMMANDS = {
    command.name: command
    for command in (
        Command("inspect", "Show how a file is read.", "views.data:inspect", is_table=False),
        Command("ledger", "List the rows in one line of the ledger.", "views.data:ledger_rows", arguments=("line",)),
        Command("terms", "Count the terms.", "views.words:term_table"),
        Command("vocabulary", "List every word with what became of it.", "views.vocabulary:vocabulary"),
        Command("phrases", "List the fixed phrases that were joined.", "views.vocabulary:phrase_table"),
        Command("itemsets", "Find frequent sets of words.", "views.itemsets:itemset_table", ("mining", "itemsets")),
        Command("rules", "Find association rules.", "views.rules:rule_table", _RULES),
        Command("explain", "Measure one rule and say what hides it.", "views.evidence:explanation", _RULES, ("antecedent", "consequent"), is_table=False),
        Command("documents", "List the documents that hold some words.", "views.evidence:documents_with", ("outcome",), ("words",)),
        Command("breakdown", "Measure one rule in each group.", "views.evidence:breakdown", ("outcome",), ("antecedent", "consequent")),
        Command("concordance", "List each use of a word in its context.", "views.evidence:word_in_context", (), ("word",)),
        Command("pairs", "Correlate pairs of words.", "views.network:pair_table", ("pairs",)),
        Command("nodes", "List the network's words with their centrality.", "views.network:node_table", _NETWORK),
        Command("partners", "List one word's strongest partners.", "views.network:partners", ("pairs.min_count", "pairs.negative", "pairs.without"), ("word",)),
        Command("tfidf", "Score each group's terms by tf-idf.", "views.groups:tfidf_table", ("scoring",)),
        Command("keyness", "Compare each group's use of terms with the rest.", "views.groups:keyness_table", ("scoring", "keyness")),
        Command("classify", "Cross-validate a classifier of the groups.", "views.classifier:classification", ("classifier",), is_table=False),
        Command("features", "List each class's most telling words.", "views.classifier:telling_words", ("classifier",)),
        Command("attribute", "Say which group a passage belongs to.", "views.classifier:attribution", ("classifier",), ("passage",), is_table=False),
        Command("ngrams", "Count runs of words.", "views.phrases:ngram_table", ("ngrams",)),
        Command("follows", "List which word follows which.", "views.phrases:follows_table", ("follows",)),
        Command("predict", "Suggest the next word.", "views.prediction:next_words", ("prediction",), ("context",)),
        Command("generate", "Write a sentence in the corpus's manner.", "views.prediction:generate", ("generation",), ("start",), is_table=False),
        Command("report", "Write one offline HTML report.", "components.report.document:report", (*_RULES, "pairs", "network", "scoring", "report"), is_table=False),
    )
}  # fmt: skip


def options_of(sections: Iterable[str]) -> list[Option]:
    """The settings of these sections that can be given by name. Marks come only from a file."""
    return [
        option
        for section in sections
        for option in options(Settings).values()
        if f"{option.path}.".startswith(f"{section}.") and option.path != "rules.marks"
    ]


def by_path(keywords: Mapping[str, object], sections: Iterable[str]) -> dict[str, object]:
    """Keyword options as changes to the settings of these sections."""
    known = options_of(sections)
    names = dict.fromkeys(option.name for option in known)
    for name in keywords:
        if name not in names:
            raise unknown("option", name, names)
    return {option.path: keywords[option.name] for option in known if option.name in keywords}
