import time
from threading import Event

import pytest

from wordbasket.analytics.parallel import cancellable, in_parallel
from wordbasket.analytics.progress import CancelledError, report, watching


def test_results_keep_the_order_of_the_parts():
    assert in_parallel("Squaring", lambda n: n * n, range(50)) == [n * n for n in range(50)]


def test_a_cancel_reaches_work_that_is_under_way():
    started, stopped = Event(), Event()

    def work():
        started.set()
        try:
            for _ in range(1000):
                report("Working")
                time.sleep(0.01)
        except CancelledError:
            stopped.set()

    def watcher(_stage, _share):
        if started.is_set():
            raise CancelledError

    with watching(watcher), pytest.raises(CancelledError):
        cancellable("Working", work, 10**9)
    assert stopped.wait(5)
