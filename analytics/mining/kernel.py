"""Eclat's inner loops, compiled by numba on first use and cached on disk."""

from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar, cast

import numpy as np
from numba import njit
from numba.extending import intrinsic

from wordbasket.analytics.arrays import Ints
from wordbasket.analytics.matrix.index_lists import IndexLists

F = TypeVar("F", bound=Callable[..., Any])

_SCAN_COST = 4  # reading one item of a document costs about as much as this many 64-bit words
_DENSE = 4  # an item is common if it is in at least one document in this many
_CHECK_EVERY = 256  # sets between looks at what the other threads have spent


class Budget(NamedTuple):
    """A budget that threads share. Each adds the cost of its sets to its own slot."""

    costs: Ints  # by length, up to the longest that is wanted
    limit: int
    spent: Ints
    slot: int


class _Start(NamedTuple):
    """Where a walk starts: the sets of this length that end in partners `first` to `stop`."""

    length: int
    first: int
    stop: int


_unsigned = np.uint64  # as an index, it spares numba's test for a negative one


def _compiled(function: F) -> F:
    return cast(F, njit(no_cpython_wrapper=True, no_cfunc_wrapper=True)(function))


def _compiled_entry(function: F) -> F:
    try:
        return cast(F, njit(nogil=True, cache=True)(function))
    except RuntimeError:  # no folder for the cache is writable, so each process compiles
        return cast(F, njit(nogil=True)(function))


@intrinsic  # type: ignore[untyped-decorator]
def _popcount(_context: Any, word: Any) -> Any:
    return word(word), lambda _context, builder, _signature, values: builder.ctpop(values[0])


@_compiled_entry
def mine_items(
    first: int,
    stop: int,
    by_item: IndexLists,
    by_document: IndexLists,
    min_count: int,
    budget: Budget,
    out: Ints,
) -> int:
    """Write the itemsets whose rarest item is in `range(first, stop)` to `out`, depth first.

    A row of `out` is a length, an item and a count. Returns the number of rows written, which
    are incomplete if the budget ends up overspent.
    """
    tally = np.empty(len(by_item.starts), np.int32)
    partners = np.empty(len(by_item.starts), np.int32)
    for other in range(len(tally)):
        tally[other], partners[other] = 0, other
    # When even the rarest item is common, cutting out partitions costs more than it saves.
    is_whole = by_item.starts[-1] == by_document.starts[-1]
    if first < stop and is_whole and by_item.starts[1] * _DENSE >= len(by_document.starts):
        whole = _Start(1, first, stop)
        return _descend(partners[: len(partners) - 1], by_document, whole, min_count, budget, out)
    rows = 0
    for item in range(first, stop):
        if _remaining(budget) < 0:
            break
        documents = by_item.values[by_item.starts[item] : by_item.starts[item + 1]]
        out[rows, 0], out[rows, 1], out[rows, 2] = 1, item, len(documents)
        rows += 1
        budget.spent[budget.slot] += budget.costs[1]
        if len(budget.costs) > 2:
            found, inside = _project(item, documents, by_document, min_count, tally, partners)
            pairs = _Start(2, 0, found)
            rows += _descend(partners[:found], inside, pairs, min_count, budget, out[rows:])
    return rows


def is_compiled() -> bool:
    return bool(cast(Any, mine_items).signatures)


@_compiled
def _remaining(budget: Budget) -> int:
    remaining = budget.limit
    for slot in range(len(budget.spent)):
        remaining -= budget.spent[slot]
    return remaining


@_compiled
def _project(
    item: int, documents: Ints, by_document: IndexLists, min_count: int, tally: Ints, partners: Ints
) -> tuple[int, IndexLists]:
    """Fill `partners` with the commoner items that are frequent in the item's `documents`.

    Returns how many there are, and for each document the places in `partners` of those that it
    holds. `tally` is scratch space, all zeros before and after.
    """
    starts, values = by_document
    entries = 0
    for document in documents:
        entries += starts[document + 1] - starts[document]
    inside = IndexLists(np.empty(len(documents) + 1, np.int64), np.empty(entries, np.int32))
    found = entries = 0
    for position in range(len(documents)):
        entry = starts[documents[position] + 1] - 1
        while values[_unsigned(entry)] > item:
            other = values[_unsigned(entry)]
            count = tally[_unsigned(other)] + 1
            tally[_unsigned(other)] = count
            partners[_unsigned(found)] = inside.values[_unsigned(entries)] = other
            found += count == min_count
            entries += 1
            entry -= 1
        inside.starts[position + 1] = entries
    _sort(partners[:found])
    for entry in range(entries):
        tally[_unsigned(inside.values[entry])] = 0
    for place in range(found):
        tally[partners[place]] = place + 1
    kept = start = inside.starts[0] = 0
    for position in range(1, len(inside.starts)):
        for entry in range(start, inside.starts[position]):
            place = tally[_unsigned(inside.values[_unsigned(entry)])]
            inside.values[_unsigned(kept)] = place - 1
            kept += place > 0
        start, inside.starts[position] = inside.starts[position], kept
    for place in range(found):
        tally[partners[place]] = 0
    return found, inside


