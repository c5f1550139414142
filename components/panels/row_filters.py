"""The Filter rows dialog. Its form holds one condition on one column, as that is now in force."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

import dash_mantine_components as dmc
from dash import html

from wordbasket.analytics.conditions import COMPARISONS, parse_condition, write_condition
from wordbasket.analytics.documents.columns import MISSING, ColumnInfo, sorted_values
from wordbasket.analytics.documents.filters import filter_warnings
from wordbasket.analytics.errors import InputError
from wordbasket.analytics.wording import counted
from wordbasket.components.actions import change, remove
from wordbasket.components.page import Content, Context, attempt
from wordbasket.components.shell.screen import Screen
from wordbasket.components.widgets.basic import aria, button, note, user_text
from wordbasket.components.widgets.controls import dialog_buttons, select, text_input
from wordbasket.storage.edits import Revise
from wordbasket.views.data import columns, documents, table

_FEW_VALUES = 30
_BETWEEN = "between"
_CONDITIONS = {
    "=": "Is one of",
    "!=": "Is none of",
    _BETWEEN: "Is between",
    "~": "Contains",
    "!~": "Does not contain",
    "^=": "Starts with",
    "!^=": "Does not start with",
}
_ENDS = {">=": "From", ">": "Above", "<=": "To", "<": "Below"}

_Part = tuple[str, str]  # a filter's sign and value


class _Filter(NamedTuple):
    """A filter that is in force."""

    text: str
    column: str
    sign: str
    value: str

    @property
    def condition(self) -> str:
        """The key in `_CONDITIONS` of the form that holds it."""
        return _BETWEEN if self.sign in COMPARISONS else self.sign


def filter_dialog(screen: Screen) -> Content:
    """The filters in force, a form to add or change one, and how many documents it would leave."""
    context = screen.context.as_set()
    usable = {each.name: each for each in columns(context.study) if each.kind != "empty"}
    if not usable:
        return html.P("This file has no columns to filter by.")
    parsed = (attempt(partial(_parse, text, usable), None) for text in context.settings.rows.where)
    in_force = [each for each in parsed if each]
    first = in_force[-1].column if in_force else context.value("grouping.group")
    if first not in usable:
        first = min(usable, key=lambda name: usable[name].kind == "text")
    column = usable[context.input("panel_column", first)]
    on_column = [each for each in in_force if each.column == column.name]
    offered = _conditions(column, on_column)
    first = on_column[-1].condition if on_column else next(iter(offered))
    condition = context.input(_condition_input(column.name), first)
    old = [each for each in on_column if each.condition == condition]
    form = {"=": _values_form, "!=": _values_form, _BETWEEN: _range_form}.get(condition, _text_form)
    boxes, parts = form(context, column, condition, old)
    choices = [
        select("panel_column", "Column", usable.keys(), column.name, size="sm"),
        select(_condition_input(column.name), "Condition", offered, condition, size="sm"),
    ]
    written = {(each.sign, each.value): each.text for each in old}
    new = [written.get(part) or write_condition(column.name, *part) for part in parts]
    return [
        html.Div(_listing(in_force, old), className="in-force"),
        html.Div(choices, className="fields"),
        boxes,
        *_ending(context, [each.text for each in old], new),
    ]


def _parse(text: str, usable: dict[str, ColumnInfo]) -> _Filter:
    column, operator, value, is_negated = parse_condition(text, usable)
    value = value or (MISSING if operator == "=" else "")
    return _Filter(text, column, "!" * is_negated + operator, value)


def _condition_input(column: str) -> str:
    return _input_name(column, "condition")


def _input_name(column: str, *parts: object) -> str:
    """Each column has inputs of its own. Its name goes into ids, so it is written in hex."""
    return "_".join(["panel", column.encode().hex(), *map(str, parts)])


def _conditions(column: ColumnInfo, in_force: Sequence[_Filter]) -> dict[str, str]:
    """The conditions that suit a column or are in force on it, with labels, likeliest first."""
    keys = list(_CONDITIONS)
    if column.kind == "text":
        keys = ["~", *keys]
    if column.kind not in ("number", "date"):
        keys.remove(_BETWEEN)
    elif column.distinct > _FEW_VALUES:
        keys = [_BETWEEN, *keys]
    return {key: _CONDITIONS[key] for key in [*keys, *(each.condition for each in in_force)]}


def _listing(in_force: Sequence[_Filter], in_form: Sequence[_Filter]) -> list[Content]:
    def line(each: _Filter) -> Content:
        inputs = {"panel_column": each.column, _condition_input(each.column): each.condition}
        to_form = change({f"input.{name}": value for name, value in inputs.items()})
        actions = {} if each in in_form else {"Change": to_form}
        actions["Remove"] = remove("rows.where", each.text)
        buttons = (
            button(label, action, look="link", **aria(label=f"{label} {each.text}"))
            for label, action in actions.items()
        )
        return html.Div([user_text(each.text), *buttons], className="row")

    return [html.H3("In force"), *map(line, in_force)] if in_force else []


def _values_form(
    context: Context, column: ColumnInfo, sign: str, old: Sequence[_Filter]
) -> tuple[Content, list[_Part]]:
    name, given = _input_name(column.name, sign), [each.value for each in old]
    picked = context.input(name, given)
    values = list(dict.fromkeys([*[MISSING] * column.has_blanks, *sorted_values(column), *given]))
    label = "Values to keep" if sign == "=" else "Values to leave out"
    identifier = {"setting": f"input.{name}"}
    box: Content
    if column.distinct > _FEW_VALUES or column.kind == "text":
        label += " (choose, or type and press Enter)"
        box = dmc.TagsInput(
            id=identifier, label=label, data=values, value=picked, splitChars=[], size="sm"
        )
    else:
        ticks = dmc.Group([dmc.Checkbox(label=value, value=value) for value in values], mt=6)
        box = dmc.CheckboxGroup(ticks, id=identifier, label=label, value=picked)
    return box, [(sign, value) for value in picked]


def _range_form(
    context: Context, column: ColumnInfo, _condition: str, old: Sequence[_Filter]
) -> tuple[Content, list[_Part]]:
    ends: list[_Part] = []
    for side in "><":
        given = [(each.sign, each.value) for each in old if each.sign.startswith(side)]
        ends += given or [(f"{side}=", "")]
    hint = "2024-12-31" if column.kind == "date" else ""
    boxes, parts = _boxes(context, column, ends, [_ENDS[sign] for sign, _ in ends], hint)
    return html.Div(boxes, className="fields submits"), parts


def _text_form(
    context: Context, column: ColumnInfo, sign: str, old: Sequence[_Filter]
) -> tuple[Content, list[_Part]]:
    """A box for each text in force, and an empty one."""
    texts = [*((sign, each.value) for each in old), (sign, "")]
    labels = ["Text", *["Or" if sign == "^=" else "And"] * len(old)]
    boxes, parts = _boxes(context, column, texts, labels)
    return html.Div(boxes, className="group submits"), parts


def _boxes(
    context: Context, column: ColumnInfo, given: list[_Part], labels: list[str], hint: str = ""
) -> tuple[list[Content], list[_Part]]:
    """A text box for each of the `given` parts, and the parts as they have been typed since."""
    boxes, parts = [], []
    for (sign, value), label in zip(given, labels, strict=True):
        name = _input_name(column.name, sign, value.encode().hex())
        boxes.append(text_input(name, label, value=value, placeholder=hint, size="sm"))
        if typed := context.input(name, value).strip():
            parts.append((sign, typed))
    return boxes, parts


def _ending(context: Context, old: list[str], new: list[str]) -> list[Content]:
    """What replacing the `old` filters by the `new` would do, and the button that does it."""
    edit = Revise("rows.where", tuple(old), tuple(dict.fromkeys(new)))
    try:
        kept = len(documents(context.study.changed(edit.new_values(context.settings))))
        verdict = f"Every page will use {counted(kept, context.nouns.documents)}."
        verdict = " ".join([*filter_warnings(table(context.study), new), verdict])
    except InputError as error:
        kept, verdict = 0, str(error)
    is_usable = kept and set(new) != set(old)
    ending = html.Span(verdict, className="refusal") if not kept else verdict
    return [note(ending), dialog_buttons("Keep these rows", edit, disabled=not is_usable)]
