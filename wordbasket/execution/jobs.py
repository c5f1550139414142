"""Work on threads that can be watched, superseded and cancelled."""

import threading
import time
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from typing import Any, Protocol, runtime_checkable

from wordbasket.analytics.progress import CancelledError, watching

_ABANDONED_AFTER = 60.0  # seconds without anybody asking, as when the browser tab was closed
_HANDOVER = 0.2  # seconds for a newer job to join the work that it shares with the older


@runtime_checkable
class _Closable(Protocol):
    def close(self) -> None: ...


@dataclass
class Job:
    serial: int
    results: dict[str, Any] = field(default_factory=dict)  # filled in as the work goes on
    stage: str = "Working"
    share: float | None = None
    stop_at: float = field(default_factory=lambda: time.monotonic() + _ABANDONED_AFTER)
    cancelled: bool = False
    finished: threading.Event = field(default_factory=threading.Event)

    def wait(self, seconds: float) -> bool:
        """Whether the job finished within `seconds`. Asking keeps it from being abandoned."""
        if not self.cancelled:
            self.stop_at = time.monotonic() + _ABANDONED_AFTER
        return self.finished.wait(seconds)

    def cancel(self, after: float = 0) -> None:
        self.cancelled, self.stop_at = True, time.monotonic() + after
        self.close_results()

    def close_results(self) -> None:
        """Drop and close the results that hold something open, such as a temporary file."""
        for name, result in self.results.copy().items():
            if isinstance(result, _Closable) and self.results.pop(name, None) is not None:
                result.close()

    def run(self, work: Callable[[dict[str, Any]], None]) -> None:
        try:
            with watching(self._watch):
                work(self.results)
        except CancelledError:
            self.cancelled = True
        finally:
            if self.cancelled:
                self.close_results()
            self.finished.set()

    def _watch(self, stage: str, share: float | None) -> None:
        self.stage, self.share = stage, share
        if time.monotonic() >= self.stop_at:
            raise CancelledError


class Jobs:
    """At most one live job for each slot, such as the page of one browser tab."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._jobs: dict[Hashable, Job] = {}

    def start(self, slot: Hashable, serial: int, work: Callable[[dict[str, Any]], None]) -> Job:
        """Run `work` on a thread, and cancel the slot's earlier job."""
        job = Job(serial)
        with self._lock:
            if older := self._jobs.get(slot):
                older.cancel(after=_HANDOVER)
            now = time.monotonic()
            for key in [key for key, each in self._jobs.items() if each.stop_at <= now]:
                self._jobs.pop(key).close_results()
            self._jobs[slot] = job
        threading.Thread(target=job.run, args=(work,), daemon=True).start()
        return job

    def find(self, slot: Hashable, serial: int) -> Job | None:
        job = self._jobs.get(slot)
        return job if job and job.serial == serial else None
