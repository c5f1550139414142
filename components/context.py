"""What the browser asks for, and what a page is drawn from."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeVar

from msgspec import Struct

from wordbasket.analytics.errors import InputError
from wordbasket.analytics.settings import Settings
from wordbasket.analytics.settings.options import value_at
from wordbasket.analytics.wording import Nouns
from wordbasket.storage.edits import Edit
from wordbasket.storage.projects import Project
from wordbasket.study import Study
from wordbasket.views.effective_settings import effective_value
from wordbasket.views.nouns import nouns

T = TypeVar("T")
U = TypeVar("U")


class GridState(Struct):
    """A table's sort and filter models, as AG Grid writes them."""

    sort: list[dict[str, Any]] = []
    filter: dict[str, Any] = {}


class Request(Struct):
    """The state of one browser tab. `assets/state.js` keeps it and sends it whole."""

    browser_tab: str
    serial: int = 0
    project: str | None = None
    page: str | None = None
    tab: str | None = None
    dark: bool = False
    width: int = 970  # of the result, in pixels
    thresholds: dict[str, float | None] = {}  # the sliders, which run ahead of what is saved
    inputs: dict[str, Any] = {}  # values that are not saved, such as a pasted passage
    grids: dict[str, GridState] = {}
    edits: list[tuple[str, Edit]] = []  # each with its project, which may since have been left
    shown: Settings | None = None  # the settings behind what is on screen
    details: dict[str, Any] = {}  # which panel, export or rows are wanted
    digests: dict[str, str] = {}  # of the regions on screen, so that none is sent twice
    recent: list[str] = []
    cancel: bool = False


@dataclass(frozen=True)
class Context:
    request: Request
    project: Project
    study: Study

    @property
    def settings(self) -> Settings:
        return self.study.settings

    @property
    def dark(self) -> bool:
        return self.request.dark

    @property
    def nouns(self) -> Nouns:
        return nouns(self.study)

    def input(self, name: str, default: T) -> T:
        """An unsaved value, from the control or button whose path is `input.<name>`."""
        value = self.request.inputs.get(name)
        return default if value is None else value

    def value(self, path: str) -> Any:
        """A setting as the user gave it, or else as it was guessed."""
        given = value_at(self.settings, path)
        return attempt(lambda: effective_value(self.study, path), given)


def attempt(compute: Callable[[], T], otherwise: U) -> T | U:
    """For controls, which must stay usable so that the mistake can be mended."""
    try:
        return compute()
    except InputError:
        return otherwise
