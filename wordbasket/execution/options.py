"""The options that say where the work is done. They change no result, and so are no settings."""

from typing import Any, NamedTuple


class ClusterOptions(NamedTuple):
    cluster: Any = None  # "local", a scheduler's address, or a `distributed.Client`
    workers: int | None = None
    worker_mb: int | None = None

    @property
    def is_given(self) -> bool:
        return any(each is not None for each in self)


HELP = {
    "cluster": "Work on Dask: local starts workers on this machine, and an address uses that "
    "scheduler. Input of over 2 GB goes to a local cluster by itself.",
    "workers": "The workers of a local cluster. By default, one for each core.",
    "worker_mb": "The memory of each worker of a local cluster, in MB. By default they share half "
    "of the machine's.",
}
