"""Choose where a corpus is worked on: in memory, on threads with a disk behind them, or on Dask."""

from importlib.util import find_spec

import pandas as pd

from wordbasket.analytics.errors import InputError
from wordbasket.analytics.reading.limits import MAX_FILE_BYTES
from wordbasket.analytics.reading.locations import list_files
from wordbasket.analytics.reading.table import Source
from wordbasket.analytics.sharding.executor import IN_MEMORY, Executor
from wordbasket.execution.options import ClusterOptions

_IN_MEMORY_BYTES = 256_000_000  # of text, which then takes about eight times as much memory
_SMALLEST_WORKER_MB = 500
_USUAL_WORKER_MB = 1500
_INSTALL = (
    'In a clone of Wordbasket, install it with: pip install ".[cluster]" '
    "(or with uv: uv sync --extra cluster)"
)


def with_executor(source: Source, options: ClusterOptions) -> Source:
    """The source, with the executor that suits its size. Dask is imported only if it is used."""
    _check(options)
    if isinstance(source.content, pd.DataFrame):  # which is in memory already
        sizes = 0, int(source.content.memory_usage(deep=True).sum()) if options.is_given else 0
    else:
        files = list_files(source.content, source.name)
        sizes = files.size, files.text_size
    return source._replace(executor=_executor(options, *sizes))


def _executor(options: ClusterOptions, file_bytes: int, text_bytes: int) -> Executor:
    has_dask = all(map(find_spec, ("distributed", "cryptography")))
    if (
        options.is_given
        or file_bytes > MAX_FILE_BYTES
        or (text_bytes > MAX_FILE_BYTES and has_dask)
    ):
        if not has_dask:
            cause = "A cluster" if options.is_given else f"Input of {file_bytes / 1e9:.1f} GB"
            raise InputError(f"{cause} needs Dask, which is not installed. {_INSTALL}")
        return _on_dask(options, text_bytes)
    if text_bytes <= _IN_MEMORY_BYTES:
        return IN_MEMORY
    from wordbasket.execution.threads import ThreadExecutor

    return ThreadExecutor()


def _check(options: ClusterOptions) -> None:
    cluster, workers, worker_mb = options
    if not (
        cluster is None or hasattr(cluster, "submit") or (isinstance(cluster, str) and cluster)
    ):
        raise InputError('cluster must be "local", the address of a scheduler, or a Dask Client.')
    if cluster not in (None, "local") and (workers, worker_mb) != (None, None):
        raise InputError("workers and worker_mb are for a local cluster. Another has its own.")
    for name, value, least in (
        ("workers", workers, 1),
        ("worker_mb", worker_mb, _SMALLEST_WORKER_MB),
    ):
        if value is not None and not (isinstance(value, int) and value >= least):
            raise InputError(f"{name} must be a whole number, {least} or more.")


def _on_dask(options: ClusterOptions, text_bytes: int) -> Executor:
    from dask.system import CPU_COUNT
    from distributed.system import MEMORY_LIMIT

    from wordbasket.execution.cluster import DaskExecutor, connect
    from wordbasket.execution.local_cluster import start_local_cluster
    from wordbasket.execution.spill import default_spill_folder

    if options.cluster in (None, "local"):
        spare_mb = MEMORY_LIMIT // 2_000_000  # the other half is for this process and the system
        affordable = spare_mb // (options.worker_mb or _USUAL_WORKER_MB)
        workers = options.workers or max(min(CPU_COUNT, affordable), 1)
        worker_mb = options.worker_mb or max(spare_mb // workers, _SMALLEST_WORKER_MB)
        client, stop = start_local_cluster(workers, worker_mb, default_spill_folder())
    elif isinstance(options.cluster, str):
        client = connect(options.cluster)
        stop = client.close
    else:
        client, stop = options.cluster, lambda: None  # it is the caller's to close
    return DaskExecutor(client, text_bytes, stop)
