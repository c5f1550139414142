"""Read a large Parquet file as shards, each a run of its rows."""

from functools import partial
from typing import Any

import numpy as np
import pyarrow as pa

from wordbasket.analytics.arrays import offsets_of
from wordbasket.analytics.errors import InputError
from wordbasket.analytics.reading.archives import Member
from wordbasket.analytics.reading.parsing.typed import DAMAGED_PARQUET, arrow_table_as_text
from wordbasket.analytics.reading.parsing.worker_tasks import plain_tables
from wordbasket.analytics.reading.streams import opened
from wordbasket.analytics.reading.table import FileTable, with_header
from wordbasket.analytics.settings.reading import Reading
from wordbasket.analytics.sharding.executor import Executor
from wordbasket.analytics.sharding.shards import Shards
from wordbasket.analytics.sharding.table import ShardedTable

_BATCH_ROWS = 4096
_BUFFER_BYTES = 1 << 20


def read_parquet_in_blocks(
    member: Member, reading: Reading, executor: Executor
) -> FileTable | None:
    """The file's table, or None if it has no rows."""
    assert executor.shard_bytes
    with opened(member) as file:
        total = _open(file).metadata.num_rows
    if not total:
        return None
    # A text that is stored once for many rows makes the file's own sizes too small.
    sample = _read_rows(member, (0, min(_BATCH_ROWS, total)))
    step = max(executor.shard_bytes * len(sample) // max(sample.nbytes, 1), 1)
    spans = [(start, min(start + step, total)) for start in range(0, total, step)]
    tables = Shards(executor, spans).map(partial(_read_rows, member)).kept("Reading the file")
    return FileTable(ShardedTable.measured(tables), "Parquet", with_header(reading))


def _open(file: Any) -> Any:
    from pyarrow import parquet

    try:
        return parquet.ParquetFile(file, buffer_size=_BUFFER_BYTES, pre_buffer=False)
    except (pa.ArrowException, OSError):
        raise InputError(DAMAGED_PARQUET) from None


def _read_rows(member: Member, span: tuple[int, int]) -> pa.Table:
    (start, stop), tables = span, []
    with opened(member) as stream:
        file = _open(stream)
        sizes = [file.metadata.row_group(at).num_rows for at in range(file.num_row_groups)]
        offsets = offsets_of(np.array(sizes))
        groups = np.flatnonzero((offsets[1:] > start) & (offsets[:-1] < stop)).tolist()
        row = int(offsets[groups[0]])
        try:
            for table in plain_tables(file, _BATCH_ROWS, groups):
                if row + len(table) > start:
                    tables.append(arrow_table_as_text(table[max(start - row, 0) : stop - row]))
                if (row := row + len(table)) >= stop:
                    break
        except (pa.ArrowException, OSError):
            raise InputError(DAMAGED_PARQUET) from None
    return pa.concat_tables(tables)
