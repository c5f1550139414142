"""How many documents of each length band hold an item."""

import threading
from dataclasses import dataclass, field
from functools import partial

import numpy as np

from wordbasket.analytics.arrays import Ints
from wordbasket.analytics.matrix.index_lists import IndexLists
from wordbasket.analytics.matrix.shard import MatrixShard
from wordbasket.analytics.sharding.shards import Shards
from wordbasket.analytics.sharding.sums import add_at

_FIRST_ITEMS = 20_000


@dataclass(eq=False)
class BandFrequency:
    """A cache of document frequencies by length band.

    Most items are rare and never asked for. So a pass counts only the items that are missing, and
    with them more of the commonest, which later calls are likely to want.
    """

    shards: Shards[MatrixShard]
    frequency: Ints
    n_bands: int
    _lock: threading.Lock = field(default_factory=threading.Lock)

    def __post_init__(self) -> None:
        self._rows = np.full(len(self.frequency), -1, np.int32)  # each item's row of the table
        self._table = np.empty((0, self.n_bands), np.int32)

    def __call__(self, items: Ints) -> Ints:
        """A row for each item, and a column for each band."""
        if (self._rows.take(items) < 0).any():
            with self._lock:
                self._count(items)
        return self._table.take(self._rows.take(items), axis=0)

    def _count(self, items: Ints) -> None:
        if not len(missing := items[self._rows.take(items) < 0]):
            return
        rarer = max(len(self.frequency) - max(_FIRST_ITEMS, 4 * len(self._table)), 0)
        new = np.union1d(missing, np.argpartition(self.frequency, rarer)[rarer:])
        new = new[self._rows[new] < 0]
        parts = self.shards.results("Counting documents", partial(_by_band, new, self.n_bands))
        table = np.concatenate([self._table, add_at(len(new), parts).T], dtype=np.int32)
        self._table, first = table, len(self._table)
        self._rows[new] = first + np.arange(len(new))


def _by_band(items: Ints, n_bands: int, shard: MatrixShard) -> tuple[Ints, Ints]:
    """The indices of those `items` that the shard has, and their counts: bands by items."""
    places = np.flatnonzero(shard.columns(items) < len(shard.items))
    starts, documents = IndexLists.of(shard.rows(items[places]))
    in_bands = IndexLists(starts, shard.bands.take(documents)).matrix(n_bands)
    return places, in_bands.toarray().T  # repeated entries add up
