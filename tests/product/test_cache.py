import threading
from types import SimpleNamespace

import numpy as np
import pyarrow as pa
import pytest

from wordbasket.analytics.errors import InputError
from wordbasket.analytics.progress import CancelledError, report, watching
from wordbasket.analytics.tables.lazy_table import LazyTable
from wordbasket.execution.cache import Cache

MB = 1 << 20


def megabyte():
    return np.zeros(MB, np.uint8)


def never():
    raise AssertionError("computed again")


def test_the_least_recently_used_result_goes_first():
    cache = Cache(limit=int(2.5 * MB))
    first = cache.get("first", megabyte)
    cache.get("second", megabyte)
    cache.get("first", never)
    cache.get("third", megabyte)
    assert cache.size <= cache.limit
    assert cache.get("first", never) is first
    assert cache.get("second", lambda: "again") == "again"


def test_an_array_that_results_share_is_counted_once():
    cache, shared = Cache(), megabyte()
    cache.get("whole", lambda: shared)
    cache.get("slice", lambda: (shared[:10],))
    assert MB < cache.size < 1.1 * MB
    cache.forget(lambda key: key == "whole")
    assert cache.size > MB
    cache.forget(lambda key: True)
    assert cache.size == 0


def test_the_rows_of_one_array_weigh_as_much_as_the_array():
    cache = Cache()
    cache.get("rows", lambda: dict(enumerate(np.zeros((1000, 1000), np.uint8))))
    assert 1_000_000 < cache.size < 1_100_000


def test_only_the_default_limit_makes_room_for_a_large_corpus(monkeypatch):
    monkeypatch.setattr("psutil.virtual_memory", lambda: SimpleNamespace(total=64 << 30))
    caches = Cache(), Cache(1000)
    for cache in caches:
        cache.make_room()
    assert [cache.limit for cache in caches] == [32 << 30, 1000]


def test_arrays_behind_lazy_columns_and_in_arrow_are_weighed():
    cache, hidden = Cache(), megabyte()
    columns = {"lazy": lambda rows: hidden[rows], "text": pa.array(["x" * MB])}
    cache.get("table", lambda: LazyTable(columns, np.arange(1)))
    assert cache.size > 2 * MB


def test_a_mistake_is_found_once():
    def mistake():
        raise InputError("no such column")

    cache = Cache()
    for compute in (mistake, never):
        with pytest.raises(InputError, match="no such column"):
            cache.get("key", compute)


def test_cancelled_work_is_not_kept():
    def cancel(*_):
        raise CancelledError

    cache = Cache()
    with watching(cancel), pytest.raises(CancelledError):
        cache.get("key", lambda: report("Working"))
    assert cache.get("key", lambda: 7) == 7


def test_equal_requests_share_one_computation_even_when_the_first_cancels():
    cache, calls, results = Cache(), [], []
    started, joined = threading.Event(), threading.Event()

    def compute():
        calls.append(1)
        started.set()
        assert joined.wait(10)
        report("Mining")
        return 42

    def cancel(*_):
        raise CancelledError

    def first():
        with watching(cancel):
            results.append(cache.get("key", compute))

    thread = threading.Thread(target=first)
    thread.start()
    assert started.wait(10)
    with watching(lambda *_: joined.set()):
        results.append(cache.get("key", compute))
    thread.join()
    assert (calls, results) == ([1], [42, 42])
