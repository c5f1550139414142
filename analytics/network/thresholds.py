"""Round starting thresholds that give a readable network."""

import math
from collections.abc import Callable

import numpy as np

from wordbasket.analytics.arrays import Floats, Ints
from wordbasket.analytics.matrix.doc_term import DocTermMatrix
from wordbasket.analytics.network.pairs import Pairs, Scope, TooManyPairsError, spokes_of

Counter = Callable[[int, Scope], Pairs]  # the pairs at a minimum count

LINKS = 70  # the links of a readable network, give or take _LEEWAY
_LEEWAY = 10
_COMMON_PAIRS = 3000  # the pairs that the links are picked from
_TRUSTED = 5  # a pair in fewer documents may well be a fluke
_CHOICE = 500  # the minimum count falls until so many pairs go together
_ENOUGH = {_TRUSTED: 10, 3: 5, 2: 1}  # or, at these counts, so many
_POSITIONS = 41
_ROUND = [1, 2, 3, *(step * 10**power for power in range(8) for step in (5, 10, 15, 20, 30))]


def starting_count(matrix: DocTermMatrix, counted: Counter, scope: Scope) -> int:
    """A minimum count that leaves a choice of pairs, and admits flukes only for want of any."""
    ceiling = max(math.sqrt(matrix.total) / 3, _count_of_common_pairs(matrix), _TRUSTED)
    best, most = 1, 0
    for least in (count for count in reversed(_ROUND) if count <= ceiling):
        try:
            if scope.focus is None:
                pairs = counted(least, scope)
            else:
                pairs = spokes_of(matrix, scope.focus, least, scope)
        except TooManyPairsError as error:
            return best if most else error.fitting
        if (found := int(np.count_nonzero(pairs.level > 0))) > most:
            best, most = least, found
        if most >= _ENOUGH.get(least, _CHOICE if scope.focus is None else LINKS):
            break
    return best


def starting_phi(levels: Floats) -> float:
    """The roundest threshold that about `LINKS` of the levels reach."""
    top = np.sort(levels[levels > 0])[::-1]
    if not len(top):
        return 0.0
    wanted = min(LINKS, len(top))
    for steps in (10, 20, 100, 200, 1000):
        below = round_down(top[wanted - 1], steps)
        for phi in (below, round(below + 1 / steps, 3)):
            passing = np.count_nonzero(levels >= phi)
            if phi > 0 and abs(passing - wanted) <= _LEEWAY * wanted // LINKS:
                return phi
    return round_down(top[wanted - 1], 100)


def round_down(value: float, steps: int) -> float:
    """The largest multiple of 1 / `steps` that `value` reaches."""
    nearest = round(value * steps)
    return (nearest if nearest / steps <= value else nearest - 1) / steps


def curve(levels: Floats) -> tuple[Floats, Ints]:
    """Positions along the phi slider, and how many of the levels reach each."""
    end = max(-round_down(-levels.max(initial=0), 20), 0.05)
    positions = np.linspace(0, end, _POSITIONS).round(6)
    between = np.histogram(levels, np.append(positions, np.inf))[0]
    return positions, np.cumsum(between[::-1])[::-1]


def _count_of_common_pairs(matrix: DocTermMatrix) -> float:
    """The count that chance alone gives to the commonest pairs; long documents raise it."""
    frequency = np.sort(matrix.frequency[matrix.frequency < matrix.total])[-300:]
    products = np.outer(frequency, frequency)[np.triu_indices(len(frequency), 1)]
    if len(products) < _COMMON_PAIRS:
        return 0
    return float(np.partition(products, -_COMMON_PAIRS)[-_COMMON_PAIRS] / matrix.total)
