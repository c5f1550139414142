"""The Groups page: what sets each group apart."""

from functools import partial

from wordbasket.analytics.errors import InputError
from wordbasket.analytics.tables.lazy_table import LazyTable
from wordbasket.components import formats
from wordbasket.components.actions import Action, encoded, evidence, go
from wordbasket.components.context import Context
from wordbasket.components.fields import field
from wordbasket.components.figures import bars
from wordbasket.components.figures.scatter import Dot, rate_scatter
from wordbasket.components.page import Content, Page, Result, Row, Tab, TabTable
from wordbasket.components.pages import classifier
from wordbasket.components.widgets import group_panels
from wordbasket.components.widgets.basic import button, card, cards, chart, empty, headline
from wordbasket.components.widgets.controls import control
from wordbasket.views import groups as views
from wordbasket.views.data import columns, groups
from wordbasket.views.evidence import Subject

_PER = 10_000  # rates are shown for this many words
_ENDS = 10
_DOTS = 50  # in each direction


def _word_controls(context: Context) -> list[Content]:
    paths = ("scoring.hide_names", "scoring.bigrams") if context.nouns.is_text else ()
    return [control(context, path) for path in paths]


def _tfidf_sidebar(context: Context) -> Content:
    depth = group_panels.depth_control(context)
    return [*group_panels.grouping(context), depth, *_word_controls(context)]


def _keyness_sidebar(context: Context) -> Content:
    names = group_panels.group_names(context)
    return [
        *group_panels.grouping(context),
        control(context, "keyness.target", names),
        control(context, "keyness.reference", names, none="The rest"),
        *_word_controls(context),
    ]


def _opens(context: Context, row: Row, in_group: bool = True) -> Action:
    group = row["group"] if in_group and groups(context.study) else None
    if context.settings.scoring.bigrams:
        return evidence(Subject(phrase=row["term"], group=group))
    return evidence(Subject(left=(row["term"],), group=group))


def _tfidf(context: Context) -> TabTable:
    fields = [
        field("group", width=2),
        field("term", context.nouns.say("Word"), width=2),
        field("count", "Uses", "How often the group uses the word."),
        field("tf", "tf", "The word's share of all the words in the group."),
        field("idf", "idf", "The log of the number of groups over the number that use the word."),
        field("tf_idf", "tf-idf", "tf times idf: high for a word that few groups use, and often."),
        field("rank"),
    ]
    return TabTable(views.tfidf_table(context.study), fields, lambda row: _opens(context, row))


def _tfidf_bars(context: Context, _rows: LazyTable) -> Result:
    ranking, labels = views.tfidf_ranking(context.study), groups(context.study)
    if len(ranking) == 1:
        raise InputError(
            "There is only one group. Every word is then in all the groups, so every tf-idf "
            "score is zero. Group by a column with two or more values."
        )
    if not len(ranking.table) or not ranking.first(1).values("tf_idf").any():
        message = context.nouns.say("Every group uses every word, so all tf-idf scores are zero.")
        return Result(None, empty(message, (), button("Try keyness", go("groups", "keyness"))))

    def bar(row: Row) -> bars.Bar:
        numbers = ", ".join(f"{name} {formats.plain(row[name])}" for name in ("count", "tf", "idf"))
        tip = f"{row['term']}: tf-idf {formats.decimal(row['tf_idf'])}\n{numbers}"
        return bars.Bar(row["term"], row["tf_idf"], tip, encoded(_opens(context, row)))

    def title(number: int) -> str:
        return labels.names[number] if labels else f"{context.nouns.say('Document')} {number + 1}"

    pagers, figure = group_panels.panels(context, ranking, title, bar, "tf-idf")
    heading = context.nouns.say("Distinctive words")
    if labels:
        return Result([*headline(f"{heading} by {labels.column}"), pagers], figure)
    alone = context.nouns.say("With no groups, each document is its own.")
    return Result([*headline(heading, alone), pagers], figure)


def _tfidf_count(_context: Context, rows: LazyTable) -> Result:
    hint = "tf-idf is zero for whatever all groups use. Keyness covers those."
    return Result(headline(formats.counted(len(rows), "scores"), hint))


