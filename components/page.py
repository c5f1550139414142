"""What a page declares. To add one, write a module in `pages/` and list it in `navigation.py`."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, NamedTuple, Self, TypeAlias, TypeVar

from wordbasket.analytics.documents.columns import ColumnInfo
from wordbasket.analytics.errors import InputError, unknown
from wordbasket.analytics.settings import Settings
from wordbasket.analytics.settings.options import value_at
from wordbasket.analytics.tables.lazy_table import LazyTable
from wordbasket.analytics.wording import Nouns
from wordbasket.commands import COMMANDS
from wordbasket.components.actions import Action
from wordbasket.components.fields import Field
from wordbasket.components.figures.drawing import Drawing
from wordbasket.components.protocol import Request, Slider
from wordbasket.storage.project import Project
from wordbasket.study import Study
from wordbasket.views.data import columns, nouns
from wordbasket.views.effective_settings import effective_value
from wordbasket.views.matrix import counts_themes

T = TypeVar("T")
U = TypeVar("U")
Content: TypeAlias = Any  # a Dash component, a string, None, or a list of them
Row: TypeAlias = dict[str, Any]


@dataclass(frozen=True)
class Context:
    """The argument of every builder of a tab. Pass its `study` to a view."""

    request: Request
    project: Project
    study: Study
    # The user's own values of the settings that this page sets otherwise, by path.
    overruled: Mapping[str, object] = field(default_factory=dict)
    tab: str = ""  # the key of the one that is open

    def overruling(self, changes: Mapping[str, object]) -> Self:
        """With these settings for one page alone."""
        own = {path: value_at(self.settings, path) for path in changes}
        return replace(self, study=self.study.changed(changes), overruled={**own, **self.overruled})

    def as_set(self) -> Self:
        """With the settings as the user left them, for whatever concerns every page."""
        return replace(self, study=self.study.changed(self.overruled), overruled={})

    @property
    def is_split_by_default(self) -> bool:
        """Whether the study has passages, which the user did not ask for."""
        return "rows.split" in self.overruled

    @property
    def settings(self) -> Settings:
        return self.study.settings

    @property
    def dark(self) -> bool:
        return self.request.dark

    @cached_property
    def nouns(self) -> Nouns:
        return nouns(self.study)._replace(counts_themes=counts_themes(self.study))

    @property
    def columns(self) -> tuple[ColumnInfo, ...]:
        """The file's columns, or none if it cannot be read."""
        return attempt(lambda: columns(self.study), ())

    def input(self, name: str, default: T) -> T:
        """An unsaved value, from the control or button whose path is `input.<name>`.

        The browser keeps it through a reload, unless its name starts with `panel_`.
        """
        value = self.request.inputs.get(name)
        return default if value is None else value

    def value(self, path: str) -> Any:
        """A setting as the user gave it, or else as it was guessed."""
        given = value_at(self.settings, path)
        return attempt(lambda: effective_value(self.study, path), given)


def attempt(compute: Callable[[], T], otherwise: U) -> T | U:
    """`compute()`, or `otherwise` if it raises an `InputError`."""
    try:
        return compute()
    except InputError:
        return otherwise


class RowButtons(NamedTuple):
    """A last column of buttons."""

    title: str
    of_row: Callable[[Row], Mapping[str, Action | tuple[Action, ...]]]  # by label
    width: int = 170  # in pixels


class TabTable(NamedTuple):
    """The rows behind a tab. Export writes every column, and the grid shows `fields`.

    Its functions of a row are given the row's values in those fields and in `also`, by name.
    """

    rows: LazyTable  # from a view, or `LazyTable.of({name: array})`
    fields: Sequence[Field] = ()  # each from `fields.field(name)`; none means every column
    opens: Callable[[Row], Action] | None = None  # what a click on a row does
    buttons: RowButtons | None = None
    pinned: int = 0  # how many of the first fields stay in sight when the others scroll
    also: Sequence[str] = ()  # columns that are read but not shown
    expanded: Callable[[LazyTable], LazyTable] = lambda rows: rows  # adds rows in the grid alone
    is_nested: Callable[[Row], bool] = lambda _row: False  # such a row belongs to one above it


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
    title: str  # tabs of a page that share one are shown as one, with a switch between them
    command: str  # the one in `COMMANDS` that reproduces the table, or "" if none does
    result: Draw  # given the table's rows as the user has sorted and filtered them
    table: Callable[[Context], TabTable] | None = None  # what Export writes
    grid: bool = False  # show the table, beside the body if there is one
    sidebar: Callable[[Context], Content] = lambda _context: None  # see `widgets/controls.py`
    toolbar: Callable[[Context], Content] = lambda _context: None  # controls above the result
    sliders: Callable[[Context], dict[str, Slider]] = lambda _context: {}  # for each `threshold`
    drawing: Callable[[Context, LazyTable], Drawing] | None = None  # a graph, as the body
    charts: tuple[str, ...] = ()  # the body's figures, in order. `plot` has those in `CHARTS`
    arguments: Callable[[Context], tuple[str, ...]] = lambda _context: ()  # of the command
    overrides: Callable[[Context], dict[str, object]] = lambda _context: {}  # this tab's settings
    prepare: Callable[[Context], object] | None = None  # runs unseen, once the tab is shown
    text_only: bool = False  # not offered for baskets
    applies: Callable[[Context], bool] = lambda _context: True  # or else it is not offered
    terms_only: bool = False  # even if its page `uses_items`
    own_table: str = ""  # its table's name, if other tabs have its command but not its table
    view: str = "Chart"  # its label in the switch
    is_extra: bool = False  # few jobs need it, so it is listed under More

    def __post_init__(self) -> None:
        if self.command and self.command not in COMMANDS:
            raise unknown("command", self.command, COMMANDS)

    @property
    def table_name(self) -> str:
        """The table's name in exports. Tabs with the same one share their sort and filters."""
        return self.own_table or self.command or self.key


@dataclass(frozen=True)
class Page:
    """An entry in the header. It opens on its first tab, and is hidden unless it `applies`."""

    key: str  # in the address
    title: str
    tabs: tuple[Tab, ...]
    applies: Callable[[Context], bool] = lambda _context: True
    uses_passages: bool = False  # long rows are split, as for its tabs' commands
    uses_items: bool = False  # it counts themes in place of terms, if the user asks

    def offered(self, context: Context) -> list[Tab]:
        """The tabs that suit this corpus, or none if the page does not apply."""
        if not self.applies(context):
            return []
        tabs = (tab for tab in self.tabs if context.nouns.is_text or not tab.text_only)
        return [tab for tab in tabs if tab.applies(context)]
