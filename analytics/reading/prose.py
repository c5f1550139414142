"""Plain text as lines or paragraphs."""

import re
from itertools import pairwise

import pyarrow as pa
import pyarrow.compute as pc

from wordbasket.analytics.progress import report
from wordbasket.analytics.reading.profiles import share
from wordbasket.analytics.reading.records import BLOCK_BYTES
from wordbasket.analytics.reading.table import FileTable, Problem, filled
from wordbasket.analytics.settings.reading import Reading
from wordbasket.analytics.strings import is_blank

PARAGRAPH_BREAK = r"\n\s*\n"

_SAMPLE_BYTES = 8000
_PREAMBLE = re.compile(
    rb"\s*(The )?Project Gutenberg.{0,20000}?\n\*\*\* ?START OF [^*]+\*\*\*\n", re.S
)
_LICENCE = re.compile(rb"\n(\*\*\* ?END OF TH|End of (the )?Project Gutenberg)")


def read_passages(data: bytes, start: int, reading: Reading) -> FileTable:
    chunks = []
    while start < len(data):
        report("Reading the file", start / len(data))
        gap = data.find(b"\n\n", start + BLOCK_BYTES) if reading.unit == "paragraph" else -1
        end = gap + 1 or len(data)
        texts = split_passages(pa.array([data[start:end]], pa.string()), reading.unit).flatten()
        chunks.append(texts.filter(~is_blank(texts)))
        start = end
    skipped = reading.skip_rows or 0
    cells = pa.table({"text": pa.chunked_array(chunks, pa.string())[skipped:]})
    reading = filled(reading, separator="none", quote="none", header=False, skip_rows=skipped)
    return FileTable(cells, "plain text", reading)


def split_passages(texts: pa.Array, unit: str | None) -> pa.Array:
    """Each text as a list of its lines or paragraphs, or of itself."""
    texts = pc.utf8_trim_whitespace(texts)
    if unit == "file":
        return pa.ListArray.from_arrays(range(len(texts) + 1), texts)
    return pc.split_pattern_regex(texts, PARAGRAPH_BREAK if unit == "paragraph" else "\n")


def has_paragraphs(data: bytes) -> bool:
    """Whether blank lines part the text, and its other line breaks fall within sentences.

    The middle is judged, since a book opens with its contents.
    """
    start = max(len(data) - _SAMPLE_BYTES, 0) // 2
    end = data.find(b"\n", start + _SAMPLE_BYTES) + 1 or len(data)
    lines = data[start : end + _SAMPLE_BYTES // 4].decode(errors="ignore").strip().split("\n")
    gaps = sum(bool(line.strip()) and not after.strip() for line, after in pairwise(lines))
    inner = [line.rstrip() for line, after in pairwise(lines) if line.strip() and after.strip()]
    wrapped = share(inner, lambda line: 50 <= len(line) <= 100 and line[-1] not in ".!?")
    is_wrapped = wrapped >= 0.4 and share(inner, lambda line: len(line) > 100) < 0.05
    return gaps > 0 and (gaps >= 4 * len(inner) or (is_wrapped and gaps * 40 >= len(inner)))


def without_licence(data: bytes) -> tuple[bytes, tuple[Problem, ...]]:
    """A book from Project Gutenberg without the notices around it; any other text as it is."""
    preamble = _PREAMBLE.match(data)
    licence = preamble and _LICENCE.search(data, preamble.end() - 1)
    if not preamble or not licence or b"*** START OF" in data[licence.end() :]:
        return data, ()
    reason = "has Project Gutenberg's preamble and licence, which were left out"
    return data[preamble.end() : licence.start()], (Problem(0, reason, ""),)
