"""A study is a source with its settings, and a view is a cached function of a study."""

import functools
import operator
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Concatenate, Generic, NamedTuple, ParamSpec, Self, TypeVar

from wordbasket.analytics.reading.table import Source
from wordbasket.analytics.settings import Settings
from wordbasket.analytics.settings.options import changed, options, value_at
from wordbasket.analytics.sharding.executor import IN_MEMORY
from wordbasket.execution.cache import Cache

P = ParamSpec("P")
T = TypeVar("T")


class When(NamedTuple):
    """Sections that a view depends on only while one setting is not at its default."""

    path: str
    sections: tuple[str, ...]

    def holds(self, settings: Settings) -> bool:
        return bool(value_at(settings, self.path) != options(Settings)[self.path].default)


# The settings that each stage of the pipeline depends on.
TABLE = ("reading",)
DOCUMENTS = (*TABLE, "rows", "words.preset", When("rows.in_theme", ("words", "themes")))
TERMS = (*DOCUMENTS, "words")


@dataclass(frozen=True, eq=False)
class Study:
    source: Source
    settings: Settings = field(default_factory=Settings)
    cache: Cache = field(default_factory=Cache)
    key: str = ""  # tells sources apart when they share a cache
    mines_ahead: bool = False  # below the support in force, so that a slider needs no mining

    def __post_init__(self) -> None:
        if self.source.executor is not IN_MEMORY:
            self.cache.make_room()

    def changed(self, changes: Mapping[str, object]) -> Self:
        return replace(self, settings=changed(self.settings, changes))


class View(Generic[P, T]):
    def __init__(
        self, compute: Callable[Concatenate[Study, P], T], depends_on: tuple[str | When, ...]
    ):
        functools.update_wrapper(self, compute)
        self.compute, self.depends_on = compute, depends_on
        self._always = [each for each in depends_on if isinstance(each, str)]
        self._sometimes = [each for each in depends_on if isinstance(each, When)]

    def paths(self, settings: Settings) -> list[str]:
        """The sections and paths that the result depends on, under these settings."""
        more = (path for each in self._sometimes if each.holds(settings) for path in each.sections)
        return [*self._always, *more]

    def __call__(self, study: Study, /, *args: P.args, **kwargs: P.kwargs) -> T:
        settings = operator.attrgetter(*self.paths(study.settings))(study.settings)
        key = study.key, study.mines_ahead, self, settings, args, tuple(kwargs.items())
        return study.cache.get(key, lambda: self.compute(study, *args, **kwargs))


def view(*depends_on: str | When) -> Callable[[Callable[Concatenate[Study, P], T]], View[P, T]]:
    """Cache a function by its arguments and by the named sections or paths of the settings."""
    return lambda compute: View(compute, depends_on)