@_compiled
def _sort(values: Ints) -> None:
    """Shell sort, which compiles in a fraction of the time that numba's own sort takes."""
    gap = len(values)
    while gap > 1:
        gap = gap // 3 + 1
        for stop in range(gap, len(values)):
            value, place = values[stop], stop
            while place >= gap and values[place - gap] > value:
                values[place] = values[place - gap]
                place -= gap
            values[place] = value


@_compiled
def _descend(
    partners: Ints, inside: IndexLists, start: _Start, min_count: int, budget: Budget, out: Ints
) -> int:
    """Write the itemsets that grow from `start` to `out`, and return how many there are.

    The search is depth first, on a stack of itemsets that each have a bit for each document.
    """
    depth, documents = len(budget.costs) - 1, len(inside.starts) - 1
    words = (documents + 63) // 64
    places = np.empty(len(partners) * (depth - start.length + 1) + 1, np.int32)
    counts = np.empty(len(places), np.int32)
    bits = np.empty((len(places), words), np.int64)
    _start_stack(len(partners), inside, places, counts, bits)
    tally = np.empty(len(partners), np.int32)
    scan = _SCAN_COST * (inside.starts[documents] // documents + 2)
    # The siblings still to visit at each length are `at[length]` to `end[length]` of the stack.
    at, end = np.empty(depth + 1, np.int64), np.empty(depth + 1, np.int64)
    length = start.length
    at[length], end[length] = start.first, len(partners)
    rows, spent, remaining = 0, budget.spent[budget.slot], budget.limit
    while length >= start.length and spent <= budget.limit and remaining >= 0:
        node, top = at[length], end[length]
        if node == (start.stop if length == start.length else top):
            length -= 1
            continue
        at[length] += 1
        out[rows, 0], out[rows, 1], out[rows, 2] = length, partners[places[node]], counts[node]
        rows += 1
        spent += budget.costs[length]
        if rows % _CHECK_EVERY == 0:
            budget.spent[budget.slot] = spent
            remaining = _remaining(budget)
        if length == depth:
            continue
        # A set in few documents finds its frequent siblings sooner by reading those documents.
        scanned = counts[node] * scan < (top - node) * words
        if scanned:
            _tally(bits[node], inside, tally)
        for sibling in range(node + 1, end[length]):
            if scanned and tally[places[sibling]] < min_count:
                continue
            count = 0
            for word in range(_unsigned(words)):
                count += _popcount(bits[_unsigned(node), word] & bits[_unsigned(sibling), word])
            if count >= min_count:
                for word in range(_unsigned(words)):
                    bits[_unsigned(top), word] = (
                        bits[_unsigned(node), word] & bits[_unsigned(sibling), word]
                    )
                places[top], counts[top] = places[sibling], count
                top += 1
        length += 1
        at[length], end[length] = end[length - 1], top
    budget.spent[budget.slot] = spent
    return rows


@_compiled
def _start_stack(partners: int, inside: IndexLists, places: Ints, counts: Ints, bits: Ints) -> None:
    for place in range(partners):
        places[place], counts[place] = place, 0
        for word in range(bits.shape[1]):
            bits[place, word] = 0
    for position in range(len(inside.starts) - 1):
        for entry in range(inside.starts[position], inside.starts[position + 1]):
            place = inside.values[_unsigned(entry)]
            counts[_unsigned(place)] += 1
            bits[_unsigned(place), position >> 6] |= 1 << (position & 63)


@_compiled
def _tally(bits: Ints, inside: IndexLists, tally: Ints) -> None:
    """Count each partner in the documents whose bits are set."""
    for place in range(len(tally)):
        tally[place] = 0
    for word in range(len(bits)):
        rest = bits[word]
        while rest:
            position = word * 64 + _popcount(~rest & (rest - 1))
            rest &= rest - 1
            for entry in range(inside.starts[position], inside.starts[position + 1]):
                tally[_unsigned(inside.values[_unsigned(entry)])] += 1
