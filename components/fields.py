"""How each field of a result is titled, explained and formatted."""

from collections.abc import Callable
from typing import Any, NamedTuple

from wordbasket.analytics.measures import CATALOGUE
from wordbasket.components import formats

_SHARES = ("support", "confidence", "reverse_confidence", "coverage", "probability", "share")


class Field(NamedTuple):
    name: str
    label: str
    explanation: str = ""
    format: Callable[[Any], str] = formats.plain
    width: int = 0  # a share of the spare width; 0 fits the label
    scale: int = 1  # the number shown is this many times the value

    @property
    def typed_scale(self) -> int:
        """What a number typed in the column's filter is divided by."""
        return 100 if self.format is formats.percent else self.scale

    def text(self, value: Any) -> str:
        if value is None:
            return ""
        return self.format(value if self.scale == 1 else value * self.scale)


def field(name: str, label: str = "", explanation: str = "", **details: Any) -> Field:
    """A field as the catalogue of measures describes it, unless told otherwise."""
    known = CATALOGUE.get(name) or (name.replace("_", " ").capitalize(), "")
    if name in _SHARES:
        details.setdefault("format", formats.percent)
    if name == "p_value":
        details.setdefault("format", formats.probability)
    return Field(name, label or known[0], explanation or known[1], **details)
