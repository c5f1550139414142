"""Decode JSON and JSON Lines."""

import io
import json
from typing import Any

import msgspec

from wordbasket.analytics.progress import report
from wordbasket.analytics.reading import limits
from wordbasket.analytics.reading.table import Problem

_TRIED_LINES = 1000


def decode_json(data: bytes) -> Any:
    """Python's own decoder is slower, but takes the NaN and the half emoji that Python writes."""
    try:
        return msgspec.json.decode(data)
    except (msgspec.DecodeError, UnicodeDecodeError):
        return json.loads(data, parse_constant=lambda _name: None)


def decode_json_lines(data: bytes, *, is_sure: bool) -> tuple[list[Any], tuple[Problem, ...]]:
    """The value on each line, and the broken lines. Unless it `is_sure`, it may give up early."""
    values, problems = [], []
    for number, line in enumerate(io.BytesIO(data), 1):
        if number % limits.BATCH_ROWS == 0:
            report("Reading the file")
        try:
            value = decode_json(line) if not line.isspace() else {}
        except (ValueError, RecursionError):
            value = None
        if isinstance(value, dict | list):
            values += [value] if value or not line.isspace() else []
            continue
        shown = line[:200].decode(errors="ignore").strip()
        problems.append(Problem(number, "is not a JSON record, and was left out", shown))
        if not is_sure and len(problems) > len(values) + 10 and number <= _TRIED_LINES:
            break
    return values, tuple(problems)
