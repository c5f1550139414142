"""What a page is drawn from."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeVar

from wordbasket.analytics.errors import InputError
from wordbasket.analytics.settings import Settings
from wordbasket.analytics.settings.options import value_at
from wordbasket.analytics.wording import Nouns
from wordbasket.components.protocol import GridState as GridState
from wordbasket.components.protocol import Request as Request
from wordbasket.storage.projects import Project
from wordbasket.study import Study
from wordbasket.views.effective_settings import effective_value
from wordbasket.views.nouns import nouns

T = TypeVar("T")
U = TypeVar("U")


@dataclass(frozen=True)
class Context:
    """The argument of every builder of a tab. Pass its `study` to a view."""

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
    """`compute()`, or `otherwise` if a user's mistake stops it. It keeps controls usable."""
    try:
        return compute()
    except InputError:
        return otherwise
