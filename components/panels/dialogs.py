"""The dialogs. Their unsaved inputs are named `panel_…`, and are forgotten when they close."""

from collections.abc import Callable

import dash_mantine_components as dmc
from dash import html

from wordbasket.analytics.errors import InputError
from wordbasket.commands import COMMANDS
from wordbasket.components.actions import CLOSE, export, open_evidence
from wordbasket.components.fields import field
from wordbasket.components.page import Content, Context
from wordbasket.components.panels import evidence, theme_dialogs
from wordbasket.components.panels.row_filters import filter_dialog
from wordbasket.components.protocol import (
    Copy,
    Dialog,
    EvidencePanel,
    PasteText,
    PlainAction,
    Reply,
    Request,
    WithText,
)
from wordbasket.components.sentences import rule_sentence, rule_subject
from wordbasket.components.shell.screen import Screen, locate, on_page, open_context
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
from wordbasket.components.widgets.controls import control, dialog_buttons, name_box, text_input
from wordbasket.export import provenance
from wordbasket.storage.edits import Merge, Rename
from wordbasket.storage.workspace import Workspace
from wordbasket.views.evidence import parse_side
from wordbasket.views.explain import why_missing

_SIDES = {"panel_left": "If it has", "panel_right": "Then it has"}
_FOCUS = {"data-autofocus": "true"}


def fill_panel(workspace: Workspace, request: Request, reply: Reply) -> None:
    """Fill the evidence panel or the dialog that is open, if one still is."""
    region = "dialog" if isinstance(request.panel, Dialog) else "panel"
    try:
        match request.panel:
            case EvidencePanel() as asked:
                context, _ = on_page(open_context(workspace, request))
                reply.publish(panel=evidence.panel(context, asked))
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
    return [box, dialog_buttons("Analyse", WithText("pasted", PasteText()))]


def _rename(screen: Screen) -> Content:
    box = name_box("Name", screen.context.project.name)
    return [box, dialog_buttons("Rename", WithText("new-name", Rename("")))]


def _delete(screen: Screen) -> Content:
    name = html.Strong(user_text(screen.context.project.name))
    warning: Content = [
        "This removes ",
        name,
        f" from Wordbasket for good, with its settings, {screen.context.nouns.word} edits and "
        "marks. The file that you uploaded it from is not touched.",
    ]
    return [
        html.P(warning),
        dialog_buttons("Delete project", PlainAction("deleteProject"), "danger"),
    ]


def _merge(screen: Screen) -> Content:
    term, word = screen.dialog_term, screen.context.nouns.word
    label = ["Count ", html.Strong(user_text(term)), " under the name"]
    return [
        name_box(label, ""),
        note(f"Type another {word} to merge the two, or a new name to gather several under it."),
        dialog_buttons("Merge", WithText("new-name", Merge(term, ""))),
    ]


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
    for name, title, code in (
        ("command-line", "Command line", provenance.command_line(*recipe)),
        ("python-code", "Python", provenance.python_code(*recipe)),
    ):
        copy = button("Copy", Copy(name), look="link", id=f"{name}-copy")
        content += [row(html.H3(title), copy), html.Pre(code, id=name)]
    return content


def _report(screen: Screen) -> Content:
    fields = [control(screen.context, path) for path in ("report.top_rules", "report.quotes")]
    return [
        html.P(
            "One HTML file that opens offline, with the findings and marked rules, the network, "
            "what sets the groups apart and a methods paragraph."
        ),
        html.Div(fields, className="fields"),
        note("Marked rules are also counted in each group, as chosen on the Groups page."),
        dialog_buttons("Download report", export("report")),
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


_DIALOGS: dict[str, tuple[str, Callable[[Screen], Content]]] = {
    "rename": ("Rename this project", _rename),
    "delete": ("Delete this project?", _delete),
    "merge": ("Merge", _merge),
    "filter": ("Filter rows", filter_dialog),
    "code": ("Reproduce this view", _code),
    "report": ("Report", _report),
    "missing": ("Why is this rule missing?", _missing_rule),
    **theme_dialogs.DIALOGS,
}
