"""Drop-down menus."""

import dash_mantine_components as dmc

from wordbasket.components.actions import Action, on_click
from wordbasket.components.page import Content

TABLE_FORMATS = {"xlsx": "Excel", "json": "JSON", "parquet": "Parquet"}


def menu(
    face: Content,
    sections: dict[str, dict[str, Action]],
    position: str,
    look: str = "",
    **details: str,
) -> Content:
    """`sections` holds actions by label, by the section's title. `details` go on the button."""
    items = []
    for title, entries in sections.items():
        items += [dmc.MenuLabel(title)] if entries and title else []
        items += [dmc.MenuItem(label, **on_click(action)) for label, action in entries.items()]
    # The library wraps its target and puts the menu's ARIA state on the wrapper.
    wrapper = {"component": "button", "className": f"button {look}", "w": None, **details}
    content = [dmc.MenuTarget(face, boxWrapperProps=wrapper), dmc.MenuDropdown(items)]
    return dmc.Menu(content, position=position, transitionProps={"duration": 0})
