"""What the filters hide, why one rule is missing, and what to change when no rule is left."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from wordbasket.analytics.arrays import Ints
from wordbasket.analytics.errors import Fix
from wordbasket.analytics.rules.filters import THRESHOLD_FILTERS, Advice, Filter, Selection
from wordbasket.analytics.wording import listed

_MAX_FIXES = 3


class HiddenRules(NamedTuple):
    """Rules that reach both thresholds, and that one filter is the first to hide."""

    path: str  # of the filter's setting
    rules: int
    reason: str  # completes "12 hidden …"
    fix: Fix


def hidden_rules(selection: Selection) -> tuple[HiddenRules, ...]:
    """An entry for each filter that hides any."""
    among, hidden = np.ones(len(selection.rules), bool), []
    for each in selection.filters:
        before, among = np.count_nonzero(among), selection.narrowed(among, each)
        if (lost := int(before - np.count_nonzero(among))) and each not in THRESHOLD_FILTERS:
            fix = Fix("Show them", {each.path: each.switching_off(selection)})
            hidden.append(HiddenRules(each.path, lost, each.reason(selection), fix))
    return tuple(hidden)


def obstacles(selection: Selection, row: int, ignoring: Sequence[Filter] = ()) -> list[Advice]:
    """Advice for each filter that the rule in this row fails; none if the rule is shown."""
    filters = [each for each in selection.filters if each not in ignoring]
    failed = [each for each in filters if each.fails(selection)[row]]
    if not failed and not selection.passing(ignoring=ignoring)[row]:  # folded into its mirror
        failed = [each for each in filters if selection.passing(ignoring=[each])[row]]
    return [each.obstacle(selection, row) for each in failed]


def why_no_rules(selection: Selection) -> Advice:
    """Names the filters that hide every rule, with up to three ways to let some rule in."""
    filters = selection.filters
    # A rule's pattern has a bit for each filter that it fails, the two thresholds lowest.
    patterns = sum(
        each.fails(selection).astype(np.int32) << bit for bit, each in enumerate(filters)
    )
    distinct = np.flatnonzero(np.bincount(patterns))
    # The user chose the other filters, so a way that only moves the thresholds comes first.
    order = np.lexsort(np.bitwise_count([distinct, distinct >> len(THRESHOLD_FILTERS)]))
    ways: dict[int, list[Filter]] = {}
    for pattern in distinct[order].tolist():
        if len(ways) < _MAX_FIXES and all(other & ~pattern for other in ways):
            ways[pattern] = [each for bit, each in enumerate(filters) if pattern >> bit & 1]
    fixes = (_fix(selection, way, np.flatnonzero(patterns == key)) for key, way in ways.items())
    named = [each.phrase(selection) for each in filters if any(each in w for w in ways.values())]
    return Advice(f"No rule passes {listed(named)}.", tuple(fixes))


def _fix(selection: Selection, failed: list[Filter], rows: Ints) -> Fix:
    """The change that lets in the one of `rows` that is nearest to passing these filters."""
    for each in failed:
        rows = each.nearest(selection, rows)
    fixes = [each.obstacle(selection, int(rows[0])).fixes[0] for each in failed]
    labels = [fixes[0].label, *(fix.label[0].lower() + fix.label[1:] for fix in fixes[1:])]
    return Fix(listed(labels), {path: new for fix in fixes for path, new in fix.changes.items()})
