"""Guess whether text is JSON or JSON Lines, and where in it the records are."""

import io
import json
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any

import msgspec

from wordbasket.analytics.errors import InputError
from wordbasket.analytics.progress import report
from wordbasket.analytics.reading import limits
from wordbasket.analytics.reading.guessing.profiles import Hint, cell_words, share
from wordbasket.analytics.reading.parsing.typed import TOO_DEEP, is_fragments
from wordbasket.analytics.reading.table import Problem

_SAMPLE_RECORDS = 200
_FEW_KEYS = 20
_INDEX_LABEL = re.compile(r"[-\d][-\d.:TZ ]*")  # a number or a date


def find_records(data: bytes) -> tuple[list[dict[str, Any]], str, tuple[Problem, ...]] | None:
    """The decoded records, the format and the broken lines; or None when the text is not JSON."""
    try:
        return _unnested(_unwrapped(_decoded(data))), "JSON", ()
    except ValueError:
        values, problems = _json_lines(data)
    except RecursionError:
        raise InputError(TOO_DEEP) from None
    return (_unnested(values), "JSON Lines", problems) if len(values) > len(problems) else None


def _decoded(data: bytes) -> Any:
    """Python's own decoder is slower, but takes the NaN and the half emoji that Python writes."""
    try:
        return msgspec.json.decode(data)
    except (msgspec.DecodeError, UnicodeDecodeError):
        return json.loads(data, parse_constant=lambda _name: None)


def _json_lines(data: bytes) -> tuple[list[Any], tuple[Problem, ...]]:
    values, problems = [], []
    for number, line in enumerate(io.BytesIO(data), 1):
        if number % limits.BATCH_ROWS == 0:
            report("Reading the file")
        try:
            value = _decoded(line) if not line.isspace() else {}
        except (ValueError, RecursionError):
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
        return _with_positions_as_keys(value) if isinstance(value, list) else [value]
    parts = list(value.values())
    if isinstance(value.get("columns"), list) and isinstance(value.get("data"), list):
        return [dict(zip(map(str, value["columns"]), row, strict=False)) for row in value["data"]]
    if value.keys() - {"index"} == {"name", "data"} and _holds_texts(value["data"]):
        return [{str(value["name"] or "text"): cell} for cell in value["data"]]
    if _are_columns(value):
        index = dict.fromkeys(label for part in parts for label in part)
        return [{name: part.get(label) for name, part in value.items()} for label in index]
    if not _are_alike(parts):
        value = _with_lists_for_ids(value)
    if _are_alike(parts := list(value.values())):
        return _keyed(value)
    if records := list(_record_lists(value)):
        return max(records, key=lambda each: len(each) * (1 + any(map(Hint.TEXT.search, each[0]))))
    lists = [part for part in parts if isinstance(part, list)]
    if len(lists) == len(parts) > 1 and len(set(map(len, lists))) == 1:
        return [dict(zip(value, row, strict=True)) for row in zip(*lists, strict=True)]
    if len(lists) == 1:
        return lists[0]
    if len(parts) == 1 and isinstance(parts[0], dict):
        return _unwrapped(parts[0])
    is_uniform = len(set(map(type, parts))) == 1 and not isinstance(parts[0], str)
    return _keyed(value) if is_uniform or _is_keyed_by_id(value) else [value]


def _holds_texts(value: Any) -> bool:
    return isinstance(value, list) and set(map(type, value)) - {type(None)} == {str}


def _with_positions_as_keys(rows: list[Any]) -> list[Any]:
    """Lists of one length with a column of sentences are a table's rows, rather than baskets."""
    if not all(isinstance(row, list) and len(row) == len(rows[0]) for row in rows):
        return rows
    columns = zip(*rows[:_SAMPLE_RECORDS], strict=True)
    if not any(share(cells, lambda cell: cell_words(str(cell)) > 6) > 0.5 for cells in columns):
        return rows
    return [{f"column {at}": cell for at, cell in enumerate(row, 1)} for row in rows]


def _is_keyed_by_id(value: Any) -> bool:
    """Whether a value maps ids to records or texts: its keys have digits, or are many."""
    if not isinstance(value, dict) or len(value) < 2:
        return False
    kinds = set(map(type, value.values())) - {type(None)}
    has_ids = len(value) > _FEW_KEYS or all(re.search(r"\d", key) for key in value)
    return has_ids and kinds in ({dict}, {str})


