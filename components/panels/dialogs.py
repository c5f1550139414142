"""The dialogs. Their unsaved inputs are named `panel_…`, and are forgotten when they close."""

from collections.abc import Callable
from itertools import starmap

import dash_mantine_components as dmc
from dash import html

from wordbasket.analytics.errors import InputError
from wordbasket.analytics.settings.output import REPORT_SECTIONS
from wordbasket.charts import CHARTS, plot_command
from wordbasket.commands import COMMANDS
from wordbasket.components.actions import CLOSE, change, export, open_evidence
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
    aria,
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
from wordbasket.components.widgets.group_panels import pages_on_screen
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
    tab, context = screen.tab, screen.arranged_context()
    study, arguments = context.study.changed(pages_on_screen(context)), tab.arguments(context)
    names = [name for name in tab.charts if name in CHARTS]
    recipes = [(plot_command(name), (name, *filter(None, arguments))) for name in names]
    recipes += [(COMMANDS[tab.command], arguments)] if tab.command else []
    content: list[Content] = []
    if names and tab.command:
        content.append(note("These draw the figure, and then give the numbers behind it."))
    if any(provenance.needs_settings_file(study, command) for command, _ in recipes):
        save = button("Save the settings file", export("settings"), look="link")
        content.append(
            notice("Your stop list, marks or filters travel in a file beside the data. ", save)
        )
    lines = "\n".join(provenance.command_line(study, *recipe) for recipe in recipes)
    for name, title, code in (
        ("command-line", "Command line", lines),
        ("python-code", "Python", provenance.python_code(study, *recipes)),
    ):
        copy = button("Copy", Copy(name), look="link", id=f"{name}-copy")
        content += [row(html.H3(title), copy), html.Pre(code, id=name)]
    return content


def _report(screen: Screen) -> Content:
    context = screen.context
    chosen = context.settings.report.section or tuple(REPORT_SECTIONS)

    def toggle(name: str, title: str) -> Content:
        after = [each for each in REPORT_SECTIONS if (each in chosen) != (each == name)]
        is_all, is_on = len(after) == len(REPORT_SECTIONS), name in chosen
        action = change({"report.section": None if is_all else after})
        look = "chip on" if is_on else "chip"
        return button(title, action, look=look, disabled=not after, **aria(pressed=is_on))

    numbers = [control(context, path) for path in ("report.top_rules", "report.quotes")]
    quoted = (
        f"To pin or exclude a quote, open a finding and choose among its {context.nouns.documents}."
    )
    return [
        html.P("One HTML file that opens offline and prints. It follows your filters and marks."),
        control(context, "report.title", placeholder=context.project.name),
        html.Div(
            [note("Sections"), row(*starmap(toggle, REPORT_SECTIONS.items()))], className="picker"
        ),
        html.Div(numbers, className="fields"),
        control(context, "report.mask") if context.nouns.is_text else None,
        note(f"A section with nothing to say is left out. {quoted}"),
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
