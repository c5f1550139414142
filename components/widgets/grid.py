"""The table widget. The browser holds only the rows on screen; the server sorts and filters."""

from typing import Any

import dash_ag_grid as dag

from wordbasket.analytics.settings.output import Columns
from wordbasket.analytics.tables.column_filters import filters_on
from wordbasket.analytics.wording import Nouns, shortened
from wordbasket.components.actions import encode_actions
from wordbasket.components.fields import Field
from wordbasket.components.page import Content, Row, Tab, TabTable
from wordbasket.components.protocol import GridRow, GridRows, digest

_BLOCK = 25
_CELL_CHARACTERS = 400
_COLUMNS_THAT_FIT = 8
_NUMBER_FILTERS = ["greaterThanOrEqual", "lessThanOrEqual", "equals", "inRange"]
_TEXT_FILTERS = ["contains", "notContains"]


def grid(table: TabTable, identifier: str, nouns: Nouns) -> Content:
    """An AG Grid with no rows. `assets/grid.js` feeds it from `block`."""
    columns = [_column(table, field, nouns) for field in table.fields]
    if len(columns) > _COLUMNS_THAT_FIT:
        for column in columns[: table.pinned]:
            column |= {"pinned": "left", "width": column["minWidth"] + 30}
    if table.buttons:
        columns.append(
            {"field": "$row", "headerName": table.buttons.title, "cellRenderer": "Buttons"}
        )
        columns[-1] |= {"sortable": False, "width": table.buttons.width, "pinned": "right"}
    return dag.AgGrid(
        id={"grid": identifier},
        rowModelType="infinite",
        columnDefs=columns,
        className="grid clickable" if table.opens else "grid",
        style={"height": "100%"},
        dashGridOptions={
            "cacheBlockSize": _BLOCK,
            "maxBlocksInCache": 12,
            "maxConcurrentDatasourceRequests": -1,
            "rowBuffer": 3,
            "rowHeight": 36,
            "rowClassRules": {"nested": "params.data && params.data.$row.is_nested"},
            "headerHeight": 40,
            "animateRows": False,
            "tooltipShowDelay": 400,
            "suppressFieldDotNotation": True,
            "suppressMovableColumns": True,
            "suppressNoRowsOverlay": True,
        },
    )


def block(tab: Tab, table: TabTable, columns: Columns, start: int) -> GridRows:
    """The rows from `start` on, formatted, with what a click on each does."""
    every = table.expanded(table.rows)
    part = every[start : start + _BLOCK].select(*(each.name for each in table.fields), *table.also)
    identifier = digest([tab.key, tab.command])
    rows = [_row(table, values) for values in part.records()]
    sorts = [each for each in columns.sorts if each.table == tab.table_name]
    filters = filters_on(table.rows, tab.table_name, columns)
    return GridRows(identifier, tab.table_name, len(every), rows, sorts, filters)


def _column(table: TabTable, field: Field, nouns: Nouns) -> dict[str, Any]:
    is_numeric = table.rows.is_numeric(field.name)
    first_half = field.label.partition(" ")[0] if is_numeric else field.label
    longest = max(len(first_half), len(field.label) - len(first_half))  # a title may take two lines
    title_width = 54 + (8 if len(first_half) == len(field.label) < 12 else 7) * min(longest, 24)
    is_wordy = field.of_row or field.name == "mark"
    column: dict[str, Any] = {
        "field": field.name,
        "headerName": field.label,
        "headerTooltip": nouns.fill(field.explanation) or None,
        "flex": field.width or 0.2,
        "wrapHeaderText": True,
        "pinned": None,  # said outright, as a grid keeps whatever its new columns leave unsaid
        "minWidth": max(title_width, 54 * field.width, 112 if is_wordy else 72),
        # No pause: each redraw of the grid wipes text that is typed but not yet applied.
        "filterParams": {"maxNumConditions": 1, "buttons": ["reset"], "debounceMs": 0},
    }
    if not is_numeric:
        column["filterParams"]["filterOptions"] = _TEXT_FILTERS
        return column | {"filter": "agTextColumnFilter", "cellClass": "words"}
    column["filterParams"] |= _number_filter(field)
    if field.name == "confidence":
        column["cellStyle"] = {"function": "meter(params.value)"}
    if field.name == "mean":
        column["cellClassRules"] = {
            name: f"params.value && params.value.includes('{sign}')"
            for name, sign in zip(
                ("better", "worse"), "▼▲" if field.lower_is_better else "▲▼", strict=True
            )
        }
    return column | {
        "filter": "agNumberColumnFilter",
        "type": "rightAligned",
        "context": {"shown_as": field.shown_as, "scale": field.scale},
        "sortingOrder": ["desc", "asc", None],
    }


def _number_filter(field: Field) -> dict[str, Any]:
    """A share is typed in percent. Confidences are seldom under 1%, so there 0.6 means 60%."""
    is_share = field.shown_as == "share"
    reads_fractions = "true" if field.name.endswith("confidence") else "false"
    return {
        "filterOptions": _NUMBER_FILTERS,
        "filterPlaceholder": "Percent" if is_share else "Number",
        "inRangeInclusive": True,
        "allowedCharPattern": r"\d\-.,%e",
        "numberParser": {"function": f"typedNumber(params, {reads_fractions})"},
        "numberFormatter": {"function": f"withUnit(params, '{'%' * is_share}', {reads_fractions})"},
    }


def _row(table: TabTable, values: Row) -> GridRow:
    buttons = table.buttons.of_row(values) if table.buttons else {}
    texts = {f.name: f.of_row(values) if f.of_row else f.text(values[f.name]) for f in table.fields}
    return GridRow(
        {name: shortened(text, _CELL_CHARACTERS) for name, text in texts.items()},
        encode_actions(table.opens(values)) if table.opens else "",
        {
            label: encode_actions(*(each if isinstance(each, tuple) else [each]))
            for label, each in buttons.items()
        },
        table.is_nested(values),
    )
