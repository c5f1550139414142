"""The dialogs. Their unsaved inputs are named `panel_…`, and are forgotten when they close."""

from collections.abc import Callable

import dash_mantine_components as dmc
from dash import html

from wordbasket.analytics.documents.filters import filter_warnings
from wordbasket.analytics.errors import InputError
from wordbasket.analytics.wording import counted
from wordbasket.commands import COMMANDS
from wordbasket.components.actions import CLOSE, Action, change, export, open_evidence
from wordbasket.components.fields import field
from wordbasket.components.page import Content, Context
from wordbasket.components.panels import evidence
from wordbasket.components.protocol import (
    Dialog,
    EvidencePanel,
    PasteText,
    PlainAction,
    Reply,
    Request,
    WithText,
)
from wordbasket.components.sentences import rule_sentence, rule_subject
from wordbasket.components.shell.screen import Screen, locate, open_context
from wordbasket.components.widgets.basic import (
    advice,
    button,
    empty,
    note,
    notice,
    row,
    stat,
    stats,
    user_text,
)
from wordbasket.components.widgets.controls import control, select, text_input
from wordbasket.export import provenance
from wordbasket.storage.edits import Merge, Rename
from wordbasket.storage.workspace import Workspace
from wordbasket.views.data import columns, documents, table
from wordbasket.views.evidence import parse_side
from wordbasket.views.explain import why_missing

_SIDES = {"panel_left": "If it has", "panel_right": "Then it has"}
_FEW_VALUES = 30
_TEXT_SIGNS = {
    "~": "Contains",
    "!~": "Does not contain",
    "^=": "Starts with",
    "!^=": "Does not start with",
}
_FOCUS = {"data-autofocus": "true"}
_LINK = {"unstyled": True, "className": "button link"}


def fill_panel(workspace: Workspace, request: Request, reply: Reply) -> None:
    """Fill the evidence panel or the dialog that is open, if one still is."""
    region = "dialog" if isinstance(request.panel, Dialog) else "panel"
    try:
        match request.panel:
            case EvidencePanel() as asked:
                reply.publish(panel=evidence.panel(open_context(workspace, request), asked))
            case Dialog(name="paste"):  # the only one that needs no project
                reply.title = "Paste text"
                reply.publish(dialog=_paste())
            case Dialog(name=name):
                reply.title, content = _DIALOGS[name]
                reply.publish(dialog=content(locate(open_context(workspace, request))))
    except InputError as error:
        reply.publish(**{region: empty(str(error), error.fixes, button("Close", CLOSE))})


def _paste() -> Content:
    label = "One document a line, or cells copied from a spreadsheet"
    box = dmc.Textarea(id="pasted", label=label, autosize=True, minRows=10, maxRows=16, **_FOCUS)
    return [box, _buttons("Analyse", WithText("pasted", PasteText()))]


def _rename(screen: Screen) -> Content:
    box = _name_box("Name", screen.context.project.name)
    return [box, _buttons("Rename", WithText("new-name", Rename("")))]


def _delete(screen: Screen) -> Content:
    name = html.Strong(user_text(screen.context.project.name))
    warning: Content = [
        "This removes ",
        name,
        f" from Wordbasket for good, with its settings, {screen.context.nouns.word} edits and "
        "marks. The file that you uploaded it from is not touched.",
    ]
    return [html.P(warning), _buttons("Delete project", PlainAction("deleteProject"), "danger")]


def _merge(screen: Screen) -> Content:
    dialog = screen.context.request.panel
    assert isinstance(dialog, Dialog)
    term, word = dialog.term, screen.context.nouns.word
    label = ["Count ", html.Strong(user_text(term)), " under the name"]
    return [
        _name_box(label, ""),
        note(f"Type another {word} to merge the two, or a new name to gather several under it."),
        _buttons("Merge", WithText("new-name", Merge(term, ""))),
    ]


def _filter(screen: Screen) -> Content:
    context = screen.context
    usable = {each.name: each for each in columns(context.study) if each.kind != "empty"}
    if not usable:
        return html.P("This file has no columns to filter by.")
    first = context.value("grouping.group")
    if first not in usable:
        first = min(usable, key=lambda name: usable[name].kind == "text")
    name = context.input("panel_column", first)
    column, place = usable[name], list(usable).index(name)
    is_range = column.kind in ("number", "date") and column.distinct > _FEW_VALUES
    signs = {} if column.kind == "text" else {"=": "Is between" if is_range else "Is one of"}
    signs |= _TEXT_SIGNS
    sign = context.input(f"panel_sign_{place}", next(iter(signs)))
    content = [
        select("panel_column", "Column", usable.keys(), name, size="sm"),
        select(f"panel_sign_{place}", "Condition", signs, sign, size="sm"),
    ]
    conditions = []
    if sign in _TEXT_SIGNS:
        if text := context.input("panel_text", "").strip():
            conditions.append(f"{name}{sign}{' ' if text[0] in '=~<>!^' else ''}{text}")
        box = text_input("panel_text", "Text", value=text, size="sm", debounce=200)
        content.append(html.Div(box, className="submits"))
    elif not is_range:
        key = f"panel_values_{place}"
        picked: list[str] = context.input(key, [])
        conditions += [f"{name}={value}" for value in picked]
        content.append(_values(key, sorted(column.values), picked))
    else:
        hint = "2024-12-31" if column.kind == "date" else ""
        ends = {">=": ("panel_low", "From"), "<=": ("panel_high", "To")}
        boxes = [text_input(*end, placeholder=hint, size="sm") for end in ends.values()]
        typed = {end: context.input(key, "").strip() for end, (key, _) in ends.items()}
        conditions += [f"{name}{end}{value}" for end, value in typed.items() if value]
        content.append(html.Div(boxes, className="fields submits"))
    where = list(dict.fromkeys([*context.settings.rows.where, *conditions]))
    try:
        kept = len(documents(context.study.changed({"rows.where": where})))
        verdict = f"Every page will use {counted(kept, context.nouns.documents)}."
        verdict = " ".join([*filter_warnings(table(context.study), conditions), verdict])
    except InputError as error:
        kept, verdict = 0, str(error)
    unusable = not (conditions and kept)
    keep = _buttons("Keep these rows", change({"rows.where": where}), disabled=unusable)
    return [*content, note(verdict), keep]


