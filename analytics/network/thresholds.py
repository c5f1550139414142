"""Choose thresholds for pairs: the defaults, and the nearest ones when no pair passes."""

import math
from collections.abc import Callable
from functools import partial

import numpy as np

from wordbasket.analytics.arrays import Floats, Ints
from wordbasket.analytics.documents.description import too_many_message
from wordbasket.analytics.errors import Fix
from wordbasket.analytics.matrix.doc_term import DocTermMatrix
from wordbasket.analytics.network.pairs import (
    PairQuery,
    ScoredPairs,
    TooManyPairsError,
    find_pairs,
    focus_pairs,
    qualifying_counts,
)
from wordbasket.analytics.wording import Nouns

PairFinder = Callable[[PairQuery], ScoredPairs]  # `find_pairs` on one matrix, behind a cache

_TARGET_EDGES, _TOLERANCE = 70, 10  # a readable network has 60 to 80 edges
_COMMON_PAIRS = 3000  # the edges are picked from about this many of the commonest pairs
_RELIABLE_COUNT = 5  # a pair in fewer documents may well be chance
_ENOUGH_PAIRS = 500  # the default minimum count falls until so many pairs have a positive phi
_ENOUGH_AT_COUNT = {_RELIABLE_COUNT: 10, 3: 5, 2: 1}  # or, at these low counts, so many
_ROUND_COUNTS = [1, 2, 3, *(step * 10**power for power in range(8) for step in (5, 10, 15, 20, 30))]
_MAX_TIED = 20_000  # pairs with the same top phi, which no threshold can thin out
_SLIDER_POSITIONS = 41


def default_min_count(matrix: DocTermMatrix, find: PairFinder, query: PairQuery) -> int:
    """The highest round minimum count that leaves enough pairs. The query's own is ignored."""
    ceiling = max(math.sqrt(matrix.total) / 3, _expected_common_count(matrix), _RELIABLE_COUNT)
    enough = _ENOUGH_PAIRS if query.focus is None else _TARGET_EDGES
    best_count, best_size = 1, 0
    for min_count in (count for count in reversed(_ROUND_COUNTS) if count <= ceiling):
        query = query._replace(min_count=min_count)
        try:
            pairs = _readable(find(query) if query.focus is None else focus_pairs(matrix, query))
        except TooManyPairsError as error:
            return best_count if best_size else _readable_count(find, query, error.safe_count)
        if pairs is None:
            return best_count if best_size else _readable_count(find, query, min_count + 1)
        if (size := int(np.count_nonzero(pairs.cutoff > 0))) > best_size:
            best_count, best_size = min_count, size
        if best_size >= _ENOUGH_AT_COUNT.get(min_count, enough):
            break
    return best_count


def default_phi(cutoffs: Floats) -> float:
    """The roundest threshold that keeps about `_TARGET_EDGES` of the pairs with these cutoffs."""
    positive = np.sort(cutoffs[cutoffs > 0])[::-1]
    if not len(positive):
        return 0.0
    target = min(_TARGET_EDGES, len(positive))
    for steps in (10, 20, 100, 200, 1000):
        below = round_down(positive[target - 1], steps)
        for phi in (below, round(below + 1 / steps, 3)):
            passing = np.count_nonzero(cutoffs >= phi)
            if phi > 0 and abs(passing - target) <= _TOLERANCE * target // _TARGET_EDGES:
                return phi
    return round_down(positive[target - 1], 100)


def round_down(value: float, steps: int) -> float:
    """The largest multiple of 1 / `steps` that `value` reaches."""
    nearest = round(value * steps)
    return (nearest if nearest / steps <= value else nearest - 1) / steps


def counts_by_phi(cutoffs: Floats) -> tuple[Floats, Ints]:
    """Evenly spaced thresholds from 0 to a round maximum, and how many pairs pass each."""
    end = max(-round_down(-cutoffs.max(initial=0), 20), 0.05)
    thresholds = np.linspace(0, end, _SLIDER_POSITIONS).round(6)
    between = np.histogram(cutoffs, np.append(thresholds, np.inf))[0]
    return thresholds, np.cumsum(between[::-1])[::-1]


