"""Every chart of the dashboard, declared for `Corpus.plot`, the command line and their help.

A tab names the charts that it draws, and `components/plots.py` takes a figure from its tab.
"""

from typing import NamedTuple

from wordbasket.analytics.errors import unknown
from wordbasket.commands import COMMANDS, Argument, Command

SUMMARY = "Draw one of the dashboard's charts."
_PANELS = ("figure.bars", "figure.rank_page", "figure.group_page")


class Chart(NamedTuple):
    shows: str
    command: str  # whose options it takes
    sections: tuple[str, ...] = ()  # and its other settings
    input: str = ""  # the box on its tab that its argument fills
    built_on: tuple[str, ...] = ()  # a table whose saved filters it follows, in place of `having`


# fmt: off
CHARTS = {
    "top_terms": Chart("The commonest terms", "terms"),
    "lengths": Chart("A histogram of the documents' lengths", "terms"),
    "dot_plot": Chart("Which documents hold which terms", "terms"),
    "rule_graph": Chart("The leading rules as a graph", "rules", ("figure.drawn_rules",)),
    "rule_scatter": Chart("Support against confidence", "rules"),
    "rule_matrix": Chart("Left sides by right sides, coloured by lift", "rules"),
    "themes": Chart("Each theme's share of the documents", "codebook"),
    "theme_groups": Chart("Each theme's share of each group", "codebook"),
    "drivers": Chart("Each theme's excess of poor scores", "drivers"),
    "trends": Chart("A theme, word or rule over time", "trends", input="what"),
    "movers": Chart("Risers and fallers", "movers"),
    "contrast": Chart("A word's partners in two periods or groups", "contrast", input="what"),
    "network": Chart("The word network", "nodes", built_on=("pairs",)),
    "heat_map": Chart("Phi among the best-linked words", "nodes", built_on=("pairs",)),
    "partners": Chart("A word's strongest partners", "partners", ("pairs.focus",), "word"),
    "tfidf": Chart("Each group's terms by tf-idf", "tfidf", (*_PANELS, "figure.rare_terms")),
    "key_terms": Chart("Each group's terms by keyness", "tfidf", _PANELS),
    "keyness": Chart("One group's strongest differences", "keyness", ("figure.chance_terms",)),
    "keyness_rates": Chart("The two rates behind those", "keyness", ("figure.chance_terms",)),
    "confusion": Chart("The classifier's confusion matrix", "classify"),
    "telling_words": Chart("Each class's telling words", "features", (*_PANELS, "scoring.hide_names")),
    "probabilities": Chart("Each group's probability for a passage", "attribute", input="passage"),
    "passage_words": Chart("The words that swayed that", "attribute", input="passage"),
    "ngrams": Chart("Each group's commonest n-grams", "ngrams", _PANELS),
    "coverage": Chart("How often n-grams occur", "ngrams"),
    "word_order": Chart("Which word follows which", "follows", ("figure.arrows",), "preceding"),
    "word_order_matrix": Chart("The same as a matrix", "follows", input="preceding"),
}
# fmt: on


def plot_command(name: str) -> Command:
    """The command that draws a chart. Its arguments are the chart's name, and its own if any."""
    if name not in CHARTS:
        raise unknown("chart", name, CHARTS)
    chart = CHARTS[name]
    source = COMMANDS[chart.command]
    arrangement = () if chart.built_on else ("arrangement",)
    arguments = Argument("chart", "a chart's name"), Argument("what", "text", is_list=True)
    return source._replace(
        name="plot",
        view="components.plots:plot",
        returns="figure",
        sections=(*source.sections, *chart.sections, *arrangement),
        built_on=(*source.built_on, *chart.built_on),
        arguments=arguments,
        variant=None,
    )
