"""What the pages that compare groups share: the choice of groups, and a panel of bars for each."""

from collections.abc import Callable

from dash import html

from wordbasket.analytics.tables.ranked_table import RankedTable
from wordbasket.components.actions import change
from wordbasket.components.context import Context, attempt
from wordbasket.components.figures import bars
from wordbasket.components.page import Content, Row
from wordbasket.components.widgets.basic import chart, note, pager, row
from wordbasket.components.widgets.controls import control, select
from wordbasket.views.data import columns, groups

CUT_HINT = "3 makes under 3, and 3 or more"

_PANELS = 6


def grouping(context: Context) -> list[Content]:
    kinds = {each.name: each.kind for each in attempt(lambda: columns(context.study), ())}
    names = {name: name for name, kind in kinds.items() if kind != "empty"}
    for name in context.value("reading.text"):
        names.pop(name, None)
    can_cut = kinds.get(context.value("grouping.group")) in ("number", "date")
    return [
        control(context, "grouping.group", {**names, "none": "(no groups)"}),
        control(context, "grouping.group_cuts", placeholder=CUT_HINT) if can_cut else None,
    ]


def group_names(context: Context) -> tuple[str, ...]:
    found = attempt(lambda: groups(context.study), None)
    return found.names if found else ()


def depth(context: Context) -> int:
    """Panels that fit in one row have room for more bars."""
    return int(context.input("bars", "20" if 0 < len(group_names(context)) <= 3 else "10"))


def depth_control(context: Context) -> Content:
    return select("bars", "Bars for each group", ("5", "10", "15", "20", "30"), str(depth(context)))


def panels(
    context: Context,
    ranking: RankedTable,
    title: Callable[[int], str],
    bar: Callable[[Row], bars.Bar],
    measure: str,
) -> tuple[Content, Content]:
    """Pagers through the groups and down the ranks, and the chart of the page they are at."""
    size = depth(context)
    across, turn_across = _paging(context, measure, "groups", _PANELS, len(ranking))
    down, turn_down = _paging(context, measure, "ranks", size, ranking.depth)
    ranks = slice(down * size, (down + 1) * size)
    shown = [
        bars.Panel(
            _titled(context, title(number)),
            [bar(each) for each in ranking.page(slice(number, number + 1), ranks).records()],
            number,
        )
        for number in range(len(ranking))[across * _PANELS : (across + 1) * _PANELS]
    ]
    figure = bars.panels(shown, measure, context.dark, context.request.width)
    pagers = html.Div([turn_across, turn_down], className="row aside")
    return pagers, chart("panels", figure, f"Bars of {measure}, a panel for each group")


def _titled(context: Context, name: str) -> str:
    """A bare number or range means little without its column."""
    is_bare = not any(map(str.isalpha, name))
    return f"{context.value('grouping.group')} {name}" if is_bare else name


def _paging(
    context: Context, measure: str, name: str, size: int, total: int
) -> tuple[int, Content]:
    key = f"{measure}_{name}"
    number = min(context.input(key, 0), max(total - 1, 0) // size)
    if total <= size:
        return 0, None
    steps = {step: change({f"input.{key}": number + step}) for step in (-1, 1)}
    return number, row(note(name.capitalize()), pager(number, size, total, steps))
