"""Decode JSON and JSON Lines, and parse their records into columns."""

import io
import json
import re
from collections.abc import Iterable, Iterator, Sequence
from copy import deepcopy
from itertools import chain
from typing import Any

import msgspec
import pyarrow as pa

from wordbasket.analytics.errors import InputError
from wordbasket.analytics.progress import report
from wordbasket.analytics.reading import limits
from wordbasket.analytics.reading.parsing.typed import cell_text, column_batches, values_as_text
from wordbasket.analytics.reading.table import Batch, Field, Fields, Problem

TOO_DEEP = "The JSON is nested too deeply to be a table."

_TRIED_LINES = 1000
_TEXT_KEY = re.compile(r"(?i)(rich_?)?(text|content|body|message|caption)(_?entities)?")
_MANY_KEYS = 100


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
        if line.isspace():
            continue
        try:
            value = decode_json(line)
        except (ValueError, RecursionError):
            value = None
        if isinstance(value, dict | list):
            values.append(value)
            continue
        shown = line[:200].decode(errors="ignore").strip()
        problems.append(Problem(number, "is not a JSON record, and was left out", shown))
        if not is_sure and len(problems) > len(values) + 10 and number <= _TRIED_LINES:
            break
    return values, tuple(problems)


def parse_records(
    records: Sequence[dict[str, Any]], fields: Fields | None = None
) -> Iterator[Batch]:
    """Decoded JSON records, with a column for each key. A nested key is named `outer.inner`.

    With the `fields` of other records, the columns are those that all would have together.
    """
    try:
        fields = deepcopy(fields or {})
        columns = dict(_record_columns(records, "", fields))
    except RecursionError:
        raise InputError(TOO_DEEP) from None
    for batch in column_batches(list(columns.values()), map(cell_text, columns)):
        yield batch._replace(fields=fields)


def merged_fields(every: Iterable[Fields]) -> Fields:
    """The fields of several runs of records together, in the order in which they first appear."""
    merged: Fields = {}
    for fields in every:
        for key, own in fields.items():
            known = merged.setdefault(key, Field())
            known.types |= own.types
            known.is_fragments |= own.is_fragments
            known.has_ids_as_keys |= own.has_ids_as_keys
            known.fields = merged_fields([known.fields, own.fields]) if own.fields else known.fields
    return merged


def is_fragments(key: str, value: Any) -> bool:
    """Whether a JSON value is one text in pieces, as `["a ", {"type": "bold", "text": "b"}]` is."""
    if not isinstance(value, list):
        return False
    spans = [piece for piece in value if not isinstance(piece, str)]
    if not all(isinstance(span, dict) for span in spans):
        return False
    if not _TEXT_KEY.fullmatch(key):
        return 0 < len(spans) < len(value) and all("text" in span for span in spans)
    if len(spans) < len(value):
        return bool(spans) or any(piece[-1:] == " " for piece in value if isinstance(piece, str))
    return any("text" in span for span in spans) and all(
        len(span) == 1 or ("type" in span and len(span) <= 4) for span in spans
    )


def _record_columns(
    records: Sequence[dict[str, Any]], prefix: str, fields: Fields
) -> Iterator[tuple[str, pa.Array]]:
    """The columns of the `fields`, to which this adds what the records show."""
    keys = dict.fromkeys(chain(fields, chain.from_iterable(records)))
    limits.check_table(len(records), len(keys))
    for key in keys:
        report("Reading the file")
        values, known = [record.get(key) for record in records], fields.setdefault(key, Field())
        kinds = known.types = known.types | set(map(type, values)) - {type(None)}
        if kinds == {dict}:
            known.has_ids_as_keys |= _has_ids_as_keys(values)
        if list in kinds:
            known.is_fragments |= any(is_fragments(key, value) for value in values)
        if kinds == {dict} and not known.has_ids_as_keys:
            inner = [value or {} for value in values]
            yield from _record_columns(inner, f"{prefix}{key}.", known.fields)
            continue
        if kinds == {dict}:
            kinds = {list}
            values = [
                [f"{name}: {each}" for name, each in value.items()] if value else None
                for value in values
            ]
        elif known.is_fragments or ({list, str} <= kinds and _TEXT_KEY.fullmatch(key)):
            kinds = kinds - {list} | {str}
            values = [_joined(value) if isinstance(value, list) else value for value in values]
        yield prefix + key, values_as_text(values, kinds)


def _has_ids_as_keys(objects: Sequence[dict[str, Any] | None]) -> bool:
    """Whether there are many keys and few recur, so that their columns would be nearly empty."""
    keys = list(chain.from_iterable(filter(None, objects)))
    return len(objects) > _MANY_KEYS and len(set(keys)) > max(_MANY_KEYS, len(keys) / 2)


def _joined(fragments: list[Any]) -> str:
    """Fragments as one text. Those of one kind with no spaces at their ends are set apart."""
    texts = [cell_text(each.get("text") if isinstance(each, dict) else each) for each in fragments]
    kinds = {str(each.get("type")) if isinstance(each, dict) else None for each in fragments}
    needs_spaces = len(kinds) == 1 and all(each == each.strip() for each in texts)
    return (" " if needs_spaces else "").join(texts)
