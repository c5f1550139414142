"""How each field of a result is titled, explained and formatted."""

from collections.abc import Callable
from typing import Any, NamedTuple

from wordbasket.analytics.rules.measures import MEASURES
from wordbasket.components import formats

_FORMATS: dict[str, Callable[[Any], str]] = {
    "share": formats.percent,
    "probability": formats.probability,
}


class Field(NamedTuple):
    """A column of a table as the dashboard shows it."""

    name: str
    label: str
    explanation: str = ""  # a template for `Nouns.fill`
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
    """A `Field`. What is not given comes from the measure of that name, or from the name."""
    if measure := MEASURES.get(name):
        label, explanation = label or measure.label, explanation or measure.explanation
        details.setdefault("format", _FORMATS.get(measure.shown_as, formats.plain))
    return Field(name, label or name.replace("_", " ").capitalize(), explanation, **details)
