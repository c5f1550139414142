"""What the pages that compare groups share: the choice of groups, and a panel of bars for each."""

from collections.abc import Callable, Iterable

import numpy as np
from dash import html

from wordbasket.analytics.tables.ranked_table import RankedTable
from wordbasket.components.actions import change
from wordbasket.components.figures import bars
from wordbasket.components.figures.theme import category_colour
from wordbasket.components.page import Content, Context, Result, Row, attempt
from wordbasket.components.widgets.basic import chart, note, pager, row
from wordbasket.components.widgets.controls import control, select
from wordbasket.views.data import groups
from wordbasket.views.group_bars import ONE_ROW

CUT_HINT = "3 makes under 3, and 3 or more"

_FACETS_PER_PAGE = 6
_MAX_UNPAGED = 10  # so that both ends of a rating scale are on the page


def grouping(context: Context) -> list[Content]:
    """The controls for the group column and its cuts."""
    kinds = {each.name: each.kind for each in context.columns}
    text = context.value("reading.text")
    names = {name: name for name, kind in kinds.items() if kind != "empty" and name not in text}
    can_cut = kinds.get(context.value("grouping.group")) in ("number", "date")
    return [
        control(context, "grouping.group", {**names, "none": "(no groups)"}),
        control(context, "grouping.group_cuts", placeholder=CUT_HINT) if can_cut else None,
    ]


def group_names(context: Context) -> tuple[str, ...]:
    labels = attempt(lambda: groups(context.study), None)
    return labels.names if labels else ()


def bar_count_control(context: Context) -> Content:
    counts = "5", "10", "15", "20", "30"
    return select("bars", "Bars for each group", counts, str(_bar_count(context)))


def bars_by_group(
    context: Context,
    summary: list[Content],
    ranking: RankedTable,
    title: Callable[[int], str],
    bar: Callable[[Row], bars.Bar],
    measure: str,
) -> Result:
    """A bar chart for each group, paged by group and by rank. `title` takes a group's number."""
    filled = np.flatnonzero(np.diff(ranking.offsets)).tolist()
    scope = f"{measure}_{context.value('grouping.group')}"  # another grouping starts on page one
    per_page = _MAX_UNPAGED if len(filled) <= _MAX_UNPAGED else _FACETS_PER_PAGE
    shown_groups, group_pager = _paged(context, scope, "groups", per_page, len(filled))
    ranks, rank_pager = _paged(context, scope, "ranks", _bar_count(context), ranking.depth)

    def facet(number: int) -> bars.Facet:
        name, rows = title(number), ranking.page(slice(number, number + 1), ranks).records()
        if not any(map(str.isalpha, name)):  # a number or range means little without its column
            name = f"{context.value('grouping.group')} {name}"
        return bars.Facet(name, [bar(each) for each in rows], category_colour(number))

    facets = [facet(number) for number in filled[shown_groups]]
    marks = hatching_note(each for facet in facets for each in facet.bars)
    figure = bars.faceted(facets, measure, context.dark, context.request.width)
    pagers = html.Div([group_pager, rank_pager], className="row aside")
    body = chart("panels", figure, f"Bars of {measure}, a panel for each group")
    return Result([*summary, *marks, pagers], body)


def hatching_note(drawn: Iterable[bars.Bar]) -> list[Content]:
    """A note on what hatching means, if any of the bars has it."""
    return [note(f"Hatched: {ONE_ROW}.")] if any(bar.hatched for bar in drawn) else []


def _bar_count(context: Context) -> int:
    """The user's choice, or else more when the groups fit in one row."""
    return int(context.input("bars", "20" if 0 < len(group_names(context)) <= 3 else "10"))


def _paged(context: Context, scope: str, name: str, size: int, total: int) -> tuple[slice, Content]:
    """The current page of `total` things, and a pager if there are other pages."""
    key = f"{scope}_{name}"
    page = min(context.input(key, 0), max(total - 1, 0) // size)
    steps = pager(page, size, total, lambda number: change({f"input.{key}": number}))
    buttons = row(note(name.capitalize()), steps)
    return slice(page * size, (page + 1) * size), buttons if total > size else None
