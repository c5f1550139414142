"""What the filters hide, where to drag the sliders, and what to blame for an empty table."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from wordbasket.analytics.arrays import Floats, Ints, Mask
from wordbasket.analytics.errors import Fix
from wordbasket.analytics.mining.support import min_count_for
from wordbasket.analytics.rules.filters import THRESHOLDS, WORD_FILTERS, Sieve
from wordbasket.analytics.rules.obstacles import described, obstacles
from wordbasket.analytics.wording import listed, number_text

POSITIONS = 41
_MOST_FIXES = 3


class Hidden(NamedTuple):
    """Rules that reach both thresholds, and that this filter is the first to hide."""

    setting: str
    rules: int
    reason: str  # completes "12 hidden …"
    fix: Fix


class Curve(NamedTuple):
    """How many rules would be shown at each position of a slider; NaN where it is unknown."""

    positions: Floats
    rules: Floats


class Advice(NamedTuple):
    message: str
    fixes: tuple[Fix, ...] = ()


def hidden(sieve: Sieve) -> tuple[Hidden, ...]:
    left = {name: int(np.count_nonzero(mask)) for name, mask in sieve.stages()}
    before = dict(zip(list(left)[1:], left.values(), strict=False))
    return tuple(
        Hidden(name, before[name] - left[name], _reason(sieve, name), _release(name))
        for name in left
        if name not in THRESHOLDS and before[name] > left[name]
    )


def support_curve(sieve: Sieve, low: float, high: float, floor: int) -> Curve:
    """Along a logarithmic slider, for rules that were mined at `floor` documents."""
    positions = np.geomspace(low, high, POSITIONS)
    counts = np.array([min_count_for(share, sieve.rules.matrix.total) for share in positions])
    passing = sieve.folded(sieve.passing(but=["support"]))
    both = sieve.rules.both.compress(passing)
    found = _at_least(both, counts)
    if sieve.settings.significant:  # a lower support searches more, and so asks for more
        first = sieve.scores.first_significant(np.flatnonzero(passing), counts)
        doubtful = np.minimum(first, counts.searchsorted(both, side="right"))
        found -= _at_least(doubtful, np.arange(1, POSITIONS + 1))
    return Curve(positions, np.where(counts >= floor, found, np.nan))


def confidence_curve(sieve: Sieve) -> Curve:
    positions = np.arange(POSITIONS) / (POSITIONS - 1)
    passing = sieve.significant(sieve.passing(but=["confidence"]), sieve.thresholds.count)
    confidences = sieve.rules.confidence.compress(sieve.folded(passing))
    return Curve(positions, _at_least(confidences, positions).astype(float))


def blame(sieve: Sieve, say: Callable[[str], str]) -> Advice:
    """For an empty table: the fewest checks that stand before a rule, and the nearest values."""
    failures = _failures(sieve)
    names = list(failures)
    patterns = sum(failed.astype(np.int32) << bit for bit, failed in enumerate(failures.values()))
    found = np.flatnonzero(np.bincount(patterns))
    # The user chose the filters, so a way that only moves the thresholds comes first.
    filters, checks = np.bitwise_count(found >> len(THRESHOLDS)), np.bitwise_count(found)
    chosen: list[int] = []
    for pattern in found[np.lexsort((checks, filters))].tolist():
        if len(chosen) < _MOST_FIXES and all(other & ~pattern for other in chosen):
            chosen.append(pattern)
    ways = [[name for bit, name in enumerate(names) if pattern >> bit & 1] for pattern in chosen]
    fixes = (
        _fix(sieve, way, np.flatnonzero(patterns == pattern), say)
        for way, pattern in zip(ways, chosen, strict=True)
    )
    culprits = [described(sieve, name) for name in names if any(name in way for way in ways)]
    return Advice(f"No rule passes {listed(culprits)}.", tuple(fixes))


def _failures(sieve: Sieve) -> dict[str, Mask]:
    failures = {name: ~passed for name, passed in sieve.checks.items()}
    if sieve.settings.significant:
        least = np.minimum(sieve.rules.both, sieve.thresholds.count)
        failures["significant"] = ~sieve.scores.significant(np.arange(len(least)), least)
    return failures


def _fix(sieve: Sieve, names: list[str], rows: Ints, say: Callable[[str], str]) -> Fix:
    """Let in the one of `rows` that comes nearest to passing the checks with these names."""
    rules = sieve.rules
    nearness = {
        "support": rules.both,
        "confidence": rules.confidence,
        "lift": rules.lift,
        "max_lift": -rules.lift,
        "min_length": rules.length,
        "min_gain": rules.sides.gain,
    }
    for name in filter(nearness.__contains__, names):
        rows = rows[nearness[name][rows] == nearness[name][rows].max()]
    fixes = [each.fixes[0] for each in obstacles(sieve, int(rows[0]), say)]
    labels = [fixes[0].label, *(fix.label[0].lower() + fix.label[1:] for fix in fixes[1:])]
    return Fix(listed(labels), {path: new for fix in fixes for path, new in fix.changes.items()})


def _at_least(values: Ints | Floats, thresholds: Ints | Floats) -> Ints:
    return len(values) - np.sort(values).searchsorted(thresholds.astype(values.dtype))


def _reason(sieve: Sieve, name: str) -> str:
    gain = number_text(sieve.settings.min_gain)
    return {
        "hide_redundant": "as redundant",
        "min_gain": f"for adding less than {gain} in confidence",
        "significant": "as not significant",
        "fold": "as mirror images",
    }.get(name) or f"by {described(sieve, name)}"


def _release(name: str) -> Fix:
    off = {"lift": None, "max_lift": None, "min_length": 2, "marked": "all", "min_gain": 0}
    return Fix("Show them", {f"rules.{name}": () if name in WORD_FILTERS else off.get(name, False)})
