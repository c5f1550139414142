"""The Phrases page: words in the order that they were written."""

from functools import partial

from wordbasket.analytics import formats
from wordbasket.analytics.errors import Fix, InputError
from wordbasket.analytics.tables.lazy_table import LazyTable
from wordbasket.analytics.wording import counted
from wordbasket.components.actions import Action, change, encode_actions, open_evidence
from wordbasket.components.fields import field
from wordbasket.components.figures import bars
from wordbasket.components.figures.directed_graphs import (
    follower_details,
    follows_graph,
    open_follower,
)
from wordbasket.components.figures.drawing import Drawing
from wordbasket.components.figures.heatmap import Axis, Cell, heatmap
from wordbasket.components.figures.theme import SEQUENTIAL, theme
from wordbasket.components.page import Content, Context, Page, Result, Row, Tab, TabTable
from wordbasket.components.pages import writing
from wordbasket.components.pages.table_view import as_table
from wordbasket.components.widgets import group_panels
from wordbasket.components.widgets.basic import card, cards, chart, choices, headline, stat, stats
from wordbasket.components.widgets.controls import collapsible, control, labelled, text_input
from wordbasket.views import phrases as views
from wordbasket.views.evidence import Subject
from wordbasket.views.groups import compared_groups
from wordbasket.views.prediction import words_of

_ORDER_HINT = "This is word order, not the words that share a document."


def _length_control(context: Context) -> list[Content]:
    lengths = {str(n): change({"ngrams.n": n}) for n in range(1, 6)}
    label = labelled("Words in a phrase", "The length of the n-grams.")
    return [label, choices(lengths, str(context.settings.ngrams.n), look="choices even")]


def _ngram_sidebar(context: Context) -> list[Content]:
    paths = "ngrams.min_count", "ngrams.hide_stopwords"
    return [*_length_control(context), *(control(context, path) for path in paths)]


def _by_group_sidebar(context: Context) -> Content:
    bar_count = group_panels.bar_count_control(context)
    return [*_ngram_sidebar(context), *group_panels.grouping(context), bar_count]


def _evidence(row: Row) -> Action:
    return open_evidence(Subject(phrase=row["ngram"], group=row.get("group")))


def _ngrams(context: Context) -> TabTable:
    fields = [
        *[field("group", width=2)] * context.settings.ngrams.by_group,
        field("ngram", "Phrase", width=3),
        field("count", "Uses", "How often the phrase occurs."),
        field("documents", context.nouns.documents.capitalize(), "How many hold it."),
        field("pmi", "Collocation", "PMI: log2 of how many times commoner it is than by chance."),
    ]
    return TabTable(views.ngram_table(context.study), fields, _evidence)


def _require_ngrams(context: Context) -> None:
    if not len(views.ngram_table(context.study)):
        n, min_count = context.settings.ngrams.n, context.settings.ngrams.min_count
        fixes = [Fix("Show those that occur once", {"ngrams.min_count": 1})] * (min_count > 1)
        fixes += [Fix("Try shorter phrases", {"ngrams.n": n - 1})] * (n > 1)
        times = counted(min_count, "times")
        raise InputError(f"No phrase of {counted(n, 'words')} occurs {times}.", *fixes)


def _ngram_count(context: Context, rows: LazyTable) -> Result:
    _require_ngrams(context)
    hint = "Words as written, stop words included. Click a phrase to read it in context."
    return Result(headline(counted(len(rows), "phrases"), hint))


def _by_group(context: Context, rows: LazyTable) -> Result:
    _require_ngrams(context)
    labels = compared_groups(context.study)

    def bar(row: Row) -> bars.Bar:
        documents = counted(row["documents"], context.nouns.documents)
        tip = f"{row['ngram']}\n{counted(row['count'], 'uses')} in {documents}"
        return bars.Bar(row["ngram"], row["count"], tip, encode_actions(_evidence(row)))

    ranking, title = views.group_ngrams(context.study).among(rows), labels.names.__getitem__
    summary = headline(f"Commonest phrases by {labels.column}")
    return group_panels.bars_by_group(context, summary, ranking, title, bar, "uses")


def _frequencies(context: Context) -> TabTable:
    fields = [field("low", "Occurs at least"), field("high", "At most"), field("ngrams", "Phrases")]
    return TabTable(views.ngram_summary(context.study).histogram, fields)


