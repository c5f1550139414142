"""The counted terms of each document."""

import numpy as np
import pyarrow as pa

from wordbasket.analytics.arrays import Ints, filtered_offsets, offsets_of
from wordbasket.analytics.matrix.counts import Counts, count_matrix, count_rows
from wordbasket.analytics.parallel import in_parallel, shards
from wordbasket.analytics.progress import report
from wordbasket.analytics.settings.words import Words
from wordbasket.analytics.text.coding import Coding, most_documents


def count_terms(coding: Coding, settings: Words) -> Counts:
    tokens, size = coding.tokens, len(coding.names)
    wanted = np.where(coding.stop | coding.dropped, -1, np.arange(size, dtype=np.int32))
    parts = in_parallel(
        "Counting terms",
        lambda rows: count_rows(coding.codes(rows, wanted), tokens.part(rows).offsets),
        shards(tokens.offsets),
    )
    documents = np.zeros(size, np.int64)
    for _, columns, _ in parts:
        report("Counting terms")
        np.add.at(documents, columns, 1)
    most = most_documents(settings, len(tokens))
    chosen = np.flatnonzero((documents >= settings.min_documents) & (documents <= most))
    renumbered = np.full(size, -1, np.int32)
    renumbered[chosen] = np.arange(len(chosen))
    counts = count_matrix(*_stack(parts, renumbered, int(documents[chosen].sum())), len(chosen))
    if not coding.is_text:
        counts.data[:] = 1  # a basket holds an item once, even if two were merged into it
    return Counts(coding.names.take(chosen).cast(pa.string()), counts, documents[chosen])


def _stack(
    parts: list[tuple[Ints, Ints, Ints]], renumbered: Ints, total: int
) -> tuple[Ints, Ints, Ints]:
    """Empties `parts` as it goes, so that the counts are never held twice."""
    all_sizes = []
    all_columns, all_counts = np.empty(total, np.int32), np.empty(total, np.int32)
    start = 0
    while parts:
        report("Counting terms")
        sizes, columns, counts = parts.pop(0)
        columns = renumbered.take(columns)
        if not (kept := columns >= 0).all():
            sizes = np.diff(filtered_offsets(offsets_of(sizes), kept))
            columns, counts = columns[kept], counts[kept]
        end = start + len(columns)
        all_columns[start:end], all_counts[start:end], start = columns, counts, end
        all_sizes.append(sizes)
    return np.concatenate(all_sizes), all_columns, all_counts
