"""Share out many small files among the shards."""

from collections.abc import Iterator, Sequence

from wordbasket.analytics.progress import report
from wordbasket.analytics.reading.archives import Member
from wordbasket.analytics.reading.locations import text_size
from wordbasket.analytics.reading.streams import opened
from wordbasket.analytics.sharding.executor import IN_MEMORY, Executor
from wordbasket.analytics.sharding.shards import Shards

_FILE_BYTES = 4096  # the cost of opening a file, as bytes of text


class FileBatch:
    """Files that one task reads in turn."""

    def __init__(self, members: Sequence[Member], *, is_remote: bool) -> None:
        self.members, self._is_remote = members, is_remote

    def __iter__(self) -> Iterator[Member]:
        for index, member in enumerate(self.members):
            report("Reading the files", index / len(self.members))
            if self._is_remote:  # a file that a worker cannot see must not pass for a damaged one
                with opened(member):
                    pass
            yield member


def file_batches(members: Sequence[Member], executor: Executor) -> Shards[FileBatch]:
    """The files in order, a shard's worth at a time. Those of a zip stay in this process."""
    if executor.shard_bytes is None or not all(member.open for member in members):
        return Shards(IN_MEMORY, [FileBatch(members, is_remote=False)], [len(members)])
    runs, room = list[list[Member]](), 0
    for member in members:
        size = text_size(member) + _FILE_BYTES
        if size > room:
            runs.append([])
            room = executor.shard_bytes
        runs[-1].append(member)
        room -= size
    batches = [FileBatch(run, is_remote=True) for run in runs]
    return Shards(executor, batches, list(map(len, runs)))
