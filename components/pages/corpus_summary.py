"""The tab of the Data page that sums the corpus up."""

from itertools import pairwise

from wordbasket.analytics import formats
from wordbasket.analytics.tables.lazy_table import LazyTable
from wordbasket.analytics.wording import counted
from wordbasket.components.actions import encode_actions, open_terms
from wordbasket.components.figures import bars
from wordbasket.components.figures.scatter import dot_plot
from wordbasket.components.page import Context, Result, Tab, TabTable
from wordbasket.components.pages.table_view import as_table
from wordbasket.components.pages.words import word_sidebar
from wordbasket.components.widgets.basic import card, cards, chart, headline, stat, stats
from wordbasket.views.vocabulary import summarise_corpus
from wordbasket.views.words import term_table

_TOP = 15


def _result(context: Context, terms: LazyTable) -> Result:
    totals, nouns = summarise_corpus(context.study), context.nouns
    noun, word = nouns.documents, nouns.words
    density = f"The share of the {noun}-by-{word} matrix that is filled."
    numbers = stats(
        stat(noun.capitalize(), formats.whole(totals.documents)),
        stat(f"{word.capitalize()} in all", formats.whole(totals.words)),
        stat("Vocabulary", formats.whole(totals.vocabulary), f"Different {word} that are counted."),
        stat("Median length", formats.whole(totals.median_length)),
        stat("Matrix density", formats.percent(totals.density), density),
    )
    top = [
        bars.Bar(
            row["term"],
            row["count"],
            f"{counted(row['count'], 'uses')} in {counted(row['documents'], noun)}",
            encode_actions(open_terms(row["term"])),
        )
        for row in terms[:_TOP].records()
    ]
    lengths = [
        bars.Bar(f"{low:,}", count, f"{count:,} {noun} of {low:,} to {high - 1:,} {word}")
        for (low, high), count in zip(
            pairwise(totals.lengths.edges), totals.lengths.counts, strict=True
        )
    ]
    longer = f", leaving out the {totals.lengths.longer:,} longest" if totals.lengths.longer else ""
    titles, width = (word.capitalize(), noun.capitalize()), max(context.request.width // 3, 280)
    histogram = bars.histogram(lengths, *titles, context.dark, width)
    dots = dot_plot(totals.dots, f"Top {word}", f"A sample of {noun}", context.dark)
    charts = cards(
        card(f"Top {word}", chart("top", bars.ranked(top, "Uses", context.dark), f"Top {word}")),
        card(f"Lengths{longer}", chart("lengths", histogram, "A histogram of lengths")),
        card(f"Which {noun} hold which {word}", chart("dots", dots, "A dot plot")),
    )
    return Result(headline("The corpus at a glance"), [numbers, charts])


_TAB = Tab(
    "summary",
    "Summary",
    "terms",
    _result,
    lambda context: TabTable(term_table(context.study), opens=lambda row: open_terms(row["term"])),
    sidebar=word_sidebar,
    charts=("top_terms", "lengths", "dot_plot"),
    is_extra=True,
)
TABS = _TAB, as_table(_TAB, "{words}")
