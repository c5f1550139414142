"""What a page declares. `rendering.py` turns it into the regions of the screen."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeAlias

from wordbasket.analytics.tables.lazy_table import LazyTable
from wordbasket.components.actions import Action
from wordbasket.components.context import Context
from wordbasket.components.fields import Field
from wordbasket.components.figures.drawing import Drawing

Content: TypeAlias = Any  # a Dash component, a string, None, or a list of them
Row: TypeAlias = dict[str, Any]


class TabTable(NamedTuple):
    """The rows behind a tab. Export writes all of their columns, and the grid shows `fields`."""

    listing: LazyTable
    fields: Sequence[Field] = ()
    opens: Callable[[Row], Action] | None = None  # what a click on a row does
    buttons: Callable[[Row], dict[str, Action]] | None = None  # by label, at the end of a row
    naming: int = 0  # the first fields, which stay in sight when the others scroll


class Result(NamedTuple):
    summary: Content
    body: Content = None


class Slider(NamedTuple):
    """Where a threshold's slider stands, and how many results lie along it."""

    value: float
    low: float
    high: float
    note: str = ""
    curve: Sequence[float | None] = ()  # at even steps from low to high; None where unknown
    logarithmic: bool = False


Draw: TypeAlias = Callable[[Context, LazyTable], Result]


def _nothing(_context: Context) -> Content:
    return None


@dataclass(frozen=True)
class Tab:
    key: str
    title: str
    command: str  # the one that gives this tab's table; tabs that share it share sort and filters
    result: Draw  # given the table's rows, sorted and filtered
    table: Callable[[Context], TabTable] | None = None
    grid: bool = False  # show the table, beside the body if there is one
    sidebar: Callable[[Context], Content] = _nothing
    toolbar: Callable[[Context], Content] = _nothing  # controls above the result
    sliders: Callable[[Context], dict[str, Slider]] | None = None  # by the setting's name
    drawing: Callable[[Context, LazyTable], Drawing] | None = None  # a graph, as the body
    charts: bool = False  # the body has a chart that can be saved as a picture
    arguments: Callable[[Context], tuple[str, ...]] = lambda _context: ()  # for the command
    assuming: Callable[[Context], dict[str, object]] = lambda _context: {}  # unsaved settings
    text_only: bool = False


@dataclass(frozen=True)
class Page:
    key: str
    title: str
    tabs: tuple[Tab, ...]
    applies: Callable[[Context], bool] = lambda _context: True

    def offered(self, context: Context) -> list[Tab]:
        if not self.applies(context):
            return []
        return [tab for tab in self.tabs if context.nouns.is_text or not tab.text_only]
