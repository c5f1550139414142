"""The Themes page: the codebook, its drivers, its shares of groups, the coded rows and learning."""

from dataclasses import replace
from itertools import groupby

import numpy as np

from wordbasket.analytics import formats
from wordbasket.analytics.tables.lazy_table import LazyTable
from wordbasket.analytics.wording import counted
from wordbasket.components.actions import Action, encode_actions, open_evidence
from wordbasket.components.fields import field
from wordbasket.components.figures import bars
from wordbasket.components.figures.theme import theme
from wordbasket.components.page import Context, Page, Result, Row, Tab, TabTable
from wordbasket.components.pages import drivers, learnt_themes, theme_editor
from wordbasket.components.pages.table_view import as_table
from wordbasket.components.widgets import group_panels
from wordbasket.components.widgets.basic import chart, headline
from wordbasket.views import themes as views
from wordbasket.views.codebook import codebook, documents_by_theme
from wordbasket.views.data import table
from wordbasket.views.evidence import Subject
from wordbasket.views.groups import compared_groups

_MAX_GROUPS, _MAX_THEMES = 12, 30  # in the chart


def _open(row: Row) -> Action:
    return open_evidence(Subject(themes=(row["theme"],), group=row.get("group")))


def _sizes(context: Context, rows: LazyTable) -> Result:
    documents_by_theme(context.study)  # says so if there are none
    noun, largest = context.nouns.documents, rows.sorted("count", descending=True)[:_MAX_THEMES]

    def bar(row: Row) -> bars.Bar:
        tip = f"{row['theme']}\n{counted(row['count'], noun)}, {formats.percent(row['share'])}"
        return bars.Bar(row["theme"], row["share"], tip, encode_actions(_open(row)))

    shown = list(map(bar, largest.select("theme", "count", "share").records()))
    figure = bars.ranked(shown, f"Share of {noun}", context.dark).update_xaxes(tickformat=".0~%")
    part = f"The {len(shown)} largest are drawn." if len(shown) < len(rows) else None
    summary = headline(
        counted(len(rows), "themes"), part, f"One {context.nouns.document} may have several."
    )
    return Result(summary, chart("themes", figure, "Bars of each theme's share"))


def _by_group_table(context: Context) -> TabTable:
    documents_by_theme(context.study)  # says so if there are none
    fields = [
        *(field(name, width=2) for name in ("theme", "group")),
        field("documents", "Group size"),
        field("count", "Count", "The group's {documents} that have the theme."),
        field("share", shown_as="share"),
        *(
            field(end, "", "An end of the 95% interval.", shown_as="share")
            for end in ("low", "high")
        ),
    ]
    return TabTable(views.theme_table(context.study), fields, _open)


def _by_group(context: Context, rows: LazyTable) -> Result:
    groups, noun = compared_groups(context.study), context.nouns.documents
    largest = np.argsort(-np.bincount(groups.codes), kind="stable")[:_MAX_GROUPS]
    rows = rows.select("theme", "group", "documents", "count", "share", "low", "high")
    shown = rows[np.isin(rows.values("group"), np.array(groups.names)[largest])].records()
    themes = [list(own) for _, own in groupby(shown, key=lambda each: each["theme"])]
    themes.sort(
        key=lambda own: min(each["high"] for each in own) - max(each["low"] for each in own)
    )

    def bar(row: Row) -> bars.Bar:
        ends = f"{formats.percent(row['low'])} to {formats.percent(row['high'])}"
        tip = (
            f"{row['theme']}, {row['group']}\n"
            f"{row['count']:,} of {counted(row['documents'], noun)}: "
            f"{formats.percent(row['share'])} ({ends})"
        )
        opens = encode_actions(_open(row))
        return bars.Bar(row["group"], row["share"], tip, opens, interval=(row["low"], row["high"]))

    colour = theme(context.dark).accent
    facets = [
        bars.Facet(own[0]["theme"], list(map(bar, own)), colour) for own in themes[:_MAX_THEMES]
    ]
    figure = bars.faceted(facets, "", context.dark, context.request.width, ticks=".0~%")
    notes = [f"Shares of each group's {noun}, with 95% intervals. The most unequal come first."]
    if len(groups.names) > _MAX_GROUPS or len(themes) > _MAX_THEMES:
        notes.append(f"Here are {len(facets)} themes in the {len(largest)} largest groups.")
    summary = headline(f"Themes by {groups.column}", *notes)
    return Result(
        summary, chart("theme-groups", figure, "Bars of each theme's share of each group")
    )


def _coded_table(context: Context) -> TabTable:
    rows, reading = views.coded_rows(context.study), table(context.study).reading
    themes = {f"theme_{name}": name for name in codebook(context.study).themes}
    first = [
        name
        for name in (*reading.text[:1], reading.transaction, reading.item)
        if name in rows.columns
    ]
    fields = [
        field(str(name), str(name), width=7 if context.nouns.is_text else 3) for name in first
    ]
    fields += [field(column, name) for column, name in list(themes.items())[:_MAX_THEMES]]
    return TabTable(rows, fields, pinned=len(first))


def _coded(context: Context, rows: LazyTable) -> Result:
    about = "The export has all the file's own columns, and then one of 0 or 1 for each theme."
    return Result(headline(counted(len(rows), "coded rows"), about))


_BY_GROUP = Tab(
    "theme-groups",
    "By group",
    "themes",
    _by_group,
    _by_group_table,
    sidebar=group_panels.grouping,
    charts=("theme_groups",),
    overrides=lambda _context: {"theme_table.learn": None, "theme_table.by_group": True},
    own_table="theme-groups",
)

PAGE = Page(
    "themes",
    "Themes",
    (
        theme_editor.TAB,
        replace(theme_editor.TAB, key="sizes", view="Chart", result=_sizes, charts=("themes",)),
        drivers.TAB,
        _BY_GROUP,
        as_table(_BY_GROUP, "shares"),
        Tab("coded", "Coded rows", "code", _coded, _coded_table, grid=True, is_extra=True),
        learnt_themes.TAB,
    ),
    uses_passages=True,
)
