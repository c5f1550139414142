"""JSON and JSON Lines."""

import io
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import Any

import msgspec
import pyarrow as pa

from wordbasket.analytics.errors import InputError
from wordbasket.analytics.progress import report
from wordbasket.analytics.reading import limits
from wordbasket.analytics.reading.table import Problem
from wordbasket.analytics.reading.typed import BATCH_ROWS, named_table, python_cells


def json_cells(data: bytes) -> tuple[pa.Table, str, tuple[Problem, ...]] | None:
    """The cells, the format and the broken lines; or None when the text is not JSON."""
    try:
        return _records(_rows(msgspec.json.decode(data))), "JSON", ()
    except (msgspec.DecodeError, UnicodeDecodeError):
        values, problems = _json_lines(data)
    except RecursionError:
        raise InputError("The JSON is nested too deeply to be a table.") from None
    return (_records(values), "JSON Lines", problems) if len(values) > len(problems) else None


def _json_lines(data: bytes) -> tuple[list[Any], tuple[Problem, ...]]:
    values, problems = [], []
    for number, line in enumerate(io.BytesIO(data), 1):
        if number % BATCH_ROWS == 0:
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


def _rows(value: Any) -> list[Any]:
    """The records in a JSON document, however it is wrapped."""
    if not isinstance(value, dict):
        return value if isinstance(value, list) else [value]
    parts = list(value.values())
    if isinstance(value.get("columns"), list) and isinstance(value.get("data"), list):
        return [dict(zip(map(str, value["columns"]), row, strict=False)) for row in value["data"]]
    if parts and all(isinstance(part, dict) and "0" in part for part in parts):
        parts = [list(part.values()) for part in parts]
    lists = [part for part in parts if isinstance(part, list)]
    if records := [part for part in lists if part and isinstance(part[0], dict)]:
        return max(records, key=len)
    if len(lists) == len(parts) > 1 and len(set(map(len, lists))) == 1:
        return [dict(zip(value, row, strict=True)) for row in zip(*lists, strict=True)]
    if len(lists) == 1:
        return lists[0]
    if len(parts) == 1 and isinstance(parts[0], dict):
        return _rows(parts[0])
    if len(set(map(type, parts))) == 1 and not isinstance(parts[0], str):
        return [{"key": key, **_record(part)} for key, part in value.items()]
    return [value]


def _record(value: Any) -> dict[str, Any]:
    if isinstance(value, dict):
        return value
    return {"items" if isinstance(value, list) else "text": value}


def _records(values: Sequence[Any]) -> pa.Table:
    columns = dict(_columns(list(map(_record, values)), ""))
    return named_table(list(columns.values()), columns)


def _columns(records: Sequence[dict[str, Any]], prefix: str) -> Iterator[tuple[str, pa.Array]]:
    """A column for each key. Those of a nested record are named `outer.inner`."""
    keys = dict.fromkeys(chain.from_iterable(records))
    limits.check_table(len(records), len(keys))
    for key in keys:
        report("Reading the file")
        values = [record.get(key) for record in records]
        if set(map(type, values)) - {type(None)} == {dict}:
            yield from _columns([value or {} for value in values], f"{prefix}{key}.")
        else:
            yield prefix + key, python_cells(values)
