"""A source with its settings: the one argument of every view."""

import functools
import operator
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Concatenate, ParamSpec, Self, TypeVar

from wordbasket.analytics.reading.table import Source
from wordbasket.analytics.settings import Settings
from wordbasket.analytics.settings.options import changed
from wordbasket.execution.cache import Cache

P = ParamSpec("P")
T = TypeVar("T")

# The settings that each stage of the pipeline depends on.
TABLE = ("reading",)
DOCUMENTS = (*TABLE, "rows")
TERMS = (*DOCUMENTS, "words")


@dataclass(frozen=True, eq=False)
class Study:
    source: Source
    settings: Settings = field(default_factory=Settings)
    cache: Cache = field(default_factory=Cache)
    key: str = ""  # tells sources apart when they share a cache
    mines_ahead: bool = False  # below the support in force, so that a slider needs no mining

    def changed(self, changes: Mapping[str, object]) -> Self:
        return replace(self, settings=changed(self.settings, changes))


def view(
    *depends_on: str,
) -> Callable[[Callable[Concatenate[Study, P], T]], Callable[Concatenate[Study, P], T]]:
    """Cache a function by its arguments and by the named sections or paths of the settings."""
    relevant = operator.attrgetter(*depends_on)

    def decorate(compute: Callable[Concatenate[Study, P], T]) -> Callable[Concatenate[Study, P], T]:
        @functools.wraps(compute)
        def cached(study: Study, /, *args: P.args, **kwargs: P.kwargs) -> T:
            key = (
                study.key,
                study.mines_ahead,
                compute,
                relevant(study.settings),
                args,
                tuple(kwargs.items()),
            )
            return study.cache.get(key, lambda: compute(study, *args, **kwargs))

        return cached

    return decorate
