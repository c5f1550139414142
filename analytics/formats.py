"""Numbers and words as people read them."""

import math
import re
from collections.abc import Callable, Sequence

from wordbasket.analytics.settings.output import ShownAs
from wordbasket.analytics.wording import listed

_RIGHT_TO_LEFT = re.compile("[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]")


def whole(value: float) -> str:
    return f"{value:,.0f}"


def percent(share: float) -> str:
    """Two or three digits, and never 100% or 0% for a share that is neither."""
    points = share * 100
    if 99.5 <= points < 100:
        return f"{math.floor(points * 10) / 10}%"
    return f"{points:.0f}%" if abs(points) >= 10 or not points else f"{_significant(points, 2)}%"


def decimal(value: float) -> str:
    """About three significant digits, with commas between thousands."""
    if math.isinf(value):
        return "∞" if value > 0 else "-∞"
    if abs(value) >= 100:
        return whole(value)
    if abs(value) >= 10:
        return f"{value:.1f}"
    return f"{value:.2f}" if abs(value) >= 0.1 or not value else _significant(value, 2)


def probability(value: float) -> str:
    return "< 0.0001" if value < 1e-4 else _significant(value, 2)


NUMBER_FORMATS: dict[ShownAs, Callable[[float], str]] = {
    "number": decimal,
    "share": percent,
    "probability": probability,
}


def side(words: Sequence[str]) -> str:
    """A side of a rule: "a + b"."""
    return " + ".join(map(isolated, words))


def and_list(words: Sequence[str]) -> str:
    """The user's words as "a, b and c"."""
    return listed(map(isolated, words))


def isolated(text: str) -> str:
    """Right-to-left text in Unicode isolates, so that it does not reorder what is beside it."""
    return f"\u2068{text}\u2069" if _RIGHT_TO_LEFT.search(text) else text


def plain(value: object) -> str:
    """Any cell of a table as text."""
    if isinstance(value, list | tuple):
        return side(value)
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, int):
        return whole(value)
    return decimal(value) if isinstance(value, float) else str(value)


def _significant(value: float, digits: int) -> str:
    value = float(f"{value:.{digits}g}")
    if abs(value) < 1e-6:
        return f"{value:.{digits - 1}e}"
    return f"{value:.{max(0, digits - 1 - math.floor(math.log10(abs(value))))}f}"
