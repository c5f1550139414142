"""Convert a support between a share of N, a number of documents and a round number."""

import math
from decimal import ROUND_CEILING, ROUND_FLOOR, Decimal

_HIGH = [*range(100, 90, -1), *range(90, 5, -5)]  # per cent
_DIGITS = (7, 5, 4, 3, 2, 1.5, 1)


def min_count_for(share: float, total: int) -> int:
    """The fewest documents, and at least one, whose share of `total` reaches `share`.

    The product `share * total` can land just past a whole number, but a quotient that equals
    the share as a fraction equals it as a float.
    """
    count = max(math.ceil(share * total) - 1, 1)
    while total and count / total < share:
        count += 1
    return count


def support_for(count: int, total: int) -> float:
    """The support with the fewest digits that asks for exactly `count` documents."""
    shares = (rounded(count / total, digits) for digits in range(1, 13))
    return next(share for share in shares if min_count_for(share, total) == count)


def rounded(value: float, digits: int = 2, *, up: bool = False) -> float:
    """Rounded down, or up, to significant digits."""
    exact = Decimal(repr(float(value)))
    unit = Decimal(1).scaleb(exact.adjusted() - digits + 1)
    return float(exact.quantize(unit, ROUND_CEILING if up else ROUND_FLOOR))


def round_supports(total: int) -> dict[int, float]:
    """Round supports by the documents that they ask for, from all of them down to one."""
    shares = [percent / 100 for percent in _HIGH]
    powers = range(2, len(str(total)) + 2)
    shares += [float(f"{digit}e-{power}") for power in powers for digit in _DIGITS]
    supports: dict[int, float] = {}
    for share in shares:
        supports.setdefault(min_count_for(share, total), share)
    return supports
