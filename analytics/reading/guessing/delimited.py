"""Guess whether a text file is a table, ragged baskets, or plain lines or paragraphs."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import partial
from itertools import pairwise, zip_longest

from wordbasket.analytics.reading import limits
from wordbasket.analytics.reading.guessing.baskets import ragged_columns
from wordbasket.analytics.reading.guessing.dialect import DialectSample, guess_dialect
from wordbasket.analytics.reading.guessing.layout import SAMPLE_ROWS, TableStart, guess_header
from wordbasket.analytics.reading.guessing.profiles import share
from wordbasket.analytics.reading.parsing.delimited import (
    DelimitedOptions,
    Dialect,
    parse_delimited,
    parse_ragged,
)
from wordbasket.analytics.reading.parsing.plain_text import parse_passages
from wordbasket.analytics.reading.parsing.tagged import TAGGED_START, parse_tagged
from wordbasket.analytics.reading.separators import mark_to_setting
from wordbasket.analytics.reading.table import Problem, ReadPlan, distinct_names, with_options
from wordbasket.analytics.settings.reading import Reading

_SEPARATOR_LINE = re.compile(rb'"?sep=([,;\t|])"?\n')
_FENCE = re.compile(rb"```\w*\n")
_SAMPLE_BYTES = 8000


def plan_text(data: bytes, name: str, reading: Reading) -> ReadPlan:
    """The plan for UTF-8 text. A `name` such as `data.csv` makes a header likelier."""
    if not (reading.unit or reading.separator) and TAGGED_START.match(data[:_SAMPLE_BYTES]):
        return ReadPlan(parse_tagged, data, "bibliography", with_options(reading, header=True))
    data, start, separator = _unwrapped(data)
    if reading.unit in ("paragraph", "file"):
        return _plan_passages(data, start, reading.unit, reading)
    reading = with_options(
        reading, separator=reading.separator or ("none" if reading.unit else separator)
    )
    is_sheet = name.lower().endswith((".csv", ".tsv"))
    sample = guess_dialect(data, start, reading, is_sheet)
    layout = guess_header(sample.rows, reading, is_sheet=is_sheet)
    is_plain = not (sample.dialect.separator or layout.header or is_sheet)
    if is_plain and not reading.unit and reading.shape != "baskets" and _has_paragraphs(data):
        return _plan_passages(data, start, "paragraph", reading)
    kind = "plain text" if is_plain else "TSV" if sample.dialect.separator == "\t" else "CSV"
    return _plan_rows(data, sample, layout, kind, reading)


def _unwrapped(data: bytes) -> tuple[bytes, int, str | None]:
    """The text, where it starts after a code fence or Excel's `sep=;`, and that separator."""
    if (fence := _FENCE.match(data)) and data[-10:].rstrip().endswith(b"\n```"):
        inside = data.rstrip().removesuffix(b"```")
        return (inside, fence.end(), None) if fence.end() < len(inside) else (data, 0, None)
    if (hint := _SEPARATOR_LINE.match(data)) and hint.end() < len(data):
        return data, hint.end(), hint[1].decode()
    return data, 0, None


def _plan_passages(data: bytes, start: int, unit: str, reading: Reading) -> ReadPlan:
    skip_rows = reading.skip_rows or 0
    parser = partial(parse_passages, unit=unit, skip_rows=skip_rows, start=start)
    reading = with_options(
        reading, unit=unit, separator="none", quote="none", header=False, skip_rows=skip_rows
    )
    blocks = (parser, start) if unit == "paragraph" and not skip_rows else None
    return ReadPlan(parser, data, "plain text", reading, blocks=blocks)


def _has_paragraphs(data: bytes) -> bool:
    """Whether blank lines divide the text, and its other line breaks fall within sentences.

    The sample is from well inside, since a book opens with its contents.
    """
    start = max(min(len(data), limits.HEAD_BYTES // 2) - _SAMPLE_BYTES, 0) // 2
    end = data.find(b"\n", start + _SAMPLE_BYTES) + 1 or len(data)
    lines = data[start : end + _SAMPLE_BYTES // 4].decode(errors="ignore").strip().split("\n")
    gaps = sum(bool(line.strip()) and not after.strip() for line, after in pairwise(lines))
    inner = [line.rstrip() for line, after in pairwise(lines) if line.strip() and after.strip()]
    wrapped = share(inner, lambda line: 50 <= len(line) <= 100 and line[-1] not in ".!?")
    is_wrapped = wrapped >= 0.4 and share(inner, lambda line: len(line) > 100) < 0.05
    return gaps > 0 and (gaps >= 4 * len(inner) or (is_wrapped and gaps * 40 >= len(inner)))


def _plan_rows(
    data: bytes, sample: DialectSample, layout: TableStart, kind: str, reading: Reading
) -> ReadPlan:
    separator, quote = sample.dialect
    reading = with_options(
        reading,
        separator=mark_to_setting(separator),
        quote=mark_to_setting(quote),
        header=layout.header is not None,
        skip_rows=layout.skip_rows,
        unit=None if separator else "line",
    )
    start = next((record.start for record in sample.records[layout.start :]), len(data))
    rows = sample.rows[layout.start :]

    def as_ragged(problems: Sequence[Problem]) -> ReadPlan | None:
        """The first longer basket may come after the sample, as a row that did not fit."""
        later = (problem.content.split(separator) for problem in problems[:SAMPLE_ROWS])
        if not separator or not (names := ragged_columns(layout.header, [*rows, *later], reading)):
            return None
        parser = partial(parse_ragged, options=DelimitedOptions(sample.dialect, names), start=start)
        between = reading.item_separator or reading.separator
        baskets = with_options(reading, shape="baskets", text=(names[-1],), item_separator=between)
        return ReadPlan(parser, data, kind, baskets, blocks=(parser, start))

    if ragged := as_ragged(()):
        return ragged
    options = _table_options(sample.dialect, layout.header or [], rows)
    parser = partial(parse_delimited, options=options, start=start)
    return ReadPlan(parser, data, kind, reading, fallback=as_ragged, blocks=(parser, start))


def _table_options(
    dialect: Dialect, header: list[str], sample: Sequence[list[str]]
) -> DelimitedOptions:
    rows = [row for row in sample if any(row)]
    widths = Counter(map(len, rows))
    width, count = widths.most_common(1)[0] if rows else (1, 0)
    is_numbered = all(row[0] == str(number) and row[-1] for number, row in enumerate(rows, 1))
    if not header:
        width = width if count >= 0.75 * len(rows) else max(widths)
    elif width == len(header) + 1 and count == len(rows) > 2 and is_numbered:
        header = ["", *header]  # R writes its row numbers under no name
    else:
        width = len(header)
    limits.check_table(0, width)
    letters = [sum(map(len, cells)) for cells in zip_longest(*rows, fillvalue="")][:width] or [0]
    names = distinct_names(header or (["text"] if width == 1 else []), width)
    has_short_rows = share(rows, lambda row: len(row) < width) > 0.25
    return DelimitedOptions(dialect, names, letters.index(max(letters)), has_short_rows)
