"""Controls, built from the settings' declarations. `assets/controls.js` reports their changes."""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import Any

import dash_mantine_components as dmc
import msgspec
from dash import html
from msgspec.inspect import IntType

from wordbasket.analytics.settings import Settings
from wordbasket.analytics.settings.options import Option, options
from wordbasket.components.actions import CLOSE, Action, change, on_click
from wordbasket.components.page import Content, Context, attempt
from wordbasket.components.protocol import NumberRule, SliderSetting, StepNumber, to_json
from wordbasket.components.widgets import basic
from wordbasket.components.widgets.basic import aria, button, icon
from wordbasket.views.data import nouns
from wordbasket.views.matrix import suggestions

Choices = Iterable[str] | Mapping[str, str]  # values, or labels by value

# The settings that `threshold` can draw. Each lies between -1 and 1, and is kept in the address.
SLIDERS = [
    SliderSetting("mining.support", "support", step=0.001, allows_zero=False),
    SliderSetting("rules.confidence", "confidence"),
    SliderSetting("pairs.phi", "phi"),
]
SLIDER_STEPS = 200
_TYPING_PAUSE = 350  # milliseconds
_NO_REAL_LIMIT = 10**9  # a whole number's limit, which is not worth telling


def control(context: Context, path: str, choices: Choices | None = None, **details: Any) -> Content:
    """The control that suits a setting's type, showing the value in force."""
    option = options(Settings)[path]
    value = details.pop("value") if "value" in details else context.value(path)
    label = _setting_label(context, option, details.pop("label", ""))
    if option.is_flag:
        return dmc.Switch(id={"switch": path}, label=label, checked=bool(value), **details)
    if option.is_number and choices is None:
        return _number(option, value, label=label, **details)
    details |= {"id": {"setting": path}, "label": label}
    if option.is_list:
        if choices is None:
            details.setdefault("placeholder", "Type, then Enter")
            return dmc.TagsInput(value=list(value), splitChars=[], **details)
        return dmc.MultiSelect(data=_data(choices), value=list(value), searchable=True, **details)
    if choices is not None or option.choices:
        named = {each: each.replace("_", " ").capitalize() for each in option.choices}
        return _select(_data(named if choices is None else choices), value, **details)
    return dmc.TextInput(value=value or "", debounce=_TYPING_PAUSE, **details)


def column_control(
    context: Context, path: str, *kinds: str, prefix: str = "", **details: Any
) -> Content:
    """A choice among the file's columns of these kinds, or of any kind."""
    chosen = context.value(path)
    chosen = chosen if isinstance(chosen, tuple) else (chosen,)
    names = [c.name for c in context.columns if not kinds or c.kind in kinds or c.name in chosen]
    labels = {name: prefix + name for name in names}
    return control(context, path, labels, **details) if names else None


def term_control(context: Context, path: str, **details: Any) -> Content:
    """Any words, with the commonest terms and the outcome's values as suggestions."""
    option = options(Settings)[path]
    value = context.value(path) or ()
    details = {"placeholder": "Type, then Enter", **details}
    return dmc.TagsInput(
        id={"setting": path} if option.is_list else {"single": path},  # of which the last counts
        label=_setting_label(context, option),
        value=list(value) if isinstance(value, tuple) else [value],
        data=attempt(lambda: suggestions(context.study), ()),
        splitChars=[],
        limit=8,
        openOnFocus=False,
        **details,
    )


def item_choice(context: Context) -> Content:
    """The switch between rules or pairs of terms, and of themes."""
    terms, chosen = nouns(context.study).words.capitalize(), context.nouns.counts_themes
    actions = {terms: change({"items.items": None}), "Themes": change({"items.items": "themes"})}
    return basic.choices(actions, "Themes" if chosen else terms, "choices even")


def single_choice(
    context: Context, path: str, labels: Choices, value: str | None, **details: Any
) -> Content:
    """One choice for any setting, even a list."""
    label = _setting_label(context, options(Settings)[path], details.pop("label", ""))
    return _select(_data(labels), value, id={"setting": path}, label=label, **details)


def menu_choice(label: str, chosen: str, ways: Mapping[str, Action], identifier: str) -> Content:
    """A choice that looks like a select, of which each way may change several settings."""
    face = html.Span(
        [basic.user_text(chosen), icon("chevron-down")], id=identifier, className="face"
    )
    title = html.Span(label, className="label") if label else None
    return html.Div(
        [title, basic.menu(face, {"": ways}, "bottom-start", "wide")], className="picker"
    )


def select(name: str, label: str, choices: Choices, value: str | None, **details: Any) -> Content:
    """A choice that is not saved; read it with `context.input(name, ...)`."""
    return _select(_data(choices), value, id={"setting": f"input.{name}"}, label=label, **details)


def text_input(name: str, label: str, *, lines: int = 1, **details: Any) -> Content:
    """Text that is not saved; read it with `context.input(name, "")`.

    The browser keeps what was typed, so pass a `value` only as the starting text.
    """
    details = {"value": "", **details, "id": {"setting": f"input.{name}"}, "label": label}
    if lines > 1:
        return dmc.Textarea(autosize=True, minRows=lines, maxRows=2 * lines, **details)
    return dmc.TextInput(**details)


