"""The frame of the page, whose regions `rendering.py` fills."""

from typing import Literal, get_args

import dash_mantine_components as dmc
from dash import dcc, html

from wordbasket.analytics.reading.limits import MAX_FILE_BYTES
from wordbasket.components.figures.theme import FONT
from wordbasket.components.page import Content
from wordbasket.components.protocol import Cancel, Channel, Config, Retry, to_json
from wordbasket.components.shell import header
from wordbasket.components.widgets.basic import aria, button
from wordbasket.components.widgets.controls import SLIDER_STEPS, SLIDERS

INDEX = """<!DOCTYPE html>
<html lang="en">
  <head>
    {%metas%}<title>{%title%}</title>
    <link rel="icon" href="assets/logo.svg">
    {%css%}
  </head>
  <body>
    {%app_entry%}
    <input id="file-input" type="file" multiple hidden>
    <div id="tip" role="tooltip" aria-hidden="true" hidden></div>
    <div id="drop-overlay" aria-hidden="true"><strong id="drop-effect"></strong></div>
    {%config%}{%scripts%}{%renderer%}
  </body>
</html>"""

_INPUTS = ("Autocomplete", "MultiSelect", "Select", "Switch", "TagsInput")
_THEME = {
    "fontFamily": FONT,
    "primaryColor": "indigo",
    "primaryShade": 8,
    "defaultRadius": "md",
    "fontSizes": {"xs": "13px", "sm": "14px"},
    "components": {name: {"defaultProps": {"size": "xs"}} for name in (*_INPUTS, "TextInput")},
}


def layout() -> Content:
    outputs = html.Div([html.Div(id="body", tabIndex=0), html.Div(id="table")], id="outputs")
    result = [html.Div(id="summary", role="status"), outputs, _progress("page")]
    main = html.Main([html.Div(id="tabs"), html.Div(id="toolbar"), html.Div(result, id="result")])
    evidence = [html.Div(id="panel"), _progress("panel")]
    dialog = dmc.Modal(
        html.Div(id="dialog"),
        id="modal",
        size="lg",
        keepMounted=True,
        closeButtonProps=aria(label="Close"),
        transitionProps={"duration": 0},
    )
    toasts = [html.Div(id="message", role="alert"), _progress("export"), _progress("upload")]
    content = [
        html.Header(header.start_header(), id="header"),
        html.Div(id="start"),
        html.Div([html.Aside(id="sidebar", **aria(label="Settings")), main], id="work"),
        html.Aside(evidence, id="drawer", tabIndex=-1, **aria(label="Evidence")),
        dialog,
        html.Div(toasts, id="toasts"),
        dcc.Store("config", data=to_json(Config(SLIDERS, SLIDER_STEPS, MAX_FILE_BYTES))),
        *(dcc.Store(f"{name}-{way}") for name in get_args(Channel) for way in ("request", "reply")),
    ]
    return dmc.MantineProvider(content, theme=_THEME, defaultColorScheme="auto")


def _progress(work: Channel | Literal["upload"]) -> html.Div:
    """A progress bar, which `assets/channel.js` shows and moves."""
    content = [
        html.P(id=f"{work}-stage"),
        html.Div(html.Div(), className="bar"),
        button("Cancel", Cancel(work), look="cancel"),
        None if work == "upload" else button("Try again", Retry(work), look="retry"),
    ]
    return html.Div(html.Div(content), id=f"{work}-progress", className="progress")
