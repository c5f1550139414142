"""The column in which writers gave a score, such as a rating from 1 to 5."""

import math
import re
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from wordbasket.analytics.arrays import Floats, Mask
from wordbasket.analytics.conditions import write_condition
from wordbasket.analytics.documents.columns import EncodedColumn
from wordbasket.analytics.documents.filters import equal_values
from wordbasket.analytics.reading.guessing.profiles import Hint, Profile, profile_columns
from wordbasket.analytics.reading.table import FileTable
from wordbasket.analytics.reading.values import is_present
from wordbasket.analytics.wording import number_text

_MAX_POINTS = 101  # of a scale of numbers
_MAX_LABELS = 11  # of a scale of words
_STRAY_SHARE = 0.01
_CODES = (-999, -99, 77, 88, 97, 98, 99, 997, 998, 999, 9999)  # that surveys commonly use
_POOR_LABEL = re.compile(
    r"(?i)\b(neg(ative)?|poor|bad|terrible|awful|detractor|disagree|(dis|un)(satisfied|happy|likely)"
    r"|not (at all )?(satisfied|happy|likely))\b"
)
_NO_ANSWER_LABEL = re.compile(
    r"(?i)(do ?n.?t|do not) know|not (applicable|sure)|no (answer|opinion)"
)
_VERDICT_NAME = re.compile(r"(?i)(?:.*[_ ])?(sentiment|polarity)")


def guess_score(table: FileTable) -> str | None:
    """The column beside a text that is called a score and holds a scale, of numbers if one does."""

    def is_score(column: Profile) -> bool:
        most = {"number": _MAX_POINTS, "category": _MAX_LABELS}.get(column.kind, 0)
        is_named = Hint.RATING.search(column.name) and not Hint.AMOUNT.search(column.name)
        is_named = is_named or (_VERDICT_NAME.fullmatch(column.name) and column.is_well_filled)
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


def guess_no_score_codes(column: EncodedColumn) -> tuple[str, ...]:
    """The numbers such as 99 that stand for no answer, when all others lie from -10 to 10.

    In a scale of words, they are the likes of "Don't know".
    """
    if column.numbers is None and len(column.values) <= 2 * _MAX_LABELS:
        return tuple(filter(_NO_ANSWER_LABEL.search, map(str.strip, column.values.to_pylist())))
    numbers = np.unique(
        [] if column.numbers is None else column.numbers[np.isfinite(column.numbers)]
    )
    is_code = np.isin(numbers, _CODES)
    scale = numbers[~is_code]
    is_short_scale = len(scale) > 1 and np.abs(scale).max() <= 10
    return tuple(map(number_text, numbers[is_code])) if is_short_scale else ()


def without_codes(column: EncodedColumn, codes: Sequence[str]) -> EncodedColumn:
    """The column, with a blank in place of each of these values."""
    if not codes:
        return column
    is_code = np.logical_or.reduce([equal_values(column, code) for code in codes])
    return replace(column, values=pc.if_else(pa.array(is_code), "", column.values))


def has_score(column: EncodedColumn) -> Mask:
    """For each row, whether it has a value in the column: a number, if that is one of numbers."""
    is_given = is_present(column.values) if column.numbers is None else np.isfinite(column.numbers)
    return is_given[column.codes]


def scale_points(column: EncodedColumn) -> list[float]:
    """The column's numbers in order, or its deciles if they are many. Labels have none."""
    if column.numbers is None:
        return []
    points = np.unique(column.numbers[np.isfinite(column.numbers)])
    if len(points) > 2 * _MAX_LABELS:
        deciles = np.nanquantile(
            column.numbers[column.codes], np.linspace(0, 1, 11), method="nearest"
        )
        points = np.unique(deciles)
    return list(points.tolist())


def guess_poor(column: EncodedColumn) -> tuple[str, ...]:
    """Row filters for the lower half of a scale of numbers, or for the labels that sound poor."""
    if column.numbers is not None:
        cut = low_score_cut(column.numbers[column.codes])
        return () if cut is None else (write_condition(column.name, "<", number_text(cut)),)
    labels = {label.strip().lower(): label.strip() for label in column.values.to_pylist()}
    return tuple(
        write_condition(column.name, "=", each)
        for each in labels.values()
        if _POOR_LABEL.search(each)
    )


def low_score_cut(scores: Floats) -> float | None:
    """The middle of the scale, under which scores are low; None if they are all the same."""
    known = scores[np.isfinite(scores)]
    if not len(known) or known.min() == known.max():
        return None
    ends = np.quantile(known, [_STRAY_SHARE, 1 - _STRAY_SHARE], method="nearest")
    is_stretched = np.ptp(known) > 4 * np.ptp(ends) > 0  # by a few mistyped numbers
    middle = float(ends.mean() if is_stretched else (known.min() + known.max()) / 2)
    return float(f"{middle:.2g}") if np.any(known % 1) else math.ceil(middle)
