"""The tabs of the Data page that decide which words are counted."""

from functools import partial

from dash import html

from wordbasket.analytics.errors import Fix
from wordbasket.analytics.settings.options import ListChange
from wordbasket.analytics.tables.lazy_table import LazyTable
from wordbasket.analytics.text.language import language_names
from wordbasket.analytics.text.unusable_edits import removal_of
from wordbasket.analytics.wording import counted
from wordbasket.components.actions import Action, add, change, open_dialog, open_terms, pick
from wordbasket.components.fields import field
from wordbasket.components.page import (
    Content,
    Context,
    Result,
    Row,
    RowButtons,
    Tab,
    TabTable,
    attempt,
)
from wordbasket.components.protocol import WithText
from wordbasket.components.widgets.basic import advice, aria, button, empty, headline, input_choices
from wordbasket.components.widgets.controls import collapsible, control, group, text_input
from wordbasket.study import Study
from wordbasket.views import vocabulary as views
from wordbasket.views.language import language_label, language_notices
from wordbasket.views.matrix import counted_as
from wordbasket.views.words import unusable_edits, word_settings

_FORMS = {"written": "As written", "lemmas": "Lemmas (tests → test)", "stems": "Stems"}
_SHOWING = {"Counted": "counted", "Stop words": "stop word", "Dropped": "dropped", "All": ""}
_EDITS = ("drop", "restore", "merge", "add_phrase", "split_phrase")


def word_sidebar(context: Context) -> Content:
    limits = [control(context, f"words.{name}") for name in ("min_documents", "max_share")]
    edits = [name for name in _EDITS if getattr(context.settings.words, name)]
    made = group("Your edits", *(control(context, f"words.{n}") for n in edits)) if edits else None
    if not context.nouns.is_text:
        return [group("Items", *limits), made]
    switches = ("negation", "phrases", "clean", "cross_sentences")
    return [
        control(context, "words.preset"),
        _language(context),
        *_stop_list(context),
        collapsible(
            "More",
            control(context, "words.forms", _FORMS),
            *(control(context, f"words.{name}") for name in switches),
            *limits,
        ),
        made,
    ]


def _language(context: Context) -> Content:
    """A compound, or a language with no file, is offered while it is chosen or is the guess."""
    names, unset = language_names(), context.study.changed({"words.language": None})
    codes = [attempt(partial(_language_code, each), None) for each in (context.study, unset)]
    extra = {code: language_label(code) for code in codes if code and code not in names}
    return control(context, "words.language", extra | names)


def _language_code(study: Study) -> str | None:
    return word_settings(study).language


def _stop_list(context: Context) -> list[Content]:
    chosen = context.value("words.stopwords")
    lists = {"default": "Function words", "none": "None"}
    if isinstance(chosen, tuple):
        chosen = f"Your list of {counted(len(chosen), 'words')}"
    own = button("Use your own list…", pick("stopwords"), look="link", title="One word a line")
    return [control(context, "words.stopwords", lists, value=chosen), html.Div(own)]


def _search(context: Context) -> Content:
    box = text_input("search", "", placeholder="Search", debounce=150, **aria(label="Search"))
    showing = dict(_SHOWING)
    if not context.nouns.is_text:
        del showing["Stop words"]
    return [box, input_choices("status", showing, _status(context))]


def _status(context: Context) -> str:
    """Unless the user has chosen: the counted words, or in a search all of them."""
    return context.input("status", "" if context.input("search", "").strip() else "counted")


def _chosen_rows(context: Context) -> dict[str, object]:
    """The search box and the status buttons are filters like any other."""
    typed = context.input("search", "").strip()
    conditions = [f"status~{_status(context)}"] * bool(_status(context))
    conditions += [f"term~{counted_as(context.study, typed)}"] if typed else []
    return {"arrangement.having": conditions}


def _vocabulary(context: Context) -> TabTable:
    def edits(row: Row) -> dict[str, Action]:
        term, status = row["term"], row["status"]
        if status == "stop word":
            return {"Restore": add("words.restore", term)}
        if status == "dropped":
            return {"Restore": change(views.lookup(context.study, term).fixes[0].changes)}
        return {"Drop": add("words.drop", term), "Merge": open_dialog("merge", term=term)}

    fields = [
        field("term", context.nouns.word.capitalize(), width=2),
        field("count", "Uses", "How often it occurs."),
        field("documents", context.nouns.documents.capitalize(), "How many hold it."),
        field("forms", "Written as", "Its commonest spellings.", width=3),
        field("status"),
    ]
    table = views.vocabulary(context.study)
    return TabTable(table, fields, lambda row: open_terms(row["term"]), RowButtons("Edit", edits))


def _word_count(context: Context, rows: LazyTable) -> Result:
    hint = "Edits apply to every page, and can be undone."
    notices = language_notices(context.study)
    summary = headline(counted(len(rows), context.nouns.words), hint)
    summary += [advice(each.message, each.fixes) for each in notices]
    for each in unusable_edits(context.study):
        fix = Fix("Remove it", removal_of([each]))
        summary.append(advice(f'The edit "{each.entry}" is not applied. {each.reason}', [fix]))
    return Result(summary)


def _phrase_box(_context: Context) -> Content:
    box = text_input("phrase", "", placeholder="Words to count as one", **aria(label="Phrase"))
    join = WithText('{"setting":"input.phrase"}', add("words.add_phrase", ""))
    submit = button("Add phrase", join, change({"input.phrase": ""}), look="submit")
    return html.Div([box, submit], className="row submits")


def _phrases(context: Context) -> TabTable:
    def edits(row: Row) -> dict[str, Action]:
        return {"Split": add("words.split_phrase", row["phrase"])}

    adjacent = "Of the {documents} with all its words, the share where they stand side by side."
    fields = [
        field("phrase", width=3),
        field("count", "Uses", "How often it occurs."),
        field("documents", context.nouns.documents.capitalize(), "How many hold it."),
        field("adjacent_share", "Side by side", adjacent, shown_as="share"),
        field("added", "Added by you"),
    ]
    table = views.phrase_table(context.study)
    return TabTable(table, fields, lambda row: open_terms(row["phrase"]), RowButtons("Edit", edits))


def _phrase_count(context: Context, rows: LazyTable) -> Result:
    summary = headline(counted(len(rows), "fixed phrases"), "Each counts as one word.")
    for typed in context.settings.words.add_phrase:
        if views.lookup(context.study, typed).term is None:
            fix = Fix("Remove it", {"words.add_phrase": ListChange(remove=(typed,))})
            summary.append(
                advice(f'The added phrase "{typed}" is in no {context.nouns.document}.', [fix])
            )
    if len(views.phrase_table(context.study)):
        return Result(summary)
    if context.value("words.phrases"):
        message = "No words are nearly always side by side. Add your own above."
        return Result(summary, empty(message))
    turn_on = Fix("Join fixed phrases", {"words.phrases": True})
    return Result(summary, empty("Fixed phrases are not being looked for.", [turn_on]))


TABS = (
    Tab(
        "words",
        "Vocabulary",
        "vocabulary",
        _word_count,
        _vocabulary,
        grid=True,
        sidebar=word_sidebar,
        toolbar=_search,
        overrides=_chosen_rows,
    ),
    Tab(
        "phrases",
        "Fixed phrases",
        "phrases",
        _phrase_count,
        _phrases,
        grid=True,
        sidebar=word_sidebar,
        toolbar=_phrase_box,
        text_only=True,
        is_extra=True,
    ),
)
