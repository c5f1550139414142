"""What Dask's workers run. The scheduler imports this module too, and so it loads little."""

import pickle
import time
from typing import Any

_LONG_SECONDS = 0.25  # a task that takes this long has used much memory


def run_call(call: bytes, keep: bool, keys: list[str], *values: Any) -> Any:
    """Run a pickled call, given the values of its tasks."""
    from distributed import get_worker

    from wordbasket.execution.calls import release_memory, run

    by_key = dict(zip(keys, values, strict=True))
    folder = get_worker().local_directory
    started = time.monotonic()
    value = run(pickle.loads(call), lambda task: by_key[task.name], folder, keep)
    if time.monotonic() - started > _LONG_SECONDS:
        release_memory()
    return value
