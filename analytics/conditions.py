"""The one grammar of filters such as `rating>=4`, for a file's rows and for result tables."""

import operator
import re
from collections.abc import Collection
from typing import NamedTuple

import pyarrow as pa
import pyarrow.compute as pc

from wordbasket.analytics.arrays import Mask, as_mask
from wordbasket.analytics.errors import InputError
from wordbasket.analytics.strings import name_key, resolve_name

# "!" before an operator negates it. "==" is another way to write "=".
OPERATORS = ("==", "!=", "!~", "!^=", "^=", "<=", ">=", "=", "~", "<", ">")
COMPARISONS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}

_OPERATOR = re.compile(f"(?=({'|'.join(map(re.escape, OPERATORS))}))")


class Condition(NamedTuple):
    """A parsed filter. Its operator is "=", "~" (contains), "^=" (starts with) or a comparison."""

    column: str
    operator: str
    value: str
    is_negated: bool


def parse_condition(text: str, columns: Collection[str], kind: str = "column") -> Condition:
    """Split a filter after the longest of `columns` that it starts with, in any letter case.

    Names and values may hold operators themselves. `kind` is what an error calls a column.
    """
    splits = [(text[: match.start()], match[1]) for match in _OPERATOR.finditer(text)]
    if not splits:
        raise InputError(
            f'"{text}" is no filter. It needs a {kind}, a sign and a value, as in NAME>=4.'
        )
    known = set(map(name_key, columns))
    name, sign = next((each for each in splits[::-1] if name_key(each[0]) in known), splits[0])
    return Condition(
        resolve_name(name.strip(), columns, kind),
        sign.removeprefix("!").replace("==", "="),
        text.removeprefix(name + sign).strip(),
        sign.startswith("!"),
    )


def write_condition(column: str, sign: str, value: str) -> str:
    """A filter as `parse_condition` reads it. A space keeps a value such as `=A` off the sign."""
    return f"{column}{sign}{' ' * value.startswith(tuple('=~<>!^'))}{value}"


def starts_with(texts: pa.Array, start: str) -> Mask:
    """Which strings start with `start`, whatever its letter case."""
    return as_mask(pc.starts_with(texts, start, ignore_case=True).fill_null(False))


def matches_wildcards(texts: pa.Array, pattern: str) -> Mask:
    """Which strings are `pattern`, whatever its letter case, with any text in place of each `*`."""
    like = re.sub(r"[\\%_]", r"\\\g<0>", pattern).replace("*", "%")
    return as_mask(pc.match_like(texts, like, ignore_case=True).fill_null(False))
