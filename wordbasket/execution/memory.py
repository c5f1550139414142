"""Find the memory that a result keeps alive."""

import dataclasses
import sys
from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np
import pyarrow as pa

Block = tuple[int, int]  # address and size

_SAMPLE = 64  # longer Python containers are weighed by their first items


def blocks(value: Any, seen: set[int]) -> Iterator[Block]:
    """The address and size of each block of memory that `value` keeps alive."""
    if id(value) in seen or isinstance(value, type | int | float | None):
        return
    seen.add(id(value))
    if isinstance(value, np.ndarray):
        owner = value.base if isinstance(value.base, np.ndarray) else value
        yield owner.ctypes.data, owner.nbytes
    elif isinstance(value, pa.Table | pa.ChunkedArray | pa.Array):
        yield from _arrow_blocks(value)
    elif isinstance(value, str | bytes):
        yield id(value), sys.getsizeof(value)
    elif isinstance(value, Mapping | list | tuple | set | frozenset):
        items = list(value.values() if isinstance(value, Mapping) else value)
        inner = [block for item in items[:_SAMPLE] for block in blocks(item, seen)]
        yield from inner
        if len(items) > _SAMPLE:
            typical = sum(size for _, size in inner) // _SAMPLE + 64
            yield id(value), typical * (len(items) - _SAMPLE)
    else:
        for part in _parts(value):
            yield from blocks(part, seen)


def _arrow_blocks(value: Any) -> Iterator[Block]:
    for column in getattr(value, "columns", [value]):
        for chunk in getattr(column, "chunks", [column]):
            yield from ((each.address, each.size) for each in chunk.buffers() if each is not None)


def _parts(value: Any) -> list[Any]:
    if cells := getattr(value, "__closure__", None):
        return [cell.cell_contents for cell in cells]
    if hasattr(value, "func") and hasattr(value, "keywords"):
        return [value.func, *value.args, *value.keywords.values()]
    if hasattr(value, "__self__"):
        return [value.__self__]
    # Dataclasses, sparse arrays and scikit-learn's estimators.
    if dataclasses.is_dataclass(value) or any(hasattr(value, name) for name in ("nnz", "fit")):
        return list(vars(value).values())
    return []
