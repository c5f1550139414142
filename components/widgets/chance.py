"""The note that says how much of a result is not significant."""

from dash import html

from wordbasket.analytics.tables.lazy_table import LazyTable
from wordbasket.components.actions import change
from wordbasket.components.page import Content
from wordbasket.components.widgets.basic import button

_MAX_TESTED = 50_000  # rows; testing more at each move of a slider would hold it up


def chance_note(rows: LazyTable, section: str) -> Content:
    """How many rules or pairs are not significant, with a button that hides them; or None.

    `section` is that of their settings, "rules" or "pairs".
    """
    if len(rows) > _MAX_TESTED or not (count := len(rows) - int(rows.values("significant").sum())):
        return None
    hide = button("Hide", change({f"{section}.significant": True}), look="link")
    why = "Chance could explain them, or the fact that longer rows hold more of everything."
    return html.Span([f"{count:,} not significant. ", hide], title=why)
