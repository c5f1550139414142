"""Millions of documents, and a tenth as many, to rules, phi and tf-idf in a cold process."""

from functools import partial
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from benchmarks import inputs, pipeline, tables
from benchmarks.cases import Cases
from benchmarks.racing import Run, race, timed
from wordbasket.analytics.arrays import Ints, concatenated_ranges, offsets_of
from wordbasket.analytics.mining.support import min_count_for

DOCUMENTS = 4_000_000
_BYTES_EACH = 137
_BATCH = 200_000
_COINED_SHARE = 0.015  # of the words
_ZIPF = 1.08  # with this share, the vocabulary grows about as fast as real English's
_LETTERS = pa.array(list("abcdefghijklmnopqrstuvwxyz"))


def run(cases: Cases, _turns: int, scratch: Path) -> None:
    columns = "Documents", "MB", "tf-idf rows", "Preset", "Time", "Peak MB", "Times the tenth"
    tables.heading(f"Scale, grown from {cases.large.name}", *columns)
    path, tenth = scratch / "grown.csv", dict[str, float]()
    for documents in (DOCUMENTS // 10, DOCUMENTS):
        grow(cases.large, documents, path)
        for preset in ("comments", "literature"):
            (result,) = race({preset: partial(_analyse, path, documents, preset)}, 1).values()
            tables.row(
                f"{documents:,}",
                f"{path.stat().st_size / 1e6:,.0f}",
                f"{result.answer[0]:,.0f}",
                f"`{preset}`",
                tables.duration(result.seconds),
                f"{result.megabytes:,.0f}",
                f"{result.seconds / tenth.setdefault(preset, result.seconds):.1f}",
            )


def grow(source: Path, documents: int, path: Path, bytes_each: int = _BYTES_EACH) -> None:
    """Write random passages of the source, with a few words replaced by ever rarer new ones."""
    rows, random = inputs.texts(source), np.random.default_rng(0)
    lists = pc.utf8_split_whitespace(pa.array(rows["text"].to_numpy(), pa.string()))
    words, groups = lists.flatten(), pa.array(rows["group"].to_numpy(), pa.string())
    group_of = groups.dictionary_encode().take(lists.value_parent_indices())
    mean_length = bytes_each / (pc.mean(pc.binary_length(words)).as_py() + 1)
    schema = pa.schema({"text": pa.string(), "group": pa.string()})
    with pyarrow.csv.CSVWriter(path, schema) as writer:
        for done in range(0, documents, _BATCH):
            size = min(_BATCH, documents - done)
            starts = random.integers(len(words), size=size)
            lengths = np.ceil(random.gamma(2, (mean_length - 2) / 2, size)).astype(int)
            chosen = words.take(concatenated_ranges(starts, lengths) % len(words))
            is_new = random.random(len(chosen)) < _COINED_SHARE
            coined = _coined(random.zipf(_ZIPF, int(is_new.sum())))
            chosen = pc.replace_with_mask(chosen, pa.array(is_new), coined)
            text = pc.binary_join(pa.ListArray.from_arrays(offsets_of(lengths), chosen), " ")
            writer.write(pa.table([text, group_of.take(starts).cast(pa.string())], schema=schema))


def _coined(numbers: Ints) -> pa.Array:
    """A word of seven letters for each number."""
    letters = (_LETTERS.take(numbers // 26**place % 26) for place in range(7))
    return pc.binary_join_element_wise(*letters, "")


def _analyse(path: Path, documents: int, preset: str) -> Run:
    min_count = min_count_for(pipeline.SUPPORT, documents)
    return timed(
        partial(pipeline.analyse, path, min_count, preset=preset),
        lambda columns: (len(columns[2]),),
    )
