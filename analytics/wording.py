"""Pieces of messages."""

from collections.abc import Callable, Iterable
from decimal import Decimal

Say = Callable[[str], str]  # rewords a sentence about documents and words for baskets and items


def counted(count: int, noun: str) -> str:
    """The noun may be singular or plural: "1 rule", "2 rules"."""
    return f"{count:,} {noun.removesuffix('s')}" + ("" if count == 1 else "s")


def listed(things: Iterable[str]) -> str:
    *first, last = things
    return f"{', '.join(first)} and {last}" if first else last


def written(value: float) -> str:
    """A threshold as a user would type it, without an exponent."""
    return f"{Decimal(repr(float(value))).normalize():f}"
