"""The text of each row: its text columns, repaired, without what nobody wrote as content."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import partial
from operator import attrgetter
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from wordbasket.analytics.arrays import Ints, Mask, take_sorted_rows
from wordbasket.analytics.documents.boilerplate import (
    Boilerplate,
    find_boilerplate,
    remove_boilerplate,
)
from wordbasket.analytics.documents.non_answers import is_non_answer, non_answer_key
from wordbasket.analytics.reading.repair import repair
from wordbasket.analytics.reading.table import FileTable
from wordbasket.analytics.settings.reading import Rows
from wordbasket.analytics.settings.words import PresetName
from wordbasket.analytics.sharding.column import ShardedColumn
from wordbasket.analytics.sharding.shards import concatenated
from wordbasket.analytics.strings import is_blank

_STAGE = "Making the documents"


class RowTexts(NamedTuple):
    """The texts of the rows that are kept, and what was left out of any row."""

    texts: ShardedColumn
    is_empty: Mask
    is_kept: Mask
    non_answer_rows: Ints
    non_answers: dict[str, int]  # the number of cells with each, the commonest first
    boilerplate: dict[str, Ints]  # the rows that lost each kind


class _Omissions(NamedTuple):
    is_empty: Mask
    is_kept: Mask
    non_answer_rows: Ints
    non_answers: Counter[str]  # by spelling
    boilerplate: dict[str, Ints]


class _Shard(NamedTuple):
    texts: pa.ChunkedArray
    omissions: _Omissions


def row_texts(table: FileTable, rows: Rows, preset: PresetName, passing: Mask) -> RowTexts:
    """The texts of the `passing` rows that are not blank. Several text columns become paragraphs.

    Only the `comments` preset leaves anything out. `plain` mends only the encoding.
    """
    cleans = preset == "comments" and not rows.keep_boilerplate
    kinds = {
        name: find_boilerplate(table.cells[name]) if cleans else [] for name in table.reading.text
    }
    cells = table.cells.shards
    shards = cells.map(partial(_shard_texts, kinds, rows, preset), cells.cut(passing)).kept(_STAGE)
    parts = list(shards.results(_STAGE, attrgetter("omissions")))
    texts = shards.map(attrgetter("texts")).with_sizes(int(each.is_kept.sum()) for each in parts)
    return RowTexts(
        ShardedColumn(texts),
        concatenated([each.is_empty for each in parts]),
        concatenated([each.is_kept for each in parts]),
        cells.renumbered(each.non_answer_rows for each in parts),
        _by_commonest_spelling(sum((each.non_answers for each in parts), Counter())),
        {
            name: cells.renumbered(each.boilerplate[name] for each in parts)
            for name in parts[0].boilerplate
        },
    )


def _shard_texts(
    kinds: Mapping[str, Sequence[Boilerplate]],
    rows: Rows,
    preset: PresetName,
    table: pa.Table,
    passing: Mask,
) -> _Shard:
    mend = partial(repair, encoding_only=preset == "plain")
    columns = []
    has_non_answer = np.zeros(len(table), bool)
    spellings: Counter[str] = Counter()
    boilerplate: dict[str, Ints] = {}
    for name, own_kinds in kinds.items():
        cells = pa.chunked_array(map(mend, table[name].chunks), table[name].type)
        cells, removed = remove_boilerplate(cells, own_kinds)
        for kind, numbers in removed:
            boilerplate[kind] = np.union1d(boilerplate.get(kind, numbers), numbers)
        if preset == "comments" and not rows.keep_non_answers:
            mask = is_non_answer(cells, rows.non_answers, rows.real_answers)
            if mask.any():
                spellings.update(map(str.strip, cells.filter(mask).to_pylist()))
                cells = pc.if_else(mask, "", cells)
                has_non_answer |= mask
        columns.append(cells)
    texts = columns[0]
    if len(columns) > 1:
        texts = pc.utf8_trim_whitespace(pc.binary_join_element_wise(*columns, "\n\n"))
    is_empty = is_blank(texts)
    is_kept = passing & (~is_empty | rows.keep_blank)
    omissions = _Omissions(
        is_empty, is_kept, np.flatnonzero(has_non_answer), spellings, boilerplate
    )
    return _Shard(take_sorted_rows(texts, np.flatnonzero(is_kept)), omissions)


def _by_commonest_spelling(spellings: Counter[str]) -> dict[str, int]:
    """Each non-answer's count, under its commonest spelling. Ties go by the alphabet."""
    names: dict[str, str] = {}
    totals: Counter[str] = Counter()
    for spelling, count in sorted(spellings.items(), key=lambda each: (-each[1], each[0])):
        totals[names.setdefault(non_answer_key(spelling), spelling)] += count
    return dict(totals.most_common())
