"""The classifier's tabs of the Groups page.

Its views are imported where they are used, because scikit-learn would slow every launch.
"""

import numpy as np
import pyarrow as pa
from dash import html

from wordbasket.analytics.tables.lazy_table import LazyTable
from wordbasket.components import formats
from wordbasket.components.actions import Action, encoded, evidence, pick
from wordbasket.components.context import Context
from wordbasket.components.fields import field
from wordbasket.components.figures import bars
from wordbasket.components.figures.heat import Axis, Cell, heat
from wordbasket.components.figures.theme import theme
from wordbasket.components.page import Content, Result, Row, Tab, TabTable
from wordbasket.components.widgets import group_panels
from wordbasket.components.widgets.basic import (
    button,
    card,
    cards,
    chart,
    empty,
    headline,
    note,
    notice,
    stat,
    stats,
)
from wordbasket.components.widgets.controls import control, group, text_input
from wordbasket.views.evidence import Subject

_MODELS = {"bayes": "Naive Bayes", "logistic": "Logistic regression", "forest": "Random forest"}
_DRAWN_CLASSES = 30


def _sidebar(context: Context) -> list[Content]:
    return [
        *group_panels.grouping(context),
        control(context, "classifier.model", _MODELS),
        control(context, "classifier.train_size", placeholder="All", step=500),
    ]


def _confusion(context: Context) -> TabTable:
    from wordbasket.views.classifier import evaluation

    found = evaluation(context.study)
    actual, predicted = np.indices(found.confusion.shape).reshape(2, -1)
    names = pa.array(found.classes)
    cells = {"actual": names.take(actual), "predicted": names.take(predicted)}
    fields = [
        field("actual", "Actual", "The group that they belong to."),
        field("predicted", "Predicted", "The group that they were taken for."),
        field("count", context.nouns.documents.capitalize(), "How many were classified so."),
    ]
    return TabTable(
        LazyTable.of({**cells, "count": found.confusion.ravel()}),
        fields,
        lambda row: _taken_for(row["actual"], row["predicted"]),
    )


def _taken_for(actual: str, predicted: str) -> Action:
    return evidence(Subject(group=actual, predicted=predicted))


def _scores(context: Context, _rows: LazyTable) -> Result:
    from wordbasket.views.classifier import evaluation

    found, noun = evaluation(context.study), context.nouns.documents
    drawn = np.sort(np.argsort(-found.confusion.sum(axis=1), kind="stable")[:_DRAWN_CLASSES])
    names = [found.classes[number] for number in drawn]

    def cell(y: int, x: int) -> Cell:
        count = int(found.confusion[drawn[y], drawn[x]])
        share = count / max(found.confusion[drawn[y]].sum(), 1)
        tip = f"{formats.counted(count, noun)} of {names[y]} taken for {names[x]}"
        opens = encoded(_taken_for(names[y], names[x]))
        return Cell(share, f"{tip}\n{formats.percent(share)} of the row", opens, f"{count:,}")

    colours = theme(context.dark)
    figure = heat(
        {(y, x): cell(y, x) for y in range(len(names)) for x in range(len(names))},
        Axis(names, "Actual"),
        Axis(names, "Predicted"),
        "",
        context.dark,
        colorscale=[colours.sunken, colours.accent],
        showscale=False,
    )
    part = (
        f" The {len(names)} largest classes are drawn." if len(names) < len(found.classes) else ""
    )
    scores = stats(
        stat("Accuracy", f"{found.accuracy:.1%}", "The share classified rightly, when held out."),
        stat("Always guessing the largest group", f"{found.baseline:.1%}", "The score to beat."),
        stat("Log loss", f"{found.log_loss:.3f}", "Lower is better; it punishes sure mistakes."),
    )
    hint = f"Scored on {noun} that it did not learn from. Click a cell to read them.{part}"
    body = [scores, *map(notice, found.notes), chart("confusion", figure, "The confusion matrix")]
    return Result(headline("How well the groups can be told apart", hint), body)


def _word(context: Context, word: str, in_group: str | None = None) -> str:
    """The classifier reads words as written, so they open as phrases."""
    if context.nouns.is_text:
        return encoded(evidence(Subject(phrase=word, group=in_group)))
    return encoded(evidence(Subject(left=(word,), group=in_group)))


def _telling_sidebar(context: Context) -> Content:
    names = control(context, "scoring.hide_names") if context.nouns.is_text else None
    return [*_sidebar(context), group_panels.depth_control(context), names]


def _telling_words(context: Context) -> TabTable:
    from wordbasket.views.classifier import telling_words

    return TabTable(telling_words(context.study))


def _telling(context: Context, _rows: LazyTable) -> Result:
    from wordbasket.views.classifier import evaluation, telling_ranking

    ranking = telling_ranking(context.study)
    names = evaluation(context.study).classes

    def bar(row: Row) -> bars.Bar:
        tip = f"{row['term']}: weight {formats.decimal(row['weight'])}"
        return bars.Bar(row["term"], row["weight"], tip, _word(context, row["term"], row["group"]))

    pagers, figure = group_panels.panels(context, ranking, names.__getitem__, bar, "weight")
    return Result([*headline(context.nouns.say("Most telling words")), pagers], figure)


def _passage_sidebar(context: Context) -> Content:
    upload = button("Choose a file", pick("unlabelled"), icon_name="upload")
    about = note("Its rows come back as CSV, each with its likeliest group.")
    return [*_sidebar(context), group("Label a whole file", about, upload)]


def _passage_box(context: Context) -> Content:
    label = "Paste a passage" if context.nouns.is_text else "List some items, with commas between"
    return html.Div(text_input("passage", label, lines=3, debounce=300), className="wide")


def _verdict(context: Context, _rows: LazyTable) -> Result:
    from wordbasket.views.classifier import classify_passage

    passage = context.input("passage", "")
    if not passage.strip():
        return Result(None, empty("Its likeliest group shows here, with what swayed the choice."))
    verdict = classify_passage(context.study, passage)
    probabilities = [
        bars.Bar(row["group"], row["probability"], formats.percent(row["probability"]))
        for row in verdict.probabilities[:12].records()
    ]
    best = probabilities[0]
    words = [
        bars.Bar(
            row["term"], row["weight"], formats.decimal(row["weight"]), _word(context, row["term"])
        )
        for row in verdict.words[:14].sorted("weight", descending=True).records()
    ]
    odds = bars.ranked(probabilities, "Probability", context.dark).update_xaxes(
        tickformat=".0%", range=[0, 1]
    )
    swayed = bars.ranked(words, f"← against    {best.label}    for →", context.dark)
    return Result(
        headline(f"Most likely {best.label}, at {best.tip}"),
        cards(
            card("Probabilities", chart("chances", odds, "Bars of each group's probability")),
            card("What swayed it", chart("swayed", swayed, "Bars of each word's weight")),
        ),
    )


TABS = (
    Tab(
        "classifier",
        "Classifier",
        "classify",
        _scores,
        _confusion,
        sidebar=_sidebar,
        charts=True,
        grid=True,
    ),
    Tab(
        "telling",
        "Telling words",
        "features",
        _telling,
        _telling_words,
        sidebar=_telling_sidebar,
        charts=True,
    ),
    Tab(
        "passage",
        "Classify new",
        "attribute",
        _verdict,
        sidebar=_passage_sidebar,
        toolbar=_passage_box,
        arguments=lambda context: (context.input("passage", ""),),
        charts=True,
    ),
)
