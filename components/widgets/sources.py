"""The control for the column of sources that drivers or trends allow for."""

from wordbasket.components.page import Content, Context
from wordbasket.components.widgets.controls import control

_MAX_VALUES = 200


def source_control(context: Context, path: str) -> Content:
    """A choice among the columns of a few values. It shows the guess until one is chosen."""
    kinds = "category", "number", "id"
    names = [c.name for c in context.columns if c.kind in kinds and 1 < c.distinct <= _MAX_VALUES]
    return control(context, path, {"none": "Nothing", **dict(zip(names, names, strict=True))})
