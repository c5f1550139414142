"""Take a chart from its tab without a browser, so that it is the very one that the user sees."""

from collections.abc import Iterator, Sequence
from datetime import UTC, datetime

import plotly.graph_objects as go
from dash import html

from wordbasket.analytics.errors import InputError
from wordbasket.charts import CHARTS
from wordbasket.components.figures.pictures import plotly_figure
from wordbasket.components.figures.theme import escaped
from wordbasket.components.page import Content, Context
from wordbasket.components.pages import groups
from wordbasket.components.pages.navigation import PAGES
from wordbasket.components.protocol import Request
from wordbasket.components.shell.screen import at_tab, for_page
from wordbasket.storage.project import Project
from wordbasket.study import Study

_TABS = [(groups.PAGE, groups.KEY_TERMS), *((page, tab) for page in PAGES for tab in page.tabs)]
_TAB_OF_CHART = {name: (page, tab) for page, tab in _TABS for name in tab.charts}
WIDTH = 760  # pixels, as in a notebook. The labels also fit any wider figure


def plot(study: Study, name: str, what: str | Sequence[str] = "") -> go.Figure:
    """The chart of this name. `what` is the word, theme or passage that some charts are about."""
    (page, tab), box = _TAB_OF_CHART[name], CHARTS[name].input
    if what and not box:
        raise InputError(f'The chart "{name}" is not about one word or text. Leave that out.')
    inputs = {box: what if isinstance(what, str) else " + ".join(what)}
    request = Request("plot", page=page.key, tab=tab.key, inputs=inputs, width=WIDTH)
    project = Project(name=name, file_name=study.source.name, created=datetime.now(UTC))
    screen = at_tab(for_page(Context(request, project, study), page), page, tab)
    rows = screen.rows()
    if tab.table and not len(rows) and screen.context.settings.arrangement.having:
        raise InputError("No row passes the filters, so there is nothing to draw.")
    summary, body = tab.result(screen.context, rows)
    if tab.drawing and body is None:
        return plotly_figure(tab.drawing(screen.context, rows), dark=False)
    parts = list(_components(body))
    if not (figures := [each.figure for each in parts if hasattr(each, "figure")]):
        reasons = (each.children for each in parts if isinstance(each, html.P))
        raise InputError(next(reasons, "There is nothing to draw."))
    figure = figures[tab.charts.index(name)].update_traces(customdata=None)  # a click's actions
    if box or tab.command == "keyness":  # only the line above it says what it is about
        title = next(each.children for each in _components(summary) if isinstance(each, html.H2))
        figure.update_layout(title={"text": escaped(title), "y": 0.97}, margin_t=64)
    return figure


def _components(content: Content) -> Iterator[Content]:
    for each in content if isinstance(content, list) else [content]:
        yield each
        if (children := getattr(each, "children", None)) is not None:
            yield from _components(children)
