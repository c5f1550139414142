"""The column in which writers gave a score, such as a rating from 1 to 5."""

import math

import numpy as np

from wordbasket.analytics.arrays import Floats
from wordbasket.analytics.reading.guessing.profiles import Hint, Profile, profile_columns
from wordbasket.analytics.reading.table import FileTable

_MAX_POINTS = 101  # of a scale
_OUTLIER_SHARE = 0.01  # at either end, such as a code of 99 for no answer


def guess_score(table: FileTable) -> str | None:
    """The first column of numbers that is called a score, if the table has text beside it."""

    def is_score(column: Profile) -> bool:
        is_scale = column.kind == "number" and 1 < len(column.counts) <= _MAX_POINTS
        return (
            is_scale
            and bool(Hint.RATING.search(column.name))
            and not Hint.AMOUNT.search(column.name)
        )

    scores = filter(is_score, profile_columns(table.cells) if table.reading.shape == "text" else ())
    best = max(scores, key=lambda each: bool(Hint.RATING.fullmatch(each.name)), default=None)
    return best.name if best else None


def low_score_cut(scores: Floats) -> float | None:
    """The middle of the scale, under which scores are low; None if they are all the same."""
    known = scores[np.isfinite(scores)]
    if not len(known) or known.min() == known.max():
        return None
    low, high = np.quantile(known, [_OUTLIER_SHARE, 1 - _OUTLIER_SHARE], method="nearest")
    low, high = known.min(), high if high > low else known.max()
    middle = float(low + high) / 2
    return float(f"{middle:.2g}") if np.any(known % 1) else math.ceil(middle)