def _with_lists_for_ids(value: dict[str, Any]) -> dict[str, Any]:
    """The value, with a list of records for each part that is keyed by id, unless one is long."""
    if any(isinstance(part, list) and len(part) > _FEW_KEYS for part in value.values()):
        return value
    return {key: _unwrapped(part) if _is_keyed_by_id(part) else part for key, part in value.items()}


def _keyed(value: dict[str, Any]) -> list[dict[str, Any]]:
    return [{"key": key, **_as_record(part)} for key, part in value.items()]


def _are_columns(value: dict[str, Any]) -> bool:
    """Whether each part maps an index to cells, as pandas writes a column, rather than a row."""
    parts = list(islice(value.values(), _SAMPLE_RECORDS))
    if not parts or not all(isinstance(part, dict) and part for part in parts):
        return False
    labels = list(islice(parts[0], _SAMPLE_RECORDS))
    cells = [[part.get(label) for label in labels] for part in parts]
    if any(labels[0] not in part for part in parts) or all(type(each[0]) is dict for each in cells):
        return False
    inner, outer = (all(map(_INDEX_LABEL.fullmatch, keys)) for keys in (labels, value))
    if inner != outer:
        return inner
    down, across = (share(lines, _is_mixed) for lines in (cells, list(zip(*cells, strict=True))))
    has_ids = len(labels) > _FEW_KEYS > len(parts) and all(re.search(r"\d", key) for key in labels)
    return down < across or (down == across and (inner or has_ids))


def _is_mixed(cells: Sequence[Any]) -> bool:
    return len({isinstance(cell, str) for cell in cells if cell is not None}) > 1


def _are_alike(parts: Sequence[Any]) -> bool:
    """Whether there are several parts, all records or all lists of records, and many or alike."""
    firsts = [part[0] if _holds_records(part) else part for part in parts if part]
    if len(firsts) < 2 or not all(isinstance(each, dict) for each in firsts):
        return False
    starts = {next(iter(each), None) for each in firsts}
    is_alike = len(starts) == 1 or all(each.keys() == firsts[0].keys() for each in firsts)
    is_many = len(firsts) > _FEW_KEYS
    return len({type(part) for part in parts if part}) == 1 and (is_alike or is_many)


def _holds_records(value: Any) -> bool:
    return isinstance(value, list) and bool(value) and isinstance(value[0], dict)


def _record_lists(value: dict[str, Any]) -> Iterator[list[Any]]:
    """The lists of records at any depth, and the sets of records that have ids as keys."""
    for key, part in value.items():
        if _holds_records(part) and not is_fragments(key, part):
            yield part
        elif isinstance(part, dict):
            inner = _with_lists_for_ids(part)
            is_grouped = inner != part and _are_alike(list(inner.values()))
            yield from [_keyed(inner)] if is_grouped else _record_lists(inner)


def _without_id_keys(records: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """The records, with those that they hold under ids as rows or lists, rather than as columns."""
    head = records[:_SAMPLE_RECORDS]
    if not _hold_ids(head):
        names = {key for each in head for key, cell in each.items() if isinstance(cell, dict)}
        for name in names:
            if _hold_ids([each[name] for each in head if isinstance(each.get(name), dict)]):
                for each in records:
                    if isinstance(each.get(name), dict):
                        each[name] = _keyed(each[name])
        return records
    uses = Counter(key for each in head for key in each)
    return [
        {**{key: cell for key, cell in each.items() if uses[key] > 1}, **inner}
        for each in records
        for inner in _keyed({key: cell for key, cell in each.items() if uses[key] <= 1}) or [{}]
    ]


def _hold_ids(objects: Sequence[dict[str, Any]]) -> bool:
    """Whether the objects hold records or texts under keys that are used only once."""
    uses = Counter(key for each in objects for key in each)
    once = [cell for each in objects for key, cell in each.items() if uses[key] == 1]
    kinds = ({dict}, {str}) if len(once) == len(uses) else ({dict},)
    return len(once) >= len(objects) > 2 and set(map(type, once)) in kinds


def _unnested(values: list[Any]) -> list[dict[str, Any]]:
    """A row for each inner record, such as an order's line, unless the outer ones hold the text."""
    records = _without_id_keys(list(map(_as_record, values)))
    head = records[:_SAMPLE_RECORDS]
    cells = [pair for record in head for pair in record.items()]
    nesting_keys = Counter(
        key for key, cell in cells if _holds_records(cell) and not is_fragments(key, cell)
    )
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
