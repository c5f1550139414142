"""The frame of the page, whose regions `rendering.py` fills."""

import dash_mantine_components as dmc
from dash import dcc, html

from wordbasket.analytics.reading.limits import MAX_FILE_BYTES
from wordbasket.components.figures.theme import FONT
from wordbasket.components.page import Content
from wordbasket.components.shell import header
from wordbasket.components.widgets.basic import aria, button

CHANNELS = ("page", "panel", "export", "save")

INDEX = f"""<!DOCTYPE html>
<html lang="en">
  <head>
    {{%metas%}}<title>{{%title%}}</title>
    <link rel="icon" href="assets/logo.svg">
    {{%css%}}
  </head>
  <body>
    {{%app_entry%}}
    <input id="file-input" type="file" multiple hidden data-limit="{MAX_FILE_BYTES}">
    <div id="tip" role="tooltip" aria-hidden="true" hidden></div>
    {{%config%}}{{%scripts%}}{{%renderer%}}
  </body>
</html>"""

_INPUTS = ("Autocomplete", "MultiSelect", "NumberInput", "Select", "Switch", "TagsInput")
_THEME = {
    "fontFamily": FONT,
    "primaryColor": "indigo",
    "primaryShade": 8,
    "defaultRadius": "md",
    "fontSizes": {"xs": "13px", "sm": "14px"},
    "components": {name: {"defaultProps": {"size": "xs"}} for name in (*_INPUTS, "TextInput")},
}


def layout() -> Content:
    result = html.Div(
        [
            html.Div(id="summary", role="status"),
            html.Div([html.Div(id="body", tabIndex=0), html.Div(id="table")], id="outputs"),
            _progress("page"),
        ],
        id="result",
    )
    work = html.Div(
        [
            html.Aside(id="sidebar", **aria(label="Settings")),
            html.Main([html.Div(id="tabs"), html.Div(id="toolbar"), result]),
        ],
        id="work",
    )
    panel = html.Aside(
        [html.Div(id="panel"), _progress("panel")],
        id="drawer",
        tabIndex=-1,
        **aria(label="Evidence"),
    )
    dialog = dmc.Modal(
        html.Div(id="dialog"),
        id="modal",
        size="lg",
        keepMounted=True,
        closeButtonProps=aria(label="Close"),
        transitionProps={"duration": 0},
    )
    stores = [dcc.Store(id=f"{name}-{way}") for name in CHANNELS for way in ("request", "reply")]
    toasts = html.Div(
        [html.Div(id="message", role="alert"), _progress("export"), _progress("upload")],
        id="toasts",
    )
    return dmc.MantineProvider(
        [
            html.Header(header.bare(), id="header"),
            html.Div(id="start"),
            work,
            panel,
            dialog,
            toasts,
            *stores,
        ],
        id="theme",
        theme=_THEME,
        defaultColorScheme="auto",
    )


def _progress(name: str) -> html.Div:
    """`assets/channel.js` shows it and moves its bar."""
    return html.Div(
        html.Div(
            [
                html.P(className="stage"),
                html.Div(html.Div(), className="bar"),
                button("Cancel", {"do": "cancel", "channel": name}, look="cancel"),
                button("Try again", {"do": "retry", "channel": name}, look="retry"),
            ]
        ),
        id=f"{name}-progress",
        className="progress",
    )
