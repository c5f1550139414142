"""The column in which writers gave a score, such as a rating from 1 to 5."""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from wordbasket.analytics.arrays import Floats
from wordbasket.analytics.documents.columns import EncodedColumn
from wordbasket.analytics.reading.guessing.profiles import Hint, Profile, profile_columns
from wordbasket.analytics.reading.table import FileTable

_MAX_POINTS = 101  # of a scale of numbers
_MAX_LABELS = 11  # of a scale of words
_STRAY_SHARE = 0.01
_CODES = (-999, -99, 77, 88, 97, 98, 99, 997, 998, 999, 9999)  # that surveys commonly use


def guess_score(table: FileTable) -> str | None:
    """The column beside a text that is called a score and holds a scale, of numbers if one does."""

    def is_score(column: Profile) -> bool:
        most = {"number": _MAX_POINTS, "category": _MAX_LABELS}.get(column.kind, 0)
        is_named = Hint.RATING.search(column.name) and not Hint.AMOUNT.search(column.name)
        return (
            bool(is_named)
            and 1 < len(column.counts) <= most
            and column.name not in table.reading.text
        )

    def preference(column: Profile) -> tuple[bool, bool]:
        return column.is_number, bool(Hint.RATING.fullmatch(column.name))

    scores = filter(is_score, profile_columns(table.cells) if table.reading.shape == "text" else ())
    best = max(scores, key=preference, default=None)
    return best.name if best else None


def guess_no_score_codes(column: EncodedColumn) -> tuple[float, ...]:
    """The numbers such as 99 that stand for no answer, when all others lie from -10 to 10."""
    numbers = np.unique(
        [] if column.numbers is None else column.numbers[np.isfinite(column.numbers)]
    )
    is_code = np.isin(numbers, _CODES)
    scale = numbers[~is_code]
    is_short_scale = len(scale) > 1 and np.abs(scale).max() <= 10
    return tuple(numbers[is_code].tolist()) if is_short_scale else ()


def without_codes(column: EncodedColumn, codes: Sequence[float]) -> EncodedColumn:
    """The column, with a blank in place of each of these numbers."""
    if column.numbers is None or not codes:
        return column
    is_code = pa.array(np.isin(column.numbers, codes))
    return replace(column, values=pc.if_else(is_code, "", column.values))


def low_score_cut(scores: Floats) -> float | None:
    """The middle of the scale, under which scores are low; None if they are all the same."""
    known = scores[np.isfinite(scores)]
    if not len(known) or known.min() == known.max():
        return None
    ends = np.quantile(known, [_STRAY_SHARE, 1 - _STRAY_SHARE], method="nearest")
    is_stretched = np.ptp(known) > 4 * np.ptp(ends) > 0  # by a few mistyped numbers
    middle = float(ends.mean() if is_stretched else (known.min() + known.max()) / 2)
    return float(f"{middle:.2g}") if np.any(known % 1) else math.ceil(middle)
