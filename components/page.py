"""What a page declares. To add one, write a module in `pages/` and list it in `navigation.py`."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeAlias

from wordbasket.analytics.errors import unknown
from wordbasket.analytics.tables.lazy_table import LazyTable
from wordbasket.commands import COMMANDS
from wordbasket.components.actions import Action
from wordbasket.components.context import Context
from wordbasket.components.fields import Field
from wordbasket.components.figures.drawing import Drawing
from wordbasket.components.protocol import Slider as Slider

Content: TypeAlias = Any  # a Dash component, a string, None, or a list of them
Row: TypeAlias = dict[str, Any]


class TabTable(NamedTuple):
    """The rows behind a tab. Export writes every column, and the grid shows `fields`.

    `opens` and `buttons` are given one row's values in those fields, by name.
    """

    listing: LazyTable  # from a view, or `LazyTable.of({name: array})`
    fields: Sequence[Field] = ()  # each from `fields.field(name)`; none means every column
    opens: Callable[[Row], Action] | None = None  # what a click on a row does
    buttons: Callable[[Row], dict[str, Action]] | None = None  # by label, at the end of a row
    naming: int = 0  # how many of the first fields stay in sight when the others scroll


class Result(NamedTuple):
    """What a tab shows: a line above, usually a `headline`, and a body such as a `chart`."""

    summary: Content
    body: Content = None


Draw: TypeAlias = Callable[[Context, LazyTable], Result]


@dataclass(frozen=True)
class Tab:
    """One view of a page, as functions of the `Context` that are called again on every change.

    They keep no state and leave long work to cached views. An `InputError` from `table` or
    `result` is shown in place of the result, with its fixes as buttons.
    """

    key: str  # in the address
    title: str
    command: str  # the one in `COMMANDS` that reproduces the table, or "" if none does
    result: Draw  # given the table's rows as the user has sorted and filtered them
    table: Callable[[Context], TabTable] | None = None  # what Export writes
    grid: bool = False  # show the table, beside the body if there is one
    sidebar: Callable[[Context], Content] = lambda _context: None  # see `widgets/controls.py`
    toolbar: Callable[[Context], Content] = lambda _context: None  # controls above the result
    sliders: Callable[[Context], dict[str, Slider]] = lambda _context: {}  # for each `threshold`
    drawing: Callable[[Context, LazyTable], Drawing] | None = None  # a graph, as the body
    charts: bool = False  # offer the body's charts as pictures
    arguments: Callable[[Context], tuple[str, ...]] = lambda _context: ()  # of the command
    assuming: Callable[[Context], dict[str, object]] = lambda _context: {}  # this tab's settings
    text_only: bool = False  # not offered for baskets

    def __post_init__(self) -> None:
        if self.command and self.command not in COMMANDS:
            raise unknown("command", self.command, COMMANDS)

    @property
    def table_name(self) -> str:
        """Tabs with the same one share their sort and filters."""
        return self.command or self.key


@dataclass(frozen=True)
class Page:
    """An entry in the header. It opens on its first tab, and is hidden unless it `applies`."""

    key: str  # in the address
    title: str
    tabs: tuple[Tab, ...]
    applies: Callable[[Context], bool] = lambda _context: True

    def offered(self, context: Context) -> list[Tab]:
        if not self.applies(context):
            return []
        return [tab for tab in self.tabs if context.nouns.is_text or not tab.text_only]
