"""Pieces of the messages about itemsets and rules."""

from collections.abc import Callable
from decimal import Decimal

Say = Callable[[str], str]  # rewords a sentence about documents and words for baskets and items


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}" + ("" if count == 1 else "s")


def written(value: float) -> str:
    """A threshold as a user would type it, without an exponent."""
    return f"{Decimal(repr(float(value))).normalize():f}"
