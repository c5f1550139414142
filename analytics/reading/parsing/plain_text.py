"""Parse text with no columns: paragraphs, or a row for each file."""

from collections.abc import Iterator

import pyarrow as pa
import pyarrow.compute as pc

from wordbasket.analytics.progress import report
from wordbasket.analytics.reading import limits
from wordbasket.analytics.reading.table import Batch
from wordbasket.analytics.strings import PARAGRAPH_BREAK, is_blank


def parse_passages(data: bytes, unit: str, skip_rows: int, start: int = 0) -> Iterator[Batch]:
    """A row for each paragraph of UTF-8 text from byte `start` on, or one for the whole `file`."""
    blocks = _blocks(data, start) if unit == "paragraph" else [data[start:]]
    for block in blocks:
        texts = pc.utf8_trim_whitespace(_split(pa.array([block], pa.string()), unit).flatten())
        texts = texts.filter(~is_blank(texts))
        yield Batch(pa.table({"text": texts[skip_rows:]}))
        skip_rows = max(skip_rows - len(texts), 0)


def parse_text_files(files: pa.Table, unit: str) -> Iterator[Batch]:
    """Given a row for each file with its `text`, a row for each `unit`: file, paragraph or line."""
    for batch in files.to_batches(limits.BATCH_ROWS):
        passages = _split(batch["text"], unit)
        about = batch.drop_columns("text").take(pc.list_parent_indices(passages))
        yield Batch(pa.table(about).append_column("text", passages.flatten()))


def _blocks(data: bytes, start: int) -> Iterator[bytes]:
    """The text in blocks, cut at blank lines."""
    while start < len(data):
        report("Reading the file", start / len(data))
        end = data.find(b"\n\n", start + limits.BATCH_BYTES)
        end = len(data) if end < 0 else end
        yield data[start:end]
        start = end + 1


def _split(texts: pa.Array, unit: str) -> pa.Array:
    """Each text as a list of its lines or paragraphs, or of itself."""
    texts = pc.utf8_trim_whitespace(texts)
    if unit == "file":
        return pa.ListArray.from_arrays(range(len(texts) + 1), texts)
    return pc.split_pattern_regex(texts, PARAGRAPH_BREAK if unit == "paragraph" else "\n")
