"""Why no pair is left, and the nearest settings that leave some."""

from dataclasses import replace

import numpy as np

from wordbasket.analytics.errors import Fix
from wordbasket.analytics.matrix.doc_term import DocTermMatrix
from wordbasket.analytics.network.pairs import Pairs, Scope, TooManyPairsError, evidence
from wordbasket.analytics.network.thresholds import Counter, round_down, starting_phi


def why_no_pairs(
    matrix: DocTermMatrix, counted: Counter, phi: float, least: int, scope: Scope, is_text: bool
) -> tuple[str, tuple[Fix, ...]]:
    """A message that names the threshold or filter to blame, and fixes that each give a pair."""
    word, document = ("word", "document") if is_text else ("item", "basket")
    subject = "No pair"
    if scope.focus is not None:
        subject += f' with "{matrix.names[scope.focus].as_py()}"'

    if scope.without and _passes(_attempt(counted, least, replace(scope, without=())), phi):
        message = f'Every pair that passes has one of the {word}s under "Without".'
        return message, (Fix(f"Show those {word}s", {"pairs.without": ()}),)

    levels = counted(least, scope).level
    if len(levels):
        nearest = _nearest_phi(levels.max())
        message = f"{subject} reaches phi {phi:g}. The strongest has {nearest:g}."
        values = dict.fromkeys([nearest, min(nearest, starting_phi(levels))])
        return message, tuple(Fix(f"Lower phi to {each:g}", {"pairs.phi": each}) for each in values)

    fix, too_many = _lower_count(matrix, counted, phi, least, scope)
    message = f"{subject} is in {least:,} {document}s, which is the minimum count."
    if fix:
        return message, (fix,)
    if too_many:
        advice = f"Remove duplicates, or split long {document}s."
        return f"{message} A lower one gives more pairs than the limit. {advice}", ()

    message = (
        f"{subject} can be measured. A pair needs two {word}s that share a {document}, "
        f"and neither may be in every {document}."
    )
    filters = [
        (scope.focus is not None, Fix("Clear the focus", {"pairs.focus": None})),
        (scope.without, Fix(f"Show the hidden {word}s", {"pairs.without": ()})),
    ]
    return message, tuple(fix for is_set, fix in filters if is_set)


def _lower_count(
    matrix: DocTermMatrix, counted: Counter, phi: float, least: int, scope: Scope
) -> tuple[Fix | None, bool]:
    """The highest minimum count that leaves a pair, and whether lower ones left too many."""
    crowded, empty = 0, least
    while empty - crowded > 1:
        middle = (crowded + empty) // 2
        pairs = _attempt(counted, middle, scope)
        if pairs is None:
            crowded = middle
        elif len(pairs.level):
            return _count_fix(matrix, pairs, phi, scope), False
        else:
            empty = middle
    return None, crowded > 0


def _count_fix(matrix: DocTermMatrix, pairs: Pairs, phi: float, scope: Scope) -> Fix:
    lowered = phi if _passes(pairs, phi) else _nearest_phi(pairs.level.max())
    kept = np.flatnonzero(pairs.level >= lowered)
    kept = kept[pairs.focused(kept)]
    count = int(evidence(matrix, pairs.first, pairs.second, pairs.both, scope)[kept].max())
    label, changes = f"Lower the minimum count to {count:,}", {"pairs.min_count": count}
    if lowered == phi:
        return Fix(label, changes)
    return Fix(f"{label} and phi to {lowered:g}", {**changes, "pairs.phi": lowered})


def _attempt(counted: Counter, least: int, scope: Scope) -> Pairs | None:
    try:
        return counted(least, scope)
    except TooManyPairsError:
        return None


def _passes(pairs: Pairs | None, phi: float) -> bool:
    return pairs is not None and bool(np.any(pairs.level >= phi))


def _nearest_phi(level: float) -> float:
    return round_down(level, 100) or round_down(level, 10_000)
