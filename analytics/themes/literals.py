"""Entries with numbers or signs, such as "type 2" or "A&E", which cleaned text has no terms for."""

import re
from collections.abc import Iterator
from functools import partial

import numpy as np

from wordbasket.analytics.arrays import Ints
from wordbasket.analytics.sharding.column import ShardedColumn
from wordbasket.analytics.strings import matches_regex
from wordbasket.analytics.text.passages import CharacterRange

_UNCOUNTED = re.compile(r"(?<![A-Za-z\d])\d+(?![A-Za-z\d])|[&/@%$€£]|\w[+#]+$")
_PIECE = re.compile(r"\w+|[^\w\s–‑-]")
_GAP = "[\\s\u00a0\u202f–‑-]*"  # Arrow's \s lacks the no-break spaces


def is_literal(part: str) -> bool:
    return bool(_UNCOUNTED.search(part))


def literal_documents(texts: ShardedColumn, part: str) -> Ints:
    matches = texts.where(partial(matches_regex, pattern=_pattern(part, r"\b")))
    return np.flatnonzero(matches).astype(np.int32)


def literal_marks(text: str, part: str) -> Iterator[CharacterRange]:
    """Where a text has the part. As in Arrow, word boundaries are ASCII and letter case is not."""
    return (match.span(1) for match in re.finditer(_pattern(part, r"(?a:\b)"), text))


def _pattern(part: str, boundary: str) -> str:
    """The part in any letter case, with any spaces or hyphens, and with or without a last s."""
    pieces = _PIECE.findall(part)
    core = _GAP.join(map(re.escape, pieces))
    if len(pieces[-1]) > 2 and pieces[-1].isascii() and pieces[-1].isalpha():
        core = re.sub("[sS]$", "", core) + "s?"
    before, after = (
        boundary if end.isascii() and end.isalnum() else ""
        for end in (pieces[0][0], pieces[-1][-1])
    )
    return f"(?i){before}({core}){after}"
