"""Every analysis, declared once for the command line, the Python API and their help.

Code is named as "module:name" and loaded on use, so that `--help` imports no analysis.
"""

import pkgutil
from collections.abc import Iterable, Mapping
from typing import Any, Literal, NamedTuple

from wordbasket.analytics.errors import unknown
from wordbasket.analytics.settings import Settings
from wordbasket.analytics.settings.options import Option, options
from wordbasket.analytics.settings.reading import Reading

CORPUS_SECTIONS = ("reading", "rows", "grouping", "words", "scores", "themes")
FORMATS = ("csv", "tsv", "json", "xlsx", "parquet")

Returns = Literal["table", "object", "html", "figure", "matrix", "graph"]  # a LazyTable, dict, str…


class Argument(NamedTuple):
    """Text that a command takes by position, and that its view gets after the study."""

    name: str
    help: str
    is_list: bool = False  # Python may pass the words as a list
    default: str | None = None  # in Python; None makes it required


class Variant(NamedTuple):
    """An option that runs another view in place of the command's, without its arguments."""

    name: str
    help: str
    view: str
    example: str
    fields: Mapping[str, str]
    returns: Returns = "table"
    takes_file: bool = False  # which the view gets as a second study; otherwise it is a flag


class Command(NamedTuple):
    name: str
    summary: str
    view: str
    example: str  # the arguments of a Python call that gives every field
    fields: Mapping[str, str]  # the meaning of each column or key. * stands for any text
    returns: Returns = "table"
    sample: str = "reviews"  # the one that the example reads
    measures: str | None = None  # a registry of further fields, like the rules' MEASURES
    sections: tuple[str, ...] = ()  # its own sections of the settings, or single paths
    arguments: tuple[Argument, ...] = ()
    variant: Variant | None = None
    uses_words: bool = True  # these two decide which guesses the command line reports
    uses_groups: bool = False
    uses_themes: bool = False
    uses_passages: bool = False  # its view gets long rows as passages: see `views/long_rows.py`
    built_on: tuple[str, ...] = ()  # the tables whose saved column filters it follows
    remarks: str | None = None  # a function from the study to lines for standard error
    facts: Mapping[str, str] = {}  # functions of the study, recorded beside its settings

    @property
    def is_table(self) -> bool:
        return self.returns == "table"

    @property
    def own_sections(self) -> tuple[str, ...]:
        return (*self.sections, "arrangement") if self.is_table else self.sections

    @property
    def all_sections(self) -> tuple[str, ...]:
        return CORPUS_SECTIONS + self.own_sections

    def load(self) -> Any:
        return resolve(self.view)


def resolve(reference: str) -> Any:
    """Import the object that a declaration names, such as "views.data:inspect"."""
    return pkgutil.resolve_name(f"wordbasket.{reference}")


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


_RULES = ("items", "mining", "outcome", "average", "rules")
_MEASURES = "analytics.rules.measures:MEASURES"
_WORD = Argument("word", "a word, in any of its forms")
_SIDES = (
    Argument("antecedent", 'the left side: words joined by " + "', is_list=True),
    Argument("consequent", 'the right side: words joined by " + "', is_list=True),
)
_RULE = {"antecedent, consequent": "The terms on the left and on the right, as lists."}
_ROW = {"row": "The row's number in the file's table, from 1.", "*": "The file's own columns."}
_GROUP_TERM = {"group, term": "A group, and a term as it is counted."}
_USES = {"count, documents": "How often it occurs, and in how many documents."}
_ASSOCIATION = {
    "count": "The documents with both terms.",
    "phi": "Their correlation: -1 never together, 0 chance, 1 always together.",
    "jaccard": "Of the documents with either term, the share with both.",
    "lift, adjusted_lift": "The count over what chance gives: in all, and at a similar length.",
    "significant": "Whether chance and document length do not explain it.",
}

_WHAT = Argument("what", 'a theme\'s name, a word, or several joined by " + "', is_list=True)
_WILSON = "The ends of the share's 95% Wilson interval."

