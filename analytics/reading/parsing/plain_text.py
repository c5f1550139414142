"""Parse text with no columns: paragraphs, or a row for each file."""

from collections.abc import Iterator

import pyarrow as pa
import pyarrow.compute as pc

from wordbasket.analytics.progress import report
from wordbasket.analytics.reading import limits
from wordbasket.analytics.reading.table import Batch
from wordbasket.analytics.strings import PARAGRAPH_BREAK, is_blank


def parse_passages(
    data: bytes, unit: str, skip_rows: int, start: int = 0, stop: int | None = None
) -> Iterator[Batch]:
    """A row for each paragraph of UTF-8 text from byte `start` on, or one for the whole `file`.

    The last paragraph is the one that reaches `stop`.
    """
    stop = len(data) if stop is None else stop
    for first, end in _blocks(data, start, stop) if unit == "paragraph" else [(start, stop)]:
        texts = _split(pa.array([data[first:end]], pa.string()), unit).flatten()
        texts = pc.utf8_trim_whitespace(texts)
        texts = texts.filter(~is_blank(texts))
        yield Batch(pa.table({"text": texts[skip_rows:]}), end=end)
        skip_rows = max(skip_rows - len(texts), 0)


def parse_text_files(files: pa.Table, unit: str) -> Iterator[Batch]:
    """Given a row for each file with its `text`, a row for each `unit`: file, paragraph or line."""
    for batch in files.to_batches(limits.BATCH_ROWS):
        passages = _split(batch["text"], unit)
        about = batch.drop_columns("text").take(pc.list_parent_indices(passages))
        yield Batch(pa.table(about).append_column("text", passages.flatten()))


def _blocks(data: bytes, start: int, stop: int) -> Iterator[tuple[int, int]]:
    """The start and the end of each block of the text, which is cut at blank lines."""
    if start >= stop:
        yield start, start
    while start < stop:
        report("Reading the file", start / len(data))
        end = data.find(b"\n\n", min(start + limits.BATCH_BYTES, stop - 1)) + 1 or len(data)
        yield start, end
        start = end


def _split(texts: pa.Array, unit: str) -> pa.Array:
    """Each text as a list of its lines or paragraphs, or of itself."""
    texts = pc.utf8_trim_whitespace(texts)
    if unit == "file":
        return pa.ListArray.from_arrays(range(len(texts) + 1), texts)
    return pc.split_pattern_regex(texts, PARAGRAPH_BREAK if unit == "paragraph" else "\n")
