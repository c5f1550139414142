"""Parse text with no columns: paragraphs, a row for each file, or a WhatsApp chat."""

import re
from collections.abc import Iterator

import pyarrow as pa
import pyarrow.compute as pc

from wordbasket.analytics.progress import report
from wordbasket.analytics.reading import limits
from wordbasket.analytics.reading.table import Batch
from wordbasket.analytics.strings import PARAGRAPH_BREAK, is_blank

_LTR = "\u200e"  # the left-to-right mark, which an iPhone puts before whatever nobody typed
_TIME = r"\d{1,4}[-/.]\d{1,2}[-/.]\d{1,4},? \d{1,2}[:.]\d\d[^\]\n-]{0,12}"
MESSAGE_START = rf"(?:{_LTR})?\[?(?P<date>{_TIME})(?:\]| -) "
_MESSAGE = rf"(?s)^{MESSAGE_START}(?:(?P<author>[^:\n]{{1,60}}): (?P<text>.*))?"
_NOT_TYPED = rf"(?s)^{_LTR}.*|\s*{_LTR}?<[^<>\n]+>$|^(This message was|You) deleted( this \w+)?$"
_CUT = "\x1e"


def parse_passages(data: bytes, unit: str, skip_rows: int, start: int = 0) -> Iterator[Batch]:
    """A row for each paragraph of UTF-8 text from byte `start` on, or one for the whole `file`."""
    blocks = _blocks(data, start, rb"\n\n") if unit == "paragraph" else [data[start:]]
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


def parse_chat(data: bytes) -> Iterator[Batch]:
    """A row for each message. The app's own notices and attachments have no text."""
    for block in _blocks(data, 0, rf"\n{MESSAGE_START}".encode()):
        lines = pa.array([block.replace(_CUT.encode(), b" ")], pa.string())
        marked = pc.replace_substring_regex(lines, rf"\n({MESSAGE_START})", rf"{_CUT}\1")
        messages = pc.extract_regex(pc.split_pattern(marked, _CUT).flatten(), _MESSAGE)
        date, author, text = messages.flatten()
        text = pc.replace_substring_regex(pc.utf8_trim_whitespace(text), _NOT_TYPED, "")
        yield Batch(pa.table({"date": date, "author": author, "text": text}))


def _blocks(data: bytes, start: int, boundary: bytes) -> Iterator[bytes]:
    """The text in blocks, cut at line breaks where the pattern `boundary` matches."""
    while start < len(data):
        report("Reading the file", start / len(data))
        match = re.compile(boundary).search(data, start + limits.BATCH_BYTES)
        end = match.start() if match else len(data)
        yield data[start:end]
        start = end + 1


def _split(texts: pa.Array, unit: str) -> pa.Array:
    """Each text as a list of its lines or paragraphs, or of itself."""
    texts = pc.utf8_trim_whitespace(texts)
    if unit == "file":
        return pa.ListArray.from_arrays(range(len(texts) + 1), texts)
    return pc.split_pattern_regex(texts, PARAGRAPH_BREAK if unit == "paragraph" else "\n")
