"""How each field of a result is titled, explained and formatted."""

from collections.abc import Callable
from typing import Any, NamedTuple

from wordbasket.analytics import formats
from wordbasket.analytics.rules.measures import MEASURES
from wordbasket.analytics.settings.output import ShownAs


class Field(NamedTuple):
    """A column of a table as the dashboard shows it."""

    name: str
    label: str
    explanation: str = ""  # a template for `Nouns.fill`
    shown_as: ShownAs = "number"
    width: int = 0  # a share of the spare width; 0 fits the label
    scale: int = 1  # the number shown is this many times the value
    lower_is_better: bool = False  # for the colours of ▲ and ▼
    of_row: Callable[[dict[str, Any]], str] | None = None  # makes the text from the whole row

    def text(self, value: Any) -> str:
        if value is None:
            return ""
        if isinstance(value, float) or self.shown_as != "number":
            return formats.NUMBER_FORMATS[self.shown_as](value * self.scale)
        return formats.plain(value)


def field(name: str, label: str = "", explanation: str = "", **details: Any) -> Field:
    """A `Field`. What is not given comes from the measure of that name, or from the name."""
    if measure := MEASURES.get(name):
        label, explanation = label or measure.label, explanation or measure.explanation
        details.setdefault("shown_as", measure.shown_as)
    return Field(name, label or name.replace("_", " ").capitalize(), explanation, **details)
