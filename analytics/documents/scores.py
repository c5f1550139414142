"""The column in which writers gave a score, such as a rating from 1 to 5."""

import math
import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import count

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from wordbasket.analytics.arrays import Floats, Mask
from wordbasket.analytics.conditions import parse_condition, write_condition
from wordbasket.analytics.documents.columns import EncodedColumn
from wordbasket.analytics.documents.filters import equal_values
from wordbasket.analytics.reading.guessing.names import Hint
from wordbasket.analytics.reading.guessing.profiles import Profile, profile_columns, share
from wordbasket.analytics.reading.table import FileTable
from wordbasket.analytics.reading.values import is_present
from wordbasket.analytics.wording import number_text

_MAX_POINTS = 101  # of a scale of numbers
_MAX_LABELS = 11  # of a scale of words
_STRAY_SHARE = 0.01
_CODES = (-999, -99, 77, 88, 97, 98, 99, 997, 998, 999, 9999)  # that surveys commonly use
_SCALE_TOPS = (4, 5, 6, 7, 10)
_SURE_ROWS, _SURE_SHARE = 30, 0.7  # on a scale, for the numbers beyond it to be codes
_NPS_CUT = 7
_GOOD = r"(satisfied|happy|likely|good|well)"
_POOR_LABEL = re.compile(
    r"(?i)^(?!.*\b(neither|nor|not (too )?bad)\b)(no$|.*\b(neg(ative)?|poor|bad|terrible|awful"
    rf"|detractor|disagree|(dis|un){_GOOD}|not (at all |very |so )?{_GOOD})\b)"
)
_SCALE_LABEL = re.compile(rf"(?i)\b({_GOOD}|excellent|agree|positive|neutral|neither|promoter)\b")
_NO_ANSWER_LABEL = re.compile(
    r"(?i)(do ?n.?t|do not) know|not (applicable|sure)|no (answer|opinion)|prefer not"
)
_VERDICT_NAME = re.compile(
    r"(?i)sentiment|polarity|csat|^overall\b|recommend|satisfied|bewertung|calificaci|puntuaci"
)


def guess_score(table: FileTable) -> str | None:
    """In a table of texts, the column named as a score that holds a scale; numbers preferred."""

    def is_score(column: Profile) -> bool:
        most = {"number": _MAX_POINTS, "category": _MAX_LABELS}.get(column.kind, 0)
        is_named = Hint.RATING.search(column.name) and not Hint.AMOUNT.search(column.name)
        is_named = is_named or (_VERDICT_NAME.search(column.name) and column.is_well_filled)
        return (
            bool(is_named)
            and 1 < len(column.counts) <= most
            and column.name not in table.reading.text
        )

    def preference(column: Profile) -> tuple[bool, ...]:
        is_named = Hint.RATING.fullmatch(column.name), Hint.RATING.search(column.name)
        is_whole = not any(cell.startswith("0.") for cell in column.examples)  # no probability
        return bool(is_named[1]) or is_whole, column.is_number, *map(bool, is_named)

    scores = filter(is_score, profile_columns(table.cells) if table.reading.shape == "text" else ())
    best = max(scores, key=preference, default=None)
    return best.name if best else None


def holds_opinions(column: Profile) -> bool:
    """Whether a column is called a score, or holds answers such as "Very good" and "Poor"."""
    if Hint.RATING.search(column.name) or _VERDICT_NAME.search(column.name):
        return True
    labels = column.examples
    return share(labels, lambda each: _SCALE_LABEL.search(each) or _POOR_LABEL.search(each)) > 0.5


def guess_no_score_codes(column: EncodedColumn) -> tuple[str, ...]:
    """The values that stand for no answer: "Don't know", or 99 or -1 beside a short scale."""
    if column.numbers is None:
        labels = column.values.to_pylist() if len(column.values) <= 2 * _MAX_LABELS else []
        return tuple(filter(_NO_ANSWER_LABEL.search, map(str.strip, labels)))
    numbers = np.unique(column.numbers[np.isfinite(column.numbers)])
    is_code = np.isin(numbers, _CODES)
    scale = numbers[~is_code]
    if len(scale) < 2 or np.abs(scale).max() > 10:
        is_code[:] = False
    return tuple(map(number_text, numbers[is_code | _is_off_scale(numbers, column)]))


def _is_off_scale(numbers: Floats, column: EncodedColumn) -> Mask:
    """Which of the column's numbers lie apart from a usual scale that most of its rows are on."""
    assert column.numbers is not None
    top = next(point for point in count(1) if point not in numbers) - 1
    could_reach_ten = top > 5 or 0 in numbers
    is_off = (numbers < 0) | (numbers > (max(top, 10) if could_reach_ten else top + 2))
    is_centred = np.isin([-1, -2], numbers).all()
    rows = column.numbers[column.codes]
    on_scale = np.count_nonzero((rows >= 0) & (rows <= top))
    is_sure = on_scale >= max(_SURE_ROWS, _SURE_SHARE * np.isfinite(rows).sum())
    return is_off & (top in _SCALE_TOPS and is_sure and is_off.sum() <= 3 and not is_centred)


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
        is_nps = (
            re.search(r"(?i)nps|recommend", column.name)
            and _NPS_CUT < np.nanmax(column.numbers) <= 10
        )
        cut = _NPS_CUT if is_nps else cut
        return () if cut is None else (write_condition(column.name, "<", number_text(cut)),)
    labels = {label.strip().lower(): label.strip() for label in column.values.to_pylist()}
    return tuple(
        write_condition(column.name, "=", each)
        for each in labels.values()
        if _POOR_LABEL.search(each)
    )


def mirrored_cut(column: EncodedColumn, condition: str) -> tuple[str, ...]:
    """The row filter that takes as much of the scale from its other end."""
    _, operator, value, _ = parse_condition(condition, [column.name])
    points = scale_points(column)
    cut = round(points[0] + points[-1] - column.required_bounds(value)[0], 9)
    opposite = operator.translate(str.maketrans("<>", "><"))
    return (write_condition(column.name, opposite, number_text(cut)),)


def low_score_cut(scores: Floats) -> float | None:
    """The middle of the scale, under which scores are low; None if they are all the same."""
    known = scores[np.isfinite(scores)]
    if not len(known) or known.min() == known.max():
        return None
    ends = np.quantile(known, [_STRAY_SHARE, 1 - _STRAY_SHARE], method="nearest")
    is_stretched = np.ptp(known) > 4 * np.ptp(ends) > 0  # by a few mistyped numbers
    middle = float(ends.mean() if is_stretched else (known.min() + known.max()) / 2)
    return float(f"{middle:.2g}") if np.any(known % 1) else math.ceil(middle)
