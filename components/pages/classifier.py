"""The classifier's tabs of the Groups page.

Its views are imported where they are used, because scikit-learn would slow every launch.
"""

import dataclasses
from functools import partial
from typing import Any

import numpy as np
import pyarrow as pa
from dash import html
from msgspec.structs import replace

from wordbasket.analytics import formats
from wordbasket.analytics.errors import InputError
from wordbasket.analytics.tables.lazy_table import LazyTable
from wordbasket.analytics.wording import counted
from wordbasket.components.actions import Action, encode_actions, open_evidence, pick
from wordbasket.components.fields import field
from wordbasket.components.figures import bars
from wordbasket.components.figures.heatmap import Axis, Cell, heatmap
from wordbasket.components.figures.theme import theme
from wordbasket.components.page import Content, Context, Result, Row, Tab, TabTable
from wordbasket.components.pages.table_view import as_table
from wordbasket.components.widgets import basic, group_panels
from wordbasket.components.widgets.basic import card, chart, headline, stat
from wordbasket.components.widgets.controls import control, group, text_input
from wordbasket.views.evidence import Subject, term_subject

_MODELS = {"bayes": "Naive Bayes", "logistic": "Logistic regression", "forest": "Random forest"}
_MAX_DRAWN_CLASSES = 30


def _sidebar(context: Context) -> list[Content]:
    return [
        *group_panels.grouping(context),
        control(context, "classifier.model", _MODELS),
        control(context, "classifier.train_size", placeholder="All", step=500),
    ]


def _confusion_table(context: Context) -> TabTable:
    from wordbasket.views.classifier import evaluation

    result = evaluation(context.study)
    indices = np.indices(result.confusion.shape).reshape(2, -1)
    actual, predicted = map(pa.array(result.classes).take, indices)
    columns = {"actual": actual, "predicted": predicted, "count": result.confusion.ravel()}
    fields = [
        field("actual", "Actual", "The group that they belong to."),
        field("predicted", "Predicted", "The group that they were taken for."),
        field("count", context.nouns.documents.capitalize(), "How many were classified so."),
    ]
    return TabTable(
        LazyTable.of(columns), fields, lambda row: _cell_evidence(row["actual"], row["predicted"])
    )


def _cell_evidence(actual: str, predicted: str) -> Action:
    return open_evidence(Subject(group=actual, predicted=predicted))


def _scores(context: Context, rows: LazyTable) -> Result:
    from wordbasket.views.classifier import evaluation

    result, noun, colours = evaluation(context.study), context.nouns.documents, theme(context.dark)
    sizes = result.confusion.sum(axis=1)
    drawn = np.sort(np.argsort(-sizes, kind="stable")[:_MAX_DRAWN_CLASSES])
    names, cells = [result.classes[number] for number in drawn], {}
    listed = set(zip(rows.values("actual"), rows.values("predicted"), strict=True))
    for (y, x), count in np.ndenumerate(result.confusion[np.ix_(drawn, drawn)]):
        if (names[y], names[x]) not in listed:
            continue
        share, actions = count / max(sizes[drawn[y]], 1), _cell_evidence(names[y], names[x])
        tip = f"{counted(int(count), noun)} of {names[y]} taken for {names[x]}"
        tip += f"\n{formats.percent(share)} of the row"
        cells[y, x] = Cell(share, tip, encode_actions(actions), f"{count:,}")
    axes = Axis(names, "Actual"), Axis(names, "Predicted")
    scale = [colours.sunken, colours.accent, colours.strong]
    figure = heatmap(cells, *axes, "Share of<br>the row", context.dark, colorscale=scale, zmin=0)
    figure.update_traces(colorbar_tickformat=".0%")
    scores = basic.stats(
        stat("Accuracy", f"{result.accuracy:.1%}", "The share classified rightly, when held out."),
        stat("Always guessing the largest group", f"{result.baseline:.1%}", "The score to beat."),
        stat("Log loss", f"{result.log_loss:.3f}", "Lower is better; it punishes sure mistakes."),
    )
    hint = f"Scored on {noun} that it did not learn from. Click a cell to read them."
    hint += f" The {len(names)} largest classes are drawn." if len(names) < len(sizes) else ""
    matrix = chart("confusion", figure, "The confusion matrix")
    body = [scores, *map(basic.notice, result.notes), matrix]
    return Result(headline("How well the groups can be told apart", hint), body)