def why_no_pairs(
    matrix: DocTermMatrix, find: PairFinder, query: PairQuery, phi: float, nouns: Nouns
) -> tuple[str, tuple[Fix, ...]]:
    """A message that names the threshold or filter at fault, and fixes that each give a pair."""
    focus = "" if query.focus is None else f' with "{matrix.names[query.focus].as_py()}"'
    if query.without and _any_passes(_try_find(find, query._replace(without=())), phi):
        message = f'Every pair that passes has one of the {nouns.words} under "Without".'
        return message, (Fix(f"Show those {nouns.words}", {"pairs.without": ()}),)

    if len(cutoffs := find(query).cutoff):
        nearest = _highest_phi(cutoffs)
        message = f"No pair{focus} reaches phi {phi:g}. The strongest has {nearest:g}."
        values = dict.fromkeys([nearest, min(nearest, default_phi(cutoffs))])
        return message, tuple(Fix(f"Lower phi to {each:g}", {"pairs.phi": each}) for each in values)

    message = f"No pair{focus} is in {query.min_count:,} {nouns.documents}"
    message += ", which is the minimum count."
    overflowing, empty = 0, query.min_count  # bisect for a count between these that leaves pairs
    while empty - overflowing > 1:
        middle = (overflowing + empty) // 2
        lower = query._replace(min_count=middle)
        if _readable(_try_find(partial(find_pairs, matrix), lower)) is None:
            overflowing = middle
        elif len((pairs := find(lower)).cutoff):
            return message, (_min_count_fix(matrix, pairs, query, phi),)
        else:
            empty = middle
    if overflowing:
        return too_many_message(nouns, "pairs"), ()

    message = (
        f"No pair{focus} can be measured. A pair needs two {nouns.words} in the same "
        f"{nouns.document}, and neither may be in every {nouns.document}."
    )
    fixes = [Fix("Clear the focus", {"pairs.focus": None})] if focus else []
    if query.without:
        fixes.append(Fix(f"Show the hidden {nouns.words}", {"pairs.without": ()}))
    return message, tuple(fixes)


def _min_count_fix(matrix: DocTermMatrix, pairs: ScoredPairs, query: PairQuery, phi: float) -> Fix:
    """The highest minimum count that keeps one of these pairs, with a lower phi if need be."""
    new_phi = phi if _any_passes(pairs, phi) else _highest_phi(pairs.cutoff)
    rows = np.flatnonzero(pairs.cutoff >= new_phi)
    counts = qualifying_counts(matrix.frequency, matrix.total, pairs.counts(slice(None)), query)
    count = int(counts[rows[pairs.has_focus(rows)]].max())
    label, changes = f"Lower the minimum count to {count:,}", {"pairs.min_count": count}
    if new_phi == phi:
        return Fix(label, changes)
    return Fix(f"{label} and phi to {new_phi:g}", {**changes, "pairs.phi": new_phi})


def _try_find(find: PairFinder, query: PairQuery) -> ScoredPairs | None:
    try:
        return find(query)
    except TooManyPairsError:
        return None


def _readable(pairs: ScoredPairs | None) -> ScoredPairs | None:
    """The pairs, or None if so many tie among the strongest that no phi leaves a modest table."""
    if pairs is None or len(pairs.cutoff) <= _MAX_TIED:
        return pairs
    weakest = np.partition(pairs.cutoff, -_TARGET_EDGES)[-_TARGET_EDGES]
    is_tied = weakest > 0 and np.count_nonzero(pairs.cutoff >= weakest) > _MAX_TIED
    return None if is_tied else pairs


def _readable_count(find: PairFinder, query: PairQuery, lowest: int) -> int:
    """`lowest`, or else the first round minimum count above it, whose pairs are `_readable`."""
    counts = (lowest, *(count for count in _ROUND_COUNTS if count > lowest))
    return next(n for n in counts if _readable(_try_find(find, query._replace(min_count=n))))


def _any_passes(pairs: ScoredPairs | None, phi: float) -> bool:
    return pairs is not None and bool(np.any(pairs.cutoff >= phi))


def _highest_phi(cutoffs: Floats) -> float:
    return round_down(cutoffs.max(), 100) or round_down(cutoffs.max(), 10_000)


def _expected_common_count(matrix: DocTermMatrix) -> float:
    """The count that chance alone gives to the commonest pairs; long documents raise it."""
    frequency = np.sort(matrix.frequency[matrix.frequency < matrix.total])[-300:]
    products = np.outer(frequency, frequency)[np.triu_indices(len(frequency), 1)]
    if len(products) < _COMMON_PAIRS:
        return 0
    return float(np.partition(products, -_COMMON_PAIRS)[-_COMMON_PAIRS] / matrix.total)
