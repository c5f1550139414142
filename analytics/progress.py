"""Progress reports, which are also the points where long work can be cancelled."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

Watcher = Callable[[str, float | None], None]

_watcher: ContextVar[Watcher | None] = ContextVar("watcher", default=None)


class CancelledError(Exception):
    """Raised by a watcher to stop the work that it watches."""


def current_watcher() -> Watcher:
    return _watcher.get() or (lambda _stage, _share: None)


def report(stage: str, share: float | None = None) -> None:
    """Tell this thread's watcher the stage and the share done. Call it twice a second or more."""
    current_watcher()(stage, share)


@contextmanager
def watching(watcher: Watcher) -> Iterator[None]:
    """Send this thread's reports to `watcher`. One with no share repeats its stage's last share."""
    latest: tuple[str, float | None] = "", None

    def watch(stage: str, share: float | None) -> None:
        nonlocal latest
        if share is not None or stage != latest[0]:
            latest = stage, share
        watcher(*latest)

    token = _watcher.set(watch)
    try:
        yield
    finally:
        _watcher.reset(token)
