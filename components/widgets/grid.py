"""The table widget. The browser holds only the rows on screen; the server sorts and filters."""

from collections.abc import Iterator
from decimal import Decimal
from typing import Any

import dash_ag_grid as dag

from wordbasket.analytics.settings.output import Arrangement
from wordbasket.analytics.wording import Nouns, shortened
from wordbasket.components.actions import encode_actions
from wordbasket.components.fields import Field
from wordbasket.components.page import Content, Row, Tab, TabTable
from wordbasket.components.protocol import GridRow, GridRows, GridState, digest

_BLOCK = 50
_CELL_CHARACTERS = 400
_COLUMNS_THAT_FIT = 8
_NUMBER_SIGNS = {"greaterThanOrEqual": ">=", "lessThanOrEqual": "<=", "equals": "="}
_TEXT_SIGNS = {"contains": "~", "notContains": "!~"}


def grid(table: TabTable, identifier: str, nouns: Nouns) -> Content:
    """An AG Grid with no rows. `assets/grid.js` feeds it from `block`."""
    columns = [_column(table, field, nouns) for field in table.fields]
    if len(columns) > _COLUMNS_THAT_FIT:
        for column in columns[: table.pinned]:
            column |= {"pinned": "left", "width": column["minWidth"] + 30}
    if table.buttons:
        columns.append({"field": "$row", "headerName": "Edit", "cellRenderer": "Buttons"})
        columns[-1] |= {"sortable": False, "width": 170, "pinned": "right"}
    return dag.AgGrid(
        id={"grid": identifier},
        rowModelType="infinite",
        columnDefs=columns,
        className="grid clickable" if table.opens else "grid",
        style={"height": "100%"},
        dashGridOptions={
            "cacheBlockSize": _BLOCK,
            "maxBlocksInCache": 6,
            "maxConcurrentDatasourceRequests": -1,
            "rowBuffer": 3,
            "rowHeight": 34,
            "headerHeight": 38,
            "animateRows": False,
            "tooltipShowDelay": 400,
            "suppressFieldDotNotation": True,
            "suppressMovableColumns": True,
            "suppressNoRowsOverlay": True,
        },
    )


def block(tab: Tab, table: TabTable, start: int) -> GridRows:
    """The rows from `start` on, formatted, with what a click on each does."""
    part = table.rows[start : start + _BLOCK].select(*(each.name for each in table.fields))
    identifier = digest([tab.key, tab.command, [each[:3] for each in table.fields]])
    rows = [_row(table, values) for values in part.records()]
    return GridRows(identifier, tab.table_name, len(table.rows), rows)


def arrangement(table: TabTable, state: GridState) -> Arrangement:
    """The grid's sort and filters in the words of the command line."""
    shown = {field.name: field for field in table.fields}
    sort = [
        key["colId"] + (":desc" if key["sort"] == "desc" else "")
        for key in state.sort
        if key["colId"] in table.rows.columns
    ]
    having = [
        condition
        for name, model in state.filter.items()
        if name in shown
        for condition in _conditions(shown[name], model)
    ]
    return Arrangement(sort=tuple(sort), having=tuple(having))


def _conditions(field: Field, model: dict[str, Any]) -> Iterator[str]:
    def typed(value: float) -> str:
        return f"{Decimal(str(value)) / field.typed_scale:f}"

    if model["type"] in _TEXT_SIGNS:
        yield f"{field.name}{_TEXT_SIGNS[model['type']]}{model['filter']}"
    elif model["type"] == "inRange":
        yield f"{field.name}>={typed(model['filter'])}"
        yield f"{field.name}<={typed(model['filterTo'])}"
    else:
        yield f"{field.name}{_NUMBER_SIGNS[model['type']]}{typed(model['filter'])}"


def _column(table: TabTable, field: Field, nouns: Nouns) -> dict[str, Any]:
    column: dict[str, Any] = {
        "field": field.name,
        "headerName": field.label,
        "headerTooltip": nouns.fill(field.explanation) or None,
        "flex": field.width or 1,
        "minWidth": max(36 + 7 * min(len(field.label), 24), 54 * field.width, 72),
        "filterParams": {"maxNumConditions": 1, "buttons": ["reset"], "debounceMs": 250},
    }
    if not table.rows.is_numeric(field.name):
        column["filterParams"]["filterOptions"] = list(_TEXT_SIGNS)
        return column | {"filter": "agTextColumnFilter", "cellClass": "words"}
    column["filterParams"]["filterOptions"] = [*_NUMBER_SIGNS, "inRange"]
    if field.name == "confidence":
        column["cellStyle"] = {"function": "meter(params.value)"}
    return column | {
        "filter": "agNumberColumnFilter",
        "type": "rightAligned",
        "sortingOrder": ["desc", "asc", None],
    }


def _row(table: TabTable, values: Row) -> GridRow:
    buttons = table.buttons(values) if table.buttons else {}
    return GridRow(
        {f.name: shortened(f.text(values[f.name]), _CELL_CHARACTERS) for f in table.fields},
        encode_actions(table.opens(values)) if table.opens else "",
        {label: encode_actions(action) for label, action in buttons.items()},
    )
