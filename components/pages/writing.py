"""The tabs of the Phrases page that write: the next word, and whole sentences."""

import re

from dash import html

from wordbasket.analytics import formats
from wordbasket.analytics.tables.lazy_table import LazyTable
from wordbasket.components.actions import change, open_evidence
from wordbasket.components.page import Content, Context, Result, Tab, TabTable
from wordbasket.components.protocol import PlainAction
from wordbasket.components.widgets import group_panels
from wordbasket.components.widgets.basic import button, headline, note, row, stat, stats, user_text
from wordbasket.components.widgets.controls import control, text_input
from wordbasket.views import prediction as views
from wordbasket.views.evidence import Subject
from wordbasket.views.learning_sample import sample_remarks


def _typed(context: Context) -> str:
    return context.input("context", "")


def _typing_box(_context: Context) -> Content:
    box = text_input("context", "Start typing", size="md", autoComplete="off")
    return html.Div(box, className="wide")


def _suggestions(context: Context) -> TabTable:
    return TabTable(views.next_words(context.study, _typed(context), partial=True))


def _predict(context: Context, rows: LazyTable) -> Result:
    # The typed text without its half-typed last word.
    before = views.accept_suggestion(context.study, _typed(context), "")[:-1]
    buttons = [
        button(
            [user_text(each["word"]), note(formats.percent(each["probability"]))],
            change({"input.context": f"{before}{each['word']} "}),
            PlainAction("focusToolbar"),
            look="suggestion",
        )
        for each in rows.records()
    ]
    nothing = note("No word of the corpus starts like this. Type a space to go on.")
    title, hint = "What comes next", "Click a word to add it."
    if begun := _typed(context)[len(before) :].strip():
        title, hint = f"Words that start with “{begun}”", "Type a space for the word after it."
    summary = headline(title, " ".join([hint, *sample_remarks(context.study)]))
    if not buttons:
        return Result(summary, nothing)
    likeliest = before + rows[:1].values("word")[0]
    ending = views.words_of(context.study, re.split(r"[.!?。]", likeliest)[-1])[-2:]
    return Result(summary, [row(*buttons), row(_in_context(ending)), _accuracy(context)])


def _in_context(words: list[str]) -> Content:
    phrase = " ".join(words)
    label = html.Span(["Read “", user_text(phrase), "” in context"])
    return button(label, open_evidence(Subject(phrase=phrase)))


def _accuracy(context: Context) -> Content:
    if not context.input("evaluate", False):
        return row(button("How often is it right?", change({"input.evaluate": True}), look="link"))
    scores = views.evaluate(context.study)
    labels = {
        "top1": "First suggestion right",
        "top3": "Among the first three",
        "bigram_top1": "Plain bigram model, first",
        "bigram_top3": "Plain bigram model, first three",
    }
    return stats(*(stat(label, f"{scores[name]:.1%}") for name, label in labels.items()))


def _start(context: Context) -> str:
    return context.input("start", "")


def _generation_sidebar(context: Context) -> Content:
    names = group_panels.group_names(context)
    sampled = () if context.settings.generation.greedy else ("temperature", "seed")
    like = control(context, "generation.like", names, none="Everyone")
    return [
        like if names else None,
        *(control(context, f"generation.{name}") for name in ("length", "greedy", *sampled)),
    ]


def _start_box(_context: Context) -> Content:
    box = text_input("start", "Start with", size="md", placeholder="Any word", debounce=300)
    return html.Div(box, className="wide")


def _generate(context: Context, _rows: LazyTable) -> Result:
    text = views.generate(context.study, _start(context))["text"]
    chosen = context.settings.generation
    reseed = change({"generation.seed": chosen.seed + 1})
    another = button("Another", reseed, look="primary", icon_name="refresh-cw")
    source = _in_context(views.words_of(context.study, text)[:2])
    summary = headline(
        "A made-up sentence",
        " ".join(["Written by the model. It is not a quotation.", *sample_remarks(context.study)]),
    )
    sentence = html.P(text, className="passage", dir="auto")
    return Result(summary, [sentence, row(None if chosen.greedy else another, source)])


TABS = (
    Tab(
        "predict",
        "Next word",
        "predict",
        _predict,
        _suggestions,
        sidebar=lambda context: control(context, "prediction.top", max=50),
        toolbar=_typing_box,
        arguments=lambda context: (_typed(context),),
        text_only=True,
        is_extra=True,
    ),
    Tab(
        "generate",
        "Generate",
        "generate",
        _generate,
        sidebar=_generation_sidebar,
        toolbar=_start_box,
        arguments=lambda context: (_start(context),),
        text_only=True,
        is_extra=True,
    ),
)
