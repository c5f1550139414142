"""Guess whether text is JSON or JSON Lines, and where in it the records are."""

import io
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice, pairwise
from typing import Any

from wordbasket.analytics.errors import InputError
from wordbasket.analytics.reading.guessing.names import Hint
from wordbasket.analytics.reading.guessing.profiles import cell_words, share
from wordbasket.analytics.reading.parsing.json_text import (
    TOO_DEEP,
    decode_json,
    decode_json_lines,
    is_fragments,
    parse_records,
)
from wordbasket.analytics.reading.table import Batch, BlockParser, Fields, Problem

_SAMPLE_RECORDS = 200
_BROKEN_LINES = 200  # that may lie among the sampled records
_FEW_KEYS = 20
_INDEX_LABEL = re.compile(r"[-\d][-\d.:TZ ]*")  # a number or a date


def find_records(data: bytes) -> tuple[list[dict[str, Any]], str, tuple[Problem, ...]] | None:
    """The decoded records, the format and the broken lines; or None when the text is not JSON."""
    try:
        value = decode_json(data)
        is_record = any(value.values()) if isinstance(value, dict) else bool(value)
        return _unnested(_rows(value) or ([value] if is_record else [])), "JSON", ()
    except ValueError:
        values, problems = decode_json_lines(data, is_sure=False)
    except RecursionError:
        raise InputError(TOO_DEEP) from None
    return (_unnested(values), "JSON Lines", problems) if len(values) > len(problems) else None


def record_lines_parser(data: bytes) -> BlockParser:
    """A parser of any block of the JSON Lines that start with `data`.

    The first records decide how all are unnested, so they are put before each block's own.
    """
    head = b"".join(
        islice((line for line in io.BytesIO(data) if line.strip()), _SAMPLE_RECORDS + _BROKEN_LINES)
    )

    def first_values() -> list[Any]:  # anew each time, since `_unnested` changes them
        return decode_json_lines(head, is_sure=True)[0][:_SAMPLE_RECORDS]

    skipped = len(first := _unnested(first_values()))
    usual_fields = next(parse_records(first)).fields

    def parse(data: bytes, start: int, stop: int, fields: Fields | None = None) -> Iterator[Batch]:
        values, problems = decode_json_lines(data[start:stop], is_sure=True)
        records = _unnested(first_values() + values)[skipped:]
        for batch in parse_records(records, fields or usual_fields):
            yield batch._replace(problems=problems, end=stop)
            problems = ()

    return parse


def _rows(value: Any, *, is_alone: bool = True) -> list[Any]:
    """The rows of a JSON value that is a table, or else those of the likeliest table inside it."""
    if not isinstance(value, dict):
        return _with_positions_as_keys(value) if isinstance(value, list) else []
    if rows := _rows_from_pandas(value):
        return rows
    if _is_keyed_by_id(value) or (is_alone and _is_keyed_by_name(value)):
        return _keyed(value)
    is_wrapper = is_alone and len(value) == 1
    parts = ((key, part) for key, part in value.items() if not is_fragments(key, part))
    tables = {key: rows for key, part in parts if (rows := _rows(part, is_alone=is_wrapper))}
    are_siblings = len({type(value[key]) for key in tables}) == 1
    if are_siblings and _are_alike([rows[0] for rows in tables.values()]):
        return _keyed(tables)

    def likelihood(key: str) -> tuple[int, ...]:
        first, count = tables[key][0], len(tables[key])
        is_content = isinstance(first, dict | list) or cell_words(str(first)) > 3
        is_long_list = isinstance(value[key], list) and count > _FEW_KEYS
        return is_content, is_long_list, count * (1 + any(map(Hint.TEXT.search, _as_record(first))))

    return tables[max(tables, key=likelihood)] if tables else []


def _rows_from_pandas(value: dict[str, Any]) -> list[dict[str, Any]]:
    """The rows of a table that is split from its column names, or given by column; or none."""
    parts, cells = list(value.values()), value.get("data")
    if isinstance(cells, list) and isinstance(value.get("columns"), list):
        return [dict(zip(map(str, value["columns"]), row, strict=False)) for row in cells]
    if _is_plain_list(cells) and value.keys() - {"index"} == {"name", "data"}:
        return [{str(value["name"] or "text"): cell} for cell in value["data"]]
    if _are_columns(value):
        index = dict.fromkeys(label for part in parts for label in part)
        return [{name: part.get(label) for name, part in value.items()} for label in index]
    if len(parts) > 1 and all(map(_is_plain_list, parts)) and len(set(map(len, parts))) == 1:
        return [dict(zip(value, row, strict=True)) for row in zip(*parts, strict=True)]
    return []


def _is_plain_list(value: Any) -> bool:
    return isinstance(value, list) and not _holds_records(value)


def _with_positions_as_keys(rows: list[Any]) -> list[Any]:
    """Lists of one length with a column of sentences are a table's rows, rather than baskets."""
    if not all(isinstance(row, list) and len(row) == len(rows[0]) for row in rows):
        return rows
    columns = zip(*rows[:_SAMPLE_RECORDS], strict=True)
    if not any(share(cells, lambda cell: cell_words(str(cell)) > 6) > 0.5 for cells in columns):
        return rows
    return [{f"column {at}": cell for at, cell in enumerate(row, 1)} for row in rows]


def _is_keyed_by_id(value: dict[str, Any]) -> bool:
    """Whether a value maps ids to records or texts: its keys have digits, or are many."""
    kinds = set(map(type, value.values())) - {type(None)}
    has_ids = len(value) > _FEW_KEYS or all(re.search(r"\d", key) for key in value)
    return len(value) > 1 and has_ids and kinds in ({dict}, {str})


def _is_keyed_by_name(value: dict[str, Any]) -> bool:
    """Whether several keys name parts of one kind: like records, plain lists or numbers."""
    parts = list(value.values())
    are_plain = all(_is_plain_list(part) or isinstance(part, int | float) for part in parts)
    return _are_alike(parts) or (are_plain and len(parts) > len(set(map(type, parts))) == 1)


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
    """Whether there are several parts, all records, and they are many or share most keys."""
    if len(parts) < 2 or not all(isinstance(part, dict) for part in parts):
        return False
    pairs = pairwise(part.keys() for part in parts if part)
    is_shared = (2 * len(one & other) > min(len(one), len(other)) for one, other in pairs)
    return len(parts) > _FEW_KEYS or all(is_shared)


def _holds_records(value: Any) -> bool:
    return isinstance(value, list) and bool(value) and isinstance(value[0], dict)


def _without_id_keys(records: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """The records, with any parts that are keyed by id as rows or lists, not a column an id."""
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
    key = max(nesting_keys, key=nesting_keys.__getitem__, default="")
    if nesting_keys[key] * 2 < len(head) or texts * 2 >= len(head):
        return records
    return [
        {**record, key: inner}
        for record in records
        for inner in (record[key] if _holds_records(record.get(key)) else [None])
    ]


def _as_record(value: Any) -> dict[str, Any]:
    if isinstance(value, dict):
        return value
    return {"items" if isinstance(value, list) else "text": value}