def _one_target(context: Context) -> dict[str, object]:
    """The page describes one group, which is the first until the user picks another."""
    chosen = context.settings.keyness
    others = (name for name in group_panels.group_names(context) if name != chosen.reference)
    return {"keyness.target": chosen.target or next(others, None)}


def _keyness(context: Context) -> TabTable:
    fields = [
        field("group"),
        field("term", context.nouns.say("Word"), width=2),
        field("count", "Uses", "How often this group uses the word."),
        field("other_count", "Other uses", "How often the other side uses it."),
        field("rate", "Rate", f"Uses in {_PER:,} words of this group.", scale=_PER),
        field("other_rate", "Other rate", "The same for the other side.", scale=_PER),
        field("g2", "G²"),
        field("log_ratio", "", "log2 of the ratio of the two rates: 1 is twice as often."),
    ]
    listing = views.keyness_table(context.study)
    return TabTable(listing, fields, lambda row: _opens(context, row, row["count"] > 0))


def _keyness_charts(context: Context, _rows: LazyTable) -> Result:
    study, words = context.study, context.nouns.words
    target, other = study.settings.keyness.target, study.settings.keyness.reference or "the rest"

    def described(row: Row) -> tuple[str, str]:
        uses = f"{row['count']:,} uses in {target}, {row['other_count']:,} in {other}"
        tip = f"{row['term']}: G² {formats.decimal(row['g2'])}\n{uses}"
        return tip, encoded(_opens(context, row, row["g2"] > 0))

    ends = views.keyness_ends(study, _ENDS).records()
    if not ends:
        raise InputError(f"The two sides use their {words} at just the same rates.")
    many = sorted(views.keyness_ends(study, _DOTS).records(), key=lambda row: -abs(row["g2"]))
    floor = min(rate for row in many for rate in (row["rate"], row["other_rate"]) if rate) / 2
    dots = [
        Dot(
            (row["other_rate"] or floor) * _PER,
            (row["rate"] or floor) * _PER,
            row["g2"],
            *described(row),
            row["term"],
        )
        for row in many
    ]
    shown = [bars.Bar(row["term"], row["g2"], *described(row)) for row in ends]
    unit = f"Uses in {_PER:,} {words}:"
    both_ways = bars.ranked(shown, "← less often    G²    more often →", context.dark)
    rates = rate_scatter(dots, f"{unit} {other}", f"{unit} {target}", context.dark)
    column = views.compared_groups(study).column
    return Result(
        headline(
            f"{column}: {target} against {other}", f"Blue is commoner in {target}, orange rarer."
        ),
        cards(
            card("Strongest differences", chart("keyness", both_ways, "Bars of keyness")),
            card(
                f"Rates of the {len(dots)} strongest; a rate of zero sits at the edge",
                chart("rates", rates, "A scatter of the two rates"),
            ),
        ),
    )


def _keyness_count(_context: Context, rows: LazyTable) -> Result:
    hint = "G² is negative where the group uses it less."
    return Result(headline(formats.counted(len(rows), "scores"), hint))


def _can_be_grouped(context: Context) -> bool:
    """Baskets that come with nothing but their ids have no groups to compare."""
    if context.nouns.is_text:
        return True
    roles = {
        *context.value("reading.text"),
        *map(context.value, ("reading.item", "reading.transaction")),
    }
    return any(each.name not in roles for each in columns(context.study))


_Tfidf = partial(Tab, command="tfidf", table=_tfidf, sidebar=_tfidf_sidebar)
_Keyness = partial(
    Tab, command="keyness", table=_keyness, sidebar=_keyness_sidebar, assuming=_one_target
)

PAGE = Page(
    "groups",
    "Groups",
    (
        _Tfidf("tfidf", "tf-idf", result=_tfidf_bars, charts=True),
        _Tfidf("tfidf-table", "tf-idf table", result=_tfidf_count, grid=True),
        _Keyness("keyness", "Keyness", result=_keyness_charts, charts=True),
        _Keyness("keyness-table", "Keyness table", result=_keyness_count, grid=True),
        *classifier.TABS,
    ),
    applies=_can_be_grouped,
)