def _open_word(context: Context, row: Row) -> Action:
    """The classifier reads words as written, so a click looks for the word as written."""
    subject = term_subject(row["term"], as_written=context.nouns.is_text)
    return open_evidence(replace(subject, group=row.get("group")))


def _word_bar(context: Context, row: Row, tip: str) -> bars.Bar:
    opens = encode_actions(_open_word(context, row))
    return bars.Bar(row["term"], row["weight"], tip + formats.decimal(row["weight"]), opens)


def _features_sidebar(context: Context) -> Content:
    names = control(context, "scoring.hide_names") if context.nouns.is_text else None
    return [*_sidebar(context), group_panels.bar_count_control(context), names]


def _features_table(context: Context) -> TabTable:
    from wordbasket.views.classifier import feature_table

    return TabTable(feature_table(context.study), opens=partial(_open_word, context))


def _features(context: Context, _rows: LazyTable) -> Result:
    from wordbasket.views.classifier import evaluation, feature_ranking

    def bar(row: Row) -> bars.Bar:
        return _word_bar(context, row, f"{row['term']}: weight ")

    ranking, names = feature_ranking(context.study), evaluation(context.study).classes
    summary = headline(f"Most telling {context.nouns.words}")
    return group_panels.bars_by_group(context, summary, ranking, names.__getitem__, bar, "weight")


def _passage_sidebar(context: Context) -> Content:
    upload = basic.button("Choose a file", pick("unlabelled"), icon_name="upload")
    about = basic.note("Or drop it here. Its rows come back as CSV, each with its likeliest group.")
    return [*_sidebar(context), group("Label a whole file", upload, about)]


def _passage_box(context: Context) -> Content:
    label = "Paste a passage" if context.nouns.is_text else "List some items, with commas between"
    box = text_input("passage", label, lines=3, debounce=300)
    return html.Div(box, id="labels-dropped-files", className="wide")  # see `assets/upload.js`


def _attributed(context: Context) -> dict[str, Any]:
    from wordbasket.views.classifier import attribution

    if not (passage := context.input("passage", "")).strip():
        raise InputError("Give a passage, to see its likeliest group and what swayed the choice.")
    return attribution(context.study, passage)


def _swaying_words(context: Context) -> TabTable:
    words = _attributed(context)["words"]
    columns = {name: pa.array([each[name] for each in words]) for name in ("term", "weight")}
    return TabTable(LazyTable.of(columns), opens=partial(_open_word, context))


def _attribution(context: Context, _rows: LazyTable) -> Result:
    result = _attributed(context)
    groups = [bars.Bar(name, p, formats.percent(p)) for name, p in result["probabilities"].items()]
    probabilities = bars.ranked(groups[:12], "Probability", context.dark)
    probabilities.update_xaxes(tickformat=".0%", range=[0, 1])
    rows = sorted(result["words"][:14], key=lambda row: -row["weight"])
    words = [_word_bar(context, row, "") for row in rows]
    weights = bars.ranked(words, f"← against    {result['group']}    for →", context.dark)
    body = basic.cards(
        card("Probabilities", chart("groups", probabilities, "Bars of each group's probability")),
        card("What swayed it", chart("weights", weights, "Bars of each term's weight")),
    )
    return Result(headline(f"Most likely {result['group']}, at {groups[0].tip}"), body)


_Tab = partial(Tab, sidebar=_sidebar, is_extra=True)
_TELLING = _Tab(
    "telling",
    "Telling words",
    "features",
    _features,
    _features_table,
    sidebar=_features_sidebar,
    charts=("telling_words",),
)
_PASSAGE = _Tab(
    "passage",
    "Classify new",
    "attribute",
    _attribution,
    sidebar=_passage_sidebar,
    toolbar=_passage_box,
    arguments=lambda context: (context.input("passage", ""),),
    charts=("probabilities", "passage_words"),
)

TABS = (
    _Tab(
        "classifier",
        "Classifier",
        "classify",
        _scores,
        _confusion_table,
        grid=True,
        charts=("confusion",),
    ),
    _TELLING,
    as_table(_TELLING, "weights"),
    _PASSAGE,
    dataclasses.replace(
        as_table(_PASSAGE, "{words}", "Above zero speaks for the likeliest group."),
        table=_swaying_words,
    ),
)
