"""Guess whether text is JSON or JSON Lines, and where in it the records are."""

import io
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

import msgspec

from wordbasket.analytics.errors import InputError
from wordbasket.analytics.progress import report
from wordbasket.analytics.reading import limits
from wordbasket.analytics.reading.guessing.profiles import Hint, cell_words
from wordbasket.analytics.reading.parsing.typed import TOO_DEEP
from wordbasket.analytics.reading.table import Problem

_SAMPLE_RECORDS = 200


def find_records(data: bytes) -> tuple[list[dict[str, Any]], str, tuple[Problem, ...]] | None:
    """The decoded records, the format and the broken lines; or None when the text is not JSON."""
    try:
        return _unnested(_unwrapped(msgspec.json.decode(data))), "JSON", ()
    except (msgspec.DecodeError, UnicodeDecodeError):
        values, problems = _json_lines(data)
    except RecursionError:
        raise InputError(TOO_DEEP) from None
    return (_unnested(values), "JSON Lines", problems) if len(values) > len(problems) else None


def _json_lines(data: bytes) -> tuple[list[Any], tuple[Problem, ...]]:
    values, problems = [], []
    for number, line in enumerate(io.BytesIO(data), 1):
        if number % limits.BATCH_ROWS == 0:
            report("Reading the file")
        try:
            value = msgspec.json.decode(line) if not line.isspace() else {}
        except (msgspec.DecodeError, UnicodeDecodeError, RecursionError):
            value = None
        if isinstance(value, dict | list):
            values += [value] if value or not line.isspace() else []
            continue
        shown = line[:200].decode(errors="ignore").strip()
        problems.append(Problem(number, "is not a JSON record, and was left out", shown))
        if len(problems) > len(values) + 10:
            break
    return values, tuple(problems)


def _unwrapped(value: Any) -> list[Any]:
    """The records in a JSON document, however it is wrapped."""
    if not isinstance(value, dict):
        return value if isinstance(value, list) else [value]
    parts = list(value.values())
    if isinstance(value.get("columns"), list) and isinstance(value.get("data"), list):
        return [dict(zip(map(str, value["columns"]), row, strict=False)) for row in value["data"]]
    if parts and all(isinstance(part, dict) and "0" in part for part in parts):
        parts = [list(part.values()) for part in parts]
    lists = [part for part in parts if isinstance(part, list)]
    if len(parts) > 1 and _are_alike(parts):
        return [{"key": key, **_as_record(part)} for key, part in value.items()]
    if records := list(_record_lists(value)):
        return max(records, key=len)
    if len(lists) == len(parts) > 1 and len(set(map(len, lists))) == 1:
        return [dict(zip(value, row, strict=True)) for row in zip(*lists, strict=True)]
    if len(lists) == 1:
        return lists[0]
    if len(parts) == 1 and isinstance(parts[0], dict):
        return _unwrapped(parts[0])
    if len(set(map(type, parts))) == 1 and not isinstance(parts[0], str):
        return [{"key": key, **_as_record(part)} for key, part in value.items()]
    return [value]


def _are_alike(parts: Sequence[Any]) -> bool:
    """Whether the parts are records, or lists of records, that start with the same key."""
    firsts = [part[0] if _holds_records(part) else part for part in parts]
    return all(isinstance(each, dict) for each in firsts) and (
        len({next(iter(each), None) for each in firsts}) == len(set(map(type, parts))) == 1
    )


def _holds_records(value: Any) -> bool:
    return isinstance(value, list) and bool(value) and isinstance(value[0], dict)


def _record_lists(value: dict[str, Any]) -> Iterator[list[Any]]:
    for part in value.values():
        if _holds_records(part):
            yield part
        elif isinstance(part, dict):
            yield from _record_lists(part)


def _unnested(values: list[Any]) -> list[dict[str, Any]]:
    """A row for each inner record, such as an order's line, unless the outer ones hold the text."""
    records = list(map(_as_record, values))
    head = records[:_SAMPLE_RECORDS]
    cells = [pair for record in head for pair in record.items()]
    nesting_keys = Counter(key for key, cell in cells if _holds_records(cell))
    strings = [(key, cell) for key, cell in cells if cell and isinstance(cell, str)]
    texts = sum(bool(Hint.TEXT.search(key)) or cell_words(cell) > 8 for key, cell in strings)
    if (
        not nesting_keys
        or nesting_keys.most_common(1)[0][1] * 2 < len(head)
        or texts * 2 >= len(head)
    ):
        return records
    key = nesting_keys.most_common(1)[0][0]
    return [
        {**record, key: inner}
        for record in records
        for inner in (record[key] if _holds_records(record.get(key)) else [None])
    ]


def _as_record(value: Any) -> dict[str, Any]:
    if isinstance(value, dict):
        return value
    return {"items" if isinstance(value, list) else "text": value}
