"""The Undo button, and the notice that says what a settings file changed."""

from dash import html

from wordbasket.components.page import Content, Context
from wordbasket.components.widgets.basic import button, icon_button, user_text
from wordbasket.storage.edits import DismissNotice, Undo
from wordbasket.storage.undo import Step
from wordbasket.views.data import nouns


def undo_button(context: Context) -> Content:
    """The header's button, if there is anything to take back."""
    if not context.project.undo:
        return None
    step = context.project.undo[-1]
    is_of_themes = isinstance(step, Step) and step.before.themes != step.after.themes
    label = "Undo theme edit" if is_of_themes else f"Undo {nouns(context.study).word} edit"
    label = "Undo settings file" if _applied_file(context) else label
    return button(label, Undo(), look="quiet", icon_name="undo-2")


def settings_notice(context: Context) -> Content:
    """What a settings file changed, until that is dismissed, undone or followed by a word edit."""
    step = _applied_file(context)
    if not (step and step.notice):
        return None
    head = [
        html.Strong("The settings file was applied"),
        button("Undo", Undo(), look="link"),
        icon_button("x", "Dismiss", DismissNotice()),
    ]
    lines = html.Ul([html.Li(user_text(line)) for line in step.notice], tabIndex=0)
    return html.Div([html.Div(head, className="row"), lines], id="applied", role="status")


def _applied_file(context: Context) -> Step | None:
    step = context.project.undo[-1] if context.project.undo else None
    return step if isinstance(step, Step) and step.is_file else None