def threshold(context: Context, path: str) -> Content:
    """One of the `SLIDERS` with its number box. The tab's `sliders` must give its `Slider`."""
    option, setting = options(Settings)[path], {each.path: each for each in SLIDERS}[path]
    name = setting.name
    rule = _number_rule(option, setting.step, allows_zero=setting.allows_zero)
    typed = _number_box(name, rule, None, **aria(label=option.label(context.nouns)))
    slider = dmc.Slider(
        id=f"{name}-slider",
        min=0,
        max=SLIDER_STEPS,
        updatemode="drag",
        label=None,
        thumbLabel=option.label(context.nouns),
        size="sm",
        inverted=True,
        thumbSize=16,
    )
    reset = button("Reset", change({path: None}), look="link", title="Start from the data again")
    parts = [
        html.Div([_setting_label(context, option), typed], className="top"),
        html.Div(id=f"{name}-curve", className="curve", title="Results at each position"),
        slider,
        html.Div([_number_note(name), reset], className="bottom"),
    ]
    return html.Div(parts, className="threshold")


def dialog_buttons(
    label: str,
    action: Action,
    look: str = "primary",
    disabled: bool = False,
    then: Sequence[Action] = (),
) -> Content:
    """Cancel, and the button that carries out a dialog's action on the values that it shows."""
    confirm = button(label, action, *then, CLOSE, look=look, disabled=disabled, id="confirm")
    return html.Div([button("Cancel", CLOSE), confirm], className="row end")


def name_box(label: Content, value: str, **details: Any) -> Content:
    """A dialog's one text box, for `WithText("new-name", …)`. Enter in it confirms."""
    details |= {"data-autofocus": "true"}
    box = dmc.TextInput(id="new-name", label=label, value=value, size="sm", **details)
    return html.Div(box, className="submits")


@lru_cache(1000)
def labelled(label: str, explanation: str) -> Content:
    """A label whose explanation shows on hover and focus. It is kept as JSON, for speed."""
    tip = {"data-tip": explanation, **aria(description=explanation)}
    hint = html.Span(icon("circle-help"), className="hint", tabIndex=0, role="note", **tip)
    return to_json(html.Span([label, hint], className="label"))


def group(title: str, *controls: Content) -> html.Section:
    return html.Section([html.H3(title), *controls], className="group")


def collapsible(title: str, *controls: Content) -> html.Details:
    """Controls under a title that opens on a click."""
    content = [html.Summary([title, icon("chevron-down")]), html.Div(list(controls))]
    return html.Details(content, className="folded", key=title)


def _setting_label(context: Context, option: Option, label: str = "") -> Content:
    return labelled(label or option.label(context.nouns), option.explanation(context.nouns))


def _data(choices: Choices) -> list[dict[str, str]]:
    labels = choices if isinstance(choices, Mapping) else {each: each for each in choices}
    return [{"value": value, "label": label} for value, label in labels.items()]


def _select(
    data: list[dict[str, str]], value: str | None, none: str = "", **details: Any
) -> Content:
    """`none` labels a choice of nothing, since the keyboard cannot reach a clear button."""
    if value is not None and all(each["value"] != value for each in data):
        data = [*data, {"value": value, "label": value}]
    if none:
        data, value = [{"value": "", "label": none}, *data], value or ""
    details = {"searchable": len(data) > 15, "limit": 200, **details}
    return dmc.Select(data=data, value=value, allowDeselect=False, **details)


def _number(option: Option, value: float | None, **details: Any) -> Content:
    """A setting's number box. `details` may give its `step`, and a lower `max` than its own."""
    name = option.path.replace(".", "-")
    rule = _number_rule(option, details.pop("step", None), details.pop("max", None))
    steps = [
        html.Span(icon("chevron-down"), **on_click(StepNumber(f"{name}-value", direction)))
        for direction in (1, -1)
    ]
    arrows = html.Div(steps, className="steps", **aria(hidden=True))  # the arrow keys do the same
    box = _number_box(name, rule, value, rightSection=arrows, **details)
    return html.Div([box, _number_note(name)], className="number")


def _number_rule(
    option: Option, step: float | None, high: float | None = None, allows_zero: bool = True
) -> NumberRule:
    low, high = option.limits[0], high or option.limits[1]
    is_whole = isinstance(option.kind, IntType)
    is_share = high == 1 and not is_whole
    span = f"from {low:,} " + ("up" if high in (None, _NO_REAL_LIMIT) else f"to {high:,}")
    if is_share:
        span = span if allows_zero else "above 0 and up to 1"
        expected = f"a fraction {span}, or a percentage such as 15%"
    else:
        expected = f"a whole number {span}" if is_whole else f"a number {span}"
    step = step or (1 if is_whole else 0.1)
    return NumberRule(option.path, low, high, step, is_whole, is_share, allows_zero, expected)


def _number_box(name: str, rule: NumberRule, value: float | None, **details: Any) -> Content:
    """A text box that `assets/numbers.js` reads. Mantine's own would drop the % of 1% unseen."""
    details["data-number"] = msgspec.json.encode(rule).decode()
    return dmc.TextInput(
        id=f"{name}-value",
        value="" if value is None else str(value).removesuffix(".0"),
        debounce=True,
        autoComplete="off",
        **details,
    )


def _number_note(name: str) -> Content:
    return html.Span(id=f"{name}-note", className="note", **aria(live="polite"))