# fmt: off
_DECLARED = (
    Command(
        "inspect", "Show how a file is read.", "views.data:inspect",
        returns="object", uses_words=False, example='where="rating<=2"',
        fields={
            "format, sheets, columns": "The kind of file, and the names of its sheets and columns.",
            ", ".join(Reading.__struct_fields__): "The reading options in force, given or guessed.",
            "group": "The column that gives the groups, or None.",
            "rows, blank, duplicates, filtered, returns, used": "The rows read, then what became of them.",
            "duplicates_found": "The rows that repeat an earlier one, whether or not they are removed.",
            "non_answers, boilerplate": "The rows with a cell that was made blank, and those that lost some text.",
            "left_out, warnings": "Sentences on what was left out, and on what needs a look.",
            "documents": "The documents made from the used rows: the N of every measure.",
            "problems": "The rows that could not be read as they stood, each with its reason.",
        }),
    Command(
        "ledger", "List the rows in one line of the ledger.", "views.data:ledger_rows",
        arguments=(Argument("line", "read, blank, duplicates (those removed), filtered, returns, used, duplicates_found, non_answers or boilerplate; or problems, which lists each line, problem and content"),),
        uses_words=False, example='"filtered", where="rating<=2"', fields=_ROW),
    Command(
        "terms", "Count the terms.", "views.words:term_table",
        example="min_documents=5", fields={"term": "A word or phrase as it is counted.", **_USES}),
    Command(
        "vocabulary", "List every word with what became of it.", "views.vocabulary:vocabulary",
        example='having="status=stop word"',
        fields={
            "term": "A word or phrase, counted or not.",
            **_USES,
            "status": "Whether it is counted, or else why not.",
            "forms": "Its commonest spellings.",
        }),
    Command(
        "phrases", "List the fixed phrases that were joined.", "views.vocabulary:phrase_table",
        example='add_phrase="runs large"',
        fields={
            "phrase": "The term that the words are counted as.",
            **_USES,
            "adjacent_share": "Of the documents with its words, the share that have them side by side.",
            "added": "Whether it came from add_phrase.",
        }),
    Command(
        "itemsets", "Find frequent sets of words.", "views.itemsets:itemset_table",
        uses_passages=True, sections=("items", "mining", "itemsets"), facts={"miner": "views.itemsets:itemset_miner"},
        example="support=0.02, max_length=3",
        fields={
            "items, length": "The terms as a list, and their number.",
            "count, support": "The number and the share of documents that hold them all.",
            "closed": "Whether no larger set listed is as common.",
            "maximal": "Whether no larger set is listed.",
        }),
    Command(
        "rules", "Find association rules.", "views.rules:rule_table",
        uses_passages=True, sections=_RULES, remarks="views.rule_summary:rule_remarks", facts={"miner": "views.rules:rule_miner"},
        example='support=0.01, confidence=0.6, fold=True, mean="rating"', fields=_RULE, measures=_MEASURES),
    Command(
        "findings", "Fold significant rules into findings, in the writers' own words.", "views.findings:finding_table",
        uses_passages=True, sections=(*_RULES, "findings"), built_on=("rules",), remarks="views.findings:finding_remarks",
        facts={"miner": "views.rules:rule_miner"}, example="fold=True", measures=_MEASURES,
        fields={
            **_RULE,
            "wording": "The commonest stretch of text with the terms close together, or None.",
            "rule": "The two sides as one text.",
            "rules": "The size of the family. The measures are those of its head.",
            "mean_difference": "`mean` less the mean of all documents. Both need `mean` or a column of scores.",
        }),
    Command(
        "explain", "Measure one rule and say what hides it.", "views.evidence:explanation_record",
        uses_passages=True, returns="object", sections=_RULES, built_on=("rules",), arguments=_SIDES,
        example='["itchy", "sweater"], "wool", fold=True, mean="rating"', measures=_MEASURES,
        fields={
            **_RULE,
            "cells": "The 2x2 table of documents. None, with no measures, if a word is not counted.",
            "shown, hidden_by": "Whether `rules` lists the rule, and a sentence for each reason why not.",
            "notes": "A sentence for each word that is counted under another name.",
        }),
    Command(
        "documents", "List the documents that hold some words.", "views.evidence:documents_with",
        uses_passages=True, sections=("items", "outcome"), arguments=(Argument("words", 'words joined by " + "', is_list=True),),
        example='["itchy", "wool"]', fields=_ROW),
    Command(
        "breakdown", "Measure one rule in each group.", "views.evidence:breakdown",
        uses_passages=True, sections=("items", "outcome"), arguments=_SIDES, uses_groups=True, example='"run", "large"',
        fields={
            "group": "The group's name.",
            "count, out_of": "Its documents with both sides, and with the left side.",
            "confidence, low, high": "count / out_of, and the ends of its 95% Wilson interval.",
        }),
    Command(
        "concordance", "List each use of a word in its context.", "views.evidence:word_in_context",
        arguments=(_WORD,), example='"wool", sort="right_key"',
        fields={
            "document, row": "The document's number and its row's, from 1.",
            "left, word, right": "The word as written, with the text before and after it.",
            "left_key, right_key": "The nearest word on each side, to sort by.",
        }),
    Command(
        "themes", "List the themes with their sizes.", "views.themes:theme_table",
        uses_passages=True, uses_themes=True, sections=("theme_table",), remarks="views.themes:theme_remarks",
        example='learn="class", by_group=True',
        fields={
            "theme, entries": "The theme's name, and its entries between commas.",
            "count, share": "The number and the share of the documents that have it.",
            "wordings": "The commonest stretches of text around its words, as a list.",
            "examples": "The documents that people gave this label. Only with `learn`, as are the next.",
            "precision, recall, f1": "How well the list finds the label in documents that it was not learnt from.",
            "group, documents": "A group and its size. Only with `by_group`, which counts within each.",
            "low, high": f"{_WILSON} Only with `by_group`.",
        }),
    Command(
        "codebook", "List each theme's entries, as a file for the option codebook.", "views.themes:entry_table",
        uses_passages=True, uses_themes=True, example='theme="Fit=runs large, tight, -tights"',
        fields={
            "theme, entry": "A theme's name, and one of its entries.",
            "count": "The theme's documents that it matches or, after a minus, those that it rules out.",
        }),
    Command(
        "code", "Give the file's rows a column for each theme.", "views.themes:coded_rows",
        uses_passages=True, uses_themes=True, remarks="views.themes:codebook_remarks",
        example='theme="Fit=runs large, tight"',
        fields={"*": "The file's own columns.", "theme_*": "1 if the row has the theme, and otherwise 0."}),
    Command(
        "drivers", "Find the themes that go with poor scores.", "views.drivers:drivers",
        uses_passages=True, uses_themes=True, sections=("drivers",), remarks="views.drivers:driver_remarks",
        example='poor="rating<=2", adjust="department"',
        fields={
            "theme, kind": "The theme, and whether it is a complaint, praise or unclear.",
            "count, share": "The number and the share of the documents with a score that have it.",
            "poor, poor_share": "The number and the share of those whose score is poor.",
            "expected": "How many would be, at the rate of like documents without the theme.",
            "excess, low, high": "poor less expected, and the ends of its 95% interval.",
            "significant": "Whether chance does not explain the excess.",
        }),
    Command(
        "trends", "Follow a theme, word or rule over time.", "views.trends:trend_table",
        uses_passages=True, uses_themes=True, sections=("trends", "trend_lines"), arguments=(_WHAT,),
        remarks="views.periods:period_remarks", sample="speeches", example='"health care", period="decade", by_group=True',
        fields={
            "group": "The group's name. Only with `by_group`.",
            "period, documents": "The period, and how many documents it has.",
            "count, share": "The number and the share of those that hold it.",
            "low, high": _WILSON,
            "adjusted_share": "The share, had the mix of the `adjust` column stayed the same.",
        }),
    Command(
        "movers", "List the themes and terms that rose or fell.", "views.movers:mover_table",
        uses_passages=True, uses_themes=True, sections=("trends",), remarks="views.movers:mover_remarks",
        sample="speeches", example='since="2000s", period="decade"',
        fields={
            "item, kind": "A name, and whether it is that of a theme or of a term.",
            "direction": "Whether it rose or fell, within the `adjust` column and the length bands.",
            "earlier, later": "Its share of the documents in the earlier and in the later periods.",
            "earlier_count, later_count": "The documents behind those shares.",
            "adjusted_earlier, adjusted_later": "The shares for one and the same mix of the `adjust` column.",
            "z": "The strength of the change, by the Cochran-Mantel-Haenszel test.",
        }),
    Command(
        "contrast", "Compare a word's partners between two periods or groups.", "views.contrast:contrast_table",
        uses_passages=True, uses_themes=True, arguments=(_WHAT,), remarks="views.contrast:contrast_remarks",
        sections=("contrast", "trends.date", "trends.period", "trends.since", "keyness.target", "keyness.reference"),
        sample="speeches", example='"tax", target="Republican"',
        fields={
            "term": "A significant partner, on one side at least.",
            "count, share, phi": "In the later periods or the target group: the word's documents with the partner, their share, and phi.",
            "other_count, other_share, other_phi": "The same in the earlier periods, or in the groups compared with.",
            "significant": "Whether the two shares differ by more than chance and length explain.",
        }),
    Command(
        "pairs", "Correlate pairs of words.", "views.network:pair_table",
        uses_passages=True, sections=("items", "pairs",), remarks="views.network:pair_remarks", example="phi=0.2, min_count=20",
        fields={
            "item1, item2": "The two terms, in code-point order.",
            "count1, count2": "The documents with each.",
            **_ASSOCIATION,
        }),
    Command(
        "nodes", "List the network's words with their centrality.", "views.network:node_table",
        uses_passages=True, sections=("items", "pairs", "network", "average"), built_on=("pairs",), example='phi=0.2, mean="rating"',
        fields={
            "term, documents": "A term of the network, and how many documents hold it.",
            "community": "The number of its Louvain community.",
            "degree, betweenness, pagerank": "Its centrality, measured on the links drawn.",
            "mean": "The chosen column's mean in its documents. Only with `mean`.",
        }),
    Command(
        "partners", "List one word's strongest partners.", "views.network:partners",
        uses_passages=True, sections=("items", "pairs.min_count", "pairs.negative", "pairs.without", "pairs.significant"), arguments=(_WORD,),
        example='"zipper"',
        fields={"term, documents": "The partner, and how many documents hold it.", **_ASSOCIATION}),
    Command(
        "tfidf", "Score each group's terms by tf-idf.", "views.groups:tfidf_table",
        sections=("scoring",), uses_groups=True, example='group="department", top=5',
        fields={
            **_GROUP_TERM,
            "count, tf": "The term's uses in the group, and their share of the group's terms.",
            "idf": "ln(groups / groups with the term), as in tidytext.",
            "tf_idf, rank": "tf times idf, and its place in the group.",
        }),
    Command(
        "keyness", "Compare each group's use of terms with the rest.", "views.groups:keyness_table",
        sections=("scoring", "keyness"), uses_groups=True, example='target="1", reference="5", top=10',
        fields={
            **_GROUP_TERM,
            "count, other_count": "The term's uses in the group, and in what it is compared with.",
            "rate, other_rate": "Those uses over all the terms on that side.",
            "g2": "The log-likelihood ratio, negative where the group uses the term less.",
            "log_ratio": "log2(rate / other_rate).",
            "documents": "How many of the group's documents hold the term.",
            "mostly_one_row": "Whether one row has most uses on the side that uses the term more.",
            "significant": "Whether g2 survives allowing for repeats and for the number of tests.",
        }),
    Command(
        "classify", "Cross-validate a classifier of the groups.", "views.classifier:classification",
        returns="object", sections=("classifier",), uses_groups=True, example='group="recommended"',
        fields={
            "model, classes": "The kind of classifier, and the groups that it tells apart.",
            "accuracy, baseline": "The share that it got right, and that always naming the largest group would.",
            "log_loss": "The mean of -ln of the probability given to the right group.",
            "confusion": "Counts, with a row for each actual group and a column for each predicted one.",
            "documents, trained_on": "How many documents were tested, and how many a fold learnt from.",
            "notes": "A sentence for each thing that was left out or sampled.",
        },
        variant=Variant(
            "predict", "label the rows of another file", "views.classifier:predict_file",
            takes_file=True, example='group="recommended", predict=path',
            fields={
                "*": "The other file's own columns.",
                "column_read": "The column that was classified.",
                "predicted, probability_*": "The likeliest group, and each group's probability. Blank if no word is known.",
            })),
    Command(
        "features", "List each class's most telling words.", "views.classifier:feature_table",
        sections=("classifier",), uses_groups=True, example='group="recommended"',
        fields={**_GROUP_TERM, "weight": "How strongly the term speaks for the group, allowing for how common it is."}),
    Command(
        "attribute", "Say which group a passage belongs to.", "views.classifier:attribution",
        returns="object", sections=("classifier",), arguments=(Argument("passage", "the text to classify"),),
        uses_groups=True, example='"Itchy and far too small", group="recommended"',
        fields={
            "group, probabilities": "The likeliest group, and each group's probability by its name.",
            "words": "The terms that swayed it, each with a weight: above zero for that group.",
        }),
    Command(
        "ngrams", "Count runs of words.", "views.phrases:ngram_table",
        sections=("ngrams",), example="n=3, min_count=20, by_group=True",
        fields={
            "ngram": "The words as written.",
            **_USES,
            "pmi": "log2 of how much commoner it is than chance.",
            "group, rate": "The group, and count over the words in it. Only with `by_group`.",
        }),
    Command(
        "follows", "List which word follows which.", "views.phrases:follows_table",
        sections=("follows",), example="threshold=50, hide_stopwords=True",
        fields={
            "word, follower, count": "Two words, and how often the second comes within `window` after the first.",
            "probability": "The follower's share of all that follows the word.",
            "weight": "The count or the probability, in which a follower d words away counts 1/d.",
        }),
    Command(
        "predict", "Suggest the next word.", "views.prediction:next_words",
        remarks="views.learning_sample:sample_remarks", sections=("prediction",), arguments=(Argument("context", "the words so far", default=""),),
        example='"it runs", top=3', fields={"word, probability": "A word, and its chance of coming next."},
        variant=Variant(
            "evaluate", "report held-out accuracy", "views.prediction:evaluate",
            returns="object", example="evaluate=True",
            fields={
                "top1, top3": "The share of held-out words that were the first guess, or in the first three.",
                "bigram_top1, bigram_top3": "The same for a plain bigram model.",
                "words": "How many words were predicted.",
            })),
    Command(
        "generate", "Write a sentence in the corpus's manner.", "views.prediction:generate",
        returns="object", remarks="views.learning_sample:sample_remarks", sections=("generation",), arguments=(Argument("start", "the first word or words"),),
        example='"the fabric", seed=1', fields={"text": "The sentence."}),
    Command(
        "report", "Write one offline HTML report.", "components.report.document:render_report",
        returns="html", sections=(*_RULES, "findings", "drivers.adjust", "trends", "pairs", "network", "scoring", "figure.rare_terms", "figure.tfidf_anyway", "report"),
        remarks="views.long_rows:split_remarks",  # it splits long rows itself, for some sections
        uses_groups=True, uses_themes=True, facts={"miner": "views.rules:rule_miner"}, example='"report.html", quotes=2', fields={}),
)
# These give the objects of other libraries, and so are in Python alone.
HANDOVERS = (
    Command(
        "matrix", "Count the terms in each document, for scikit-learn.", "views.handover:count_matrix",
        returns="matrix", example="min_documents=5",
        fields={"matrix": "A sparse matrix of counts, with a row for each document.", "names": "The term of each column."}),
    Command(
        "graph", "Link every pair of `pairs`, for networkx.", "views.handover:pair_graph",
        returns="graph", uses_passages=True, sections=("items", "pairs"), example="phi=0.2",
        fields={"nodes": "The terms, each with its number of `documents`.", "edges": "The pairs, with `count`, `phi` and their other measures."}),
)
# fmt: on
COMMANDS = {command.name: command for command in _DECLARED}