def _values(key: str, values: list[str], picked: list[str]) -> Content:
    identifier = {"setting": f"input.{key}"}
    if len(values) > _FEW_VALUES:
        label = "Values to keep (choose, or type and press Enter)"
        return dmc.TagsInput(id=identifier, label=label, data=values, value=picked, splitChars=[])
    boxes = dmc.Group([dmc.Checkbox(label=value, value=value) for value in values], mt=6)
    return dmc.CheckboxGroup(boxes, id=identifier, label="Values to keep", value=picked)


def _code(screen: Screen) -> Content:
    context, command = screen.arranged_context(), COMMANDS[screen.tab.command]
    recipe = context.study, command, screen.tab.arguments(context)
    content: list[Content] = []
    if screen.tab.table and not screen.tab.grid:
        content.append(note("These give the numbers behind the figure."))
    if provenance.needs_settings_file(context.study, command):
        save = button("Save the settings file", export("settings"), look="link")
        content.append(
            notice("Your stop list, marks or filters travel in a file beside the data. ", save)
        )
    for title, code in (
        ("Command line", provenance.command_line(*recipe)),
        ("Python", provenance.python_code(*recipe)),
    ):
        copy = dmc.CopyButton("Copy", value=code, copiedChildren="Copied", **_LINK)
        content += [html.Div([html.H3(title), copy], className="row"), html.Pre(code)]
    return content


def _report(screen: Screen) -> Content:
    fields = [
        control(screen.context, path, debounce=False)
        for path in ("report.top_rules", "report.quotes")
    ]
    return [
        html.P(
            "One HTML file that opens offline, with the leading and marked rules, the network, "
            "what sets the groups apart and a methods paragraph."
        ),
        html.Div(fields, className="fields"),
        note("Marked rules are also counted in each group, as chosen on the Groups page."),
        _buttons("Download report", export("report")),
    ]


def _missing_rule(screen: Screen) -> Content:
    context = screen.context
    boxes = [
        text_input(name, label, size="sm", placeholder="One or more", debounce=200)
        for name, label in _SIDES.items()
    ]
    left, right = (parse_side(context.study, context.input(name, "")) for name in _SIDES)
    try:
        answer = _explanation(context, left, right)
    except InputError as error:
        answer = [note(str(error))]
    return [html.Div(boxes, className="fields"), *answer]


def _explanation(context: Context, left: tuple[str, ...], right: tuple[str, ...]) -> list[Content]:
    rule, nouns = why_missing(context.study, left, right), context.nouns
    reasons: list[Content] = [advice(each.message, each.fixes) for each in rule.obstacles]
    verdict = reasons or [html.Strong("Nothing hides it: this rule is in the table.")]
    if not rule.counts or not rule.counts.both:
        return [*map(note, rule.notes), *verdict]
    measures = (
        stat(each.label, each.text(rule.measures[each.name]) or "–", nouns.fill(each.explanation))
        for each in map(field, ("count", "support", "confidence", "lift", "phi"))
    )
    return [
        html.P(rule_sentence(rule.measures, nouns.documents)),
        stats(*measures),
        *map(note, rule.notes),
        *verdict,
        row(button(f"Read the {nouns.documents}", open_evidence(rule_subject(rule.measures)))),
    ]


def _name_box(label: Content, value: str) -> Content:
    box = dmc.TextInput(id="new-name", label=label, value=value, size="sm", **_FOCUS)
    return html.Div(box, className="submits")


def _buttons(label: str, action: Action, look: str = "primary", disabled: bool = False) -> Content:
    confirm = button(label, action, CLOSE, look=look, disabled=disabled)
    return html.Div([button("Cancel", CLOSE), confirm], className="row end")


_DIALOGS: dict[str, tuple[str, Callable[[Screen], Content]]] = {
    "rename": ("Rename this project", _rename),
    "delete": ("Delete this project?", _delete),
    "merge": ("Merge", _merge),
    "filter": ("Filter rows", _filter),
    "code": ("Reproduce this view", _code),
    "report": ("Report", _report),
    "missing": ("Why is this rule missing?", _missing_rule),
}
