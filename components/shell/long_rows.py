"""The line above a result that says that long rows are split, or offers to split them."""

from dash import html

from wordbasket.components.actions import change
from wordbasket.components.page import Content
from wordbasket.components.shell.screen import Screen
from wordbasket.components.widgets.basic import button, note
from wordbasket.views.long_rows import WHOLE_ROWS, split_offer, split_sentence


def long_rows_line(screen: Screen) -> Content:
    """The line with its button, on a page that uses passages. None if the rows are short."""
    context = screen.context
    if context.is_split_by_default:
        sentence, fix = split_sentence(context.as_set().study), WHOLE_ROWS
    elif screen.page.uses_passages and (offer := split_offer(context.study)):
        noun = context.nouns.documents
        sentence, fix = f"These {noun} are so long that many words meet in them by chance.", offer
    else:
        return None
    content = note(sentence, " ", button(fix.label, change(fix.changes), look="link"))
    return html.Div(content, id="long-rows", className="wide")
