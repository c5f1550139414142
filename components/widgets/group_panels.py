"""What the pages that compare groups share: the choice of groups, and a panel of bars for each."""

from collections.abc import Callable, Iterable

import numpy as np
from dash import html

from wordbasket.analytics.tables.ranked_table import RankedTable
from wordbasket.components.actions import change
from wordbasket.components.figures import bars
from wordbasket.components.figures.theme import category_colour
from wordbasket.components.page import Content, Context, Result, Row, attempt
from wordbasket.components.protocol import digest
from wordbasket.components.sentences import group_title
from wordbasket.components.widgets.basic import chart, note, pager, row
from wordbasket.components.widgets.controls import control, single_choice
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
    return single_choice(context, "figure.bars", counts, str(_bar_count(context)))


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
    per_page = _MAX_UNPAGED if len(filled) <= _MAX_UNPAGED else _FACETS_PER_PAGE
    shown_groups, group_pager = _paged(context, "group", per_page, len(filled))
    ranks, rank_pager = _paged(context, "rank", _bar_count(context), ranking.depth)

    def facet(number: int) -> bars.Facet:
        name, rows = title(number), ranking.page(slice(number, number + 1), ranks).records()
        name = group_title(context.value("grouping.group"), name)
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
    return context.settings.figure.bars or (20 if 0 < len(group_names(context)) <= 3 else 10)


def pages_on_screen(context: Context) -> dict[str, int]:
    """The settings that draw the panels that the user has paged to."""
    return {f"figure.{name}_page": _page(context, name)[1] + 1 for name in ("group", "rank")}


def _page(context: Context, name: str) -> tuple[str, int]:
    """The name of the input that holds a page's number, and that number, from 0.

    Each chart has its own, and another grouping starts on the first page.
    """
    key = f"{name}_page_{digest([context.tab, context.settings.grouping])}"
    return key, context.input(key, getattr(context.settings.figure, f"{name}_page") - 1)


def _paged(context: Context, name: str, size: int, total: int) -> tuple[slice, Content]:
    """The current page of `total` things, and a pager if there are other pages."""
    key, page = _page(context, name)
    page = min(page, max(total - 1, 0) // size)
    steps = pager(page, size, total, lambda number: change({f"input.{key}": number}))
    buttons = row(note(f"{name.capitalize()}s"), steps)
    return slice(page * size, (page + 1) * size), buttons if total > size else None
