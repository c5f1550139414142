"""The Trends page, and its first tab: a theme, word or rule as a line over time."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import partial

from dash import html
from msgspec.structs import replace

from wordbasket.analytics import formats
from wordbasket.analytics.tables.lazy_table import LazyTable
from wordbasket.analytics.wording import counted
from wordbasket.components.actions import Action, change, encode_actions, open_evidence
from wordbasket.components.fields import field
from wordbasket.components.figures import change as figures
from wordbasket.components.figures.theme import category_colour
from wordbasket.components.page import Content, Context, Page, Result, Row, Tab, TabTable, attempt
from wordbasket.components.pages import contrast, movers
from wordbasket.components.pages.table_view import as_table
from wordbasket.components.pages.trend_controls import (
    has_dates,
    period_controls,
    what_controls,
    what_to_follow,
)
from wordbasket.components.widgets.basic import chart, headline
from wordbasket.components.widgets.controls import menu_choice
from wordbasket.components.widgets.sources import source_control
from wordbasket.views.evidence import Subject
from wordbasket.views.periods import mix_column, periods, undated_sentence
from wordbasket.views.trend_summary import change_sentences
from wordbasket.views.trends import THIN_PERIOD, followed, trend_table

_MAX_LINES, _MAX_GROUPS = 6, 100


def _line_sidebar(context: Context) -> Content:
    return [
        *what_controls(context, "Follow"),
        *period_controls(context),
        source_control(context, "trends.adjust"),
        _line_choice(context),
    ]


def _line_choice(context: Context) -> Content:
    """One line, or one for each value of a column, which then gives the groups of every page."""
    one, date = "One for all", context.value("trends.date")
    ways = {one: change({"trend_lines.by_group": None})}
    for column in context.columns:
        if column.kind != "text" and column.name != date and 1 < column.distinct <= _MAX_GROUPS:
            changes = {"trend_lines.by_group": True, "grouping.group": column.name}
            ways[f"One for each {column.name}"] = change(changes)
    by_group = context.settings.trend_lines.by_group
    chosen = f"One for each {context.value('grouping.group')}" if by_group else one
    return menu_choice("Lines", chosen, ways, "lines")


def _open(subject: Subject, row: Row) -> Action:
    return open_evidence(replace(subject, periods=(row["period"],) * 2, group=row.get("group")))


def _table(context: Context) -> TabTable:
    rows = trend_table(context.study, what_to_follow(context))
    fields = [
        *(field(name, width=1) for name in ("group", "period") if name in rows.columns),
        field("documents", context.nouns.documents.capitalize(), "All those of the period."),
        field("count", "Count", "Those of them that hold it."),
        field("share", shown_as="share"),
        *(
            field(end, "", "An end of the 95% interval.", shown_as="share")
            for end in ("low", "high")
        ),
        field("adjusted_share", "Like for like", "Had the mix stayed the same.", shown_as="share"),
    ]
    return TabTable(rows, fields, partial(_open, followed(context.study, what_to_follow(context))))


def _line(context: Context, rows: LazyTable) -> Result:
    study, noun = context.study, context.nouns.documents
    subject, column = followed(study, what_to_follow(context)), mix_column(study)
    name, drawn = formats.side(subject.names), periods(study).without_strays()
    sizes, by_group = Counter[str | None](), defaultdict[str | None, list[Row]](list)
    for row in rows.records():
        sizes[row.get("group")] += row["documents"]
        by_group[row.get("group")].append(row)
    largest = {group for group, size in sizes.most_common(_MAX_LINES) if size}
    lines = []
    for number, group in enumerate(each for each in by_group if each in largest):
        points = [_point(subject, row, noun, column) for row in by_group[group][drawn]]
        lines.append(figures.Line(group or name, points, category_colour(number)))
    is_within_mix = None not in by_group and column == context.value("grouping.group")
    adjusted = f"Allowing for the mix of {column}" if column and not is_within_mix else ""
    names = periods(study).names[drawn]
    figure = figures.over_time(
        names, lines, f"Share of {noun}", adjusted, context.dark, context.request.width
    )
    summary = headline(name, " ".join(_notes(context, lines, len(sizes))))
    sentences = attempt(lambda: change_sentences(study, subject), [])
    summary.append(html.P(" ".join(sentences), id="trend-sentence", className="wide"))
    return Result(summary, chart("trend", figure, f"A line of the share of {noun} over time"))


def _notes(context: Context, lines: list[figures.Line], groups: int) -> Iterator[str]:
    found, noun = periods(context.study), context.nouns.documents
    yield f"By {found.unit}, with 95% intervals. Click a point for its {noun}."
    if any(each.is_thin and each.share is not None for line in lines for each in line.points):
        yield f"Hollow points rest on under {THIN_PERIOD} {noun}."
    if groups > _MAX_LINES:
        yield f"The {_MAX_LINES} largest of {groups:,} groups."
    if strays := int(found.sizes.sum() - found.sizes[found.without_strays()].sum()):
        yield f"Not drawn: {counted(strays, noun)} with far-off dates."
    yield undated_sentence(context.study)


def _point(subject: Subject, row: Row, noun: str, column: str | None) -> figures.Point:
    share, low, high, adjusted = (row[name] for name in ("share", "low", "high", "adjusted_share"))
    tip = [", ".join(filter(None, [row["period"], row.get("group")]))]
    tip.append(f"{row['count']:,} of {counted(row['documents'], noun)}")
    if share is not None:
        tip.append("{} ({} to {})".format(*map(formats.percent, (share, low, high))))
    if column and adjusted is not None:
        tip.append(f"{formats.percent(adjusted)} allowing for {column}")
    is_thin, opens = row["documents"] < THIN_PERIOD, encode_actions(_open(subject, row))
    return figures.Point(share, low, high, adjusted, is_thin, "\n".join(tip), opens)


_TAB = Tab(
    "line",
    "Over time",
    "trends",
    _line,
    _table,
    sidebar=_line_sidebar,
    charts=("trends",),
    arguments=lambda context: (what_to_follow(context),),
)
PAGE = Page(
    "trends",
    "Trends",
    (_TAB, as_table(_TAB, "points"), movers.TAB, contrast.TAB),
    has_dates,
    uses_passages=True,
)