def _coverage(context: Context, rows: LazyTable) -> Result:
    summary = views.ngram_summary(context.study)

    def bar(row: Row) -> bars.Bar:
        times = "–".join(dict.fromkeys(f"{row[end]:,}" for end in ("low", "high")))
        return bars.Bar(times, row["ngrams"], f"{row['ngrams']:,} phrases occur {times} times")

    shown = [bar(row) for row in rows.records()]
    figure = bars.histogram(
        shown, "Times a phrase occurs", "Phrases", context.dark, context.request.width, log=True
    )
    numbers = stats(
        stat("Words in all", formats.whole(summary.words)),
        stat("Different words", formats.whole(summary.vocabulary)),
        stat("of them cover 50% of the text", formats.whole(summary.cover_50)),
        stat("of them cover 90%", formats.whole(summary.cover_90)),
    )
    body = [numbers, cards(card("How often phrases occur", chart("spread", figure, "A histogram")))]
    return Result(headline(counted(summary.distinct, "different phrases")), body)


def _follows_sidebar(context: Context) -> Content:
    step = 0.05 if context.settings.follows.weight == "probability" else 1
    return [
        text_input("preceding", "What follows", placeholder="Any word", debounce=300),
        control(context, "follows.weight"),
        control(context, "follows.threshold", step=step),
        control(context, "follows.hide_stopwords"),
        collapsible(
            "More",
            control(context, "follows.window"),
            control(context, "follows.idf"),
            control(context, "figure.arrows", step=25),
        ),
    ]


def _follows(context: Context) -> TabTable:
    def opens(row: Row) -> Action:
        return open_follower(row["word"], row["follower"], context.settings.follows.window)

    return TabTable(views.follows_table(context.study), opens=opens)


def _one_word(context: Context) -> dict[str, object]:
    """The word box is a filter like any other."""
    words = words_of(context.study, context.input("preceding", ""))
    return {"arrangement.having": [f"word={words[-1]}"]} if words else {}


def _require_follows(context: Context, rows: LazyTable) -> None:
    if not len(rows) and (typed := context.input("preceding", "").strip()):
        raise InputError(f'Nothing follows "{typed}" under these settings. Try another word.')
    if not len(rows):
        fix = Fix("Remove the threshold", {"follows.threshold": None})
        raise InputError("No word follows another as strongly as the threshold asks.", fix)


def _follows_summary(context: Context, rows: LazyTable) -> Result:
    _require_follows(context, rows)
    part = (
        f"The strongest {min(context.settings.figure.arrows, len(rows))} of {len(rows):,} arrows."
    )
    return Result(headline("Which word comes next", part, _ORDER_HINT))


def _follows_drawing(context: Context, rows: LazyTable) -> Drawing:
    return follows_graph(
        rows[: context.settings.figure.arrows], context.settings.follows.window, context.dark
    )


def _follows_matrix(context: Context, rows: LazyTable) -> Result:
    _require_follows(context, rows)
    (words, table), settings = views.follows_matrix(context.study, rows), context.settings.follows
    cells = {}
    for row in table.records():
        pair = row["word"], row["follower"]
        details = follower_details(*pair, row["count"], row["weight"], settings.window)
        cells[words.index(pair[0]), words.index(pair[1])] = Cell(row["weight"], *details)
    axes = Axis(words, "This word…"), Axis(words, "…is followed by")
    scale = [theme(context.dark).sunken, *SEQUENTIAL]
    figure = heatmap(cells, *axes, settings.weight.capitalize(), context.dark, colorscale=scale)
    part = f"Among the {len(words)} words of the strongest arrows."
    summary = headline("Which word comes next", part, _ORDER_HINT)
    return Result(summary, chart("follows", figure, "A matrix of which word follows which"))


_Tab = partial(Tab, text_only=True)
_Ngrams = partial(_Tab, command="ngrams", table=_ngrams)
_Follows = partial(
    _Tab,
    title="Word order",
    command="follows",
    table=_follows,
    sidebar=_follows_sidebar,
    overrides=_one_word,
    is_extra=True,
)
_BY_GROUP = _Ngrams(
    "compare",
    "By group",
    result=_by_group,
    sidebar=_by_group_sidebar,
    overrides=lambda _context: {"ngrams.by_group": True},
    charts=("ngrams",),
)
_ORDER = _Follows(
    "follows",
    view="Graph",
    result=_follows_summary,
    drawing=_follows_drawing,
    charts=("word_order",),
)
_COVERAGE = _Tab(
    "spread",
    "Coverage",
    "",
    _coverage,
    _frequencies,
    sidebar=_length_control,
    charts=("coverage",),
    own_table="coverage",
    is_extra=True,
)

PAGE = Page(
    "phrases",
    "Phrases",
    (
        _Ngrams("ngrams", "N-grams", result=_ngram_count, sidebar=_ngram_sidebar, grid=True),
        _BY_GROUP,
        as_table(_BY_GROUP, "phrases"),
        _ORDER,
        as_table(_ORDER, "arrows", _ORDER_HINT),
        _Follows("matrix", view="Matrix", result=_follows_matrix, charts=("word_order_matrix",)),
        _COVERAGE,
        as_table(_COVERAGE, "bands"),
        *writing.TABS,
    ),
)
