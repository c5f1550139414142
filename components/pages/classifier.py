"""The classifier's tabs of the Groups page.

Its views are imported where they are used, because scikit-learn would slow every launch.
"""

from functools import partial

import numpy as np
import pyarrow as pa
from dash import html
from msgspec.structs import replace

from wordbasket.analytics import formats
from wordbasket.analytics.tables.lazy_table import LazyTable
from wordbasket.analytics.wording import counted
from wordbasket.components.actions import Action, encode_actions, open_evidence, pick
from wordbasket.components.fields import field
from wordbasket.components.figures import bars
from wordbasket.components.figures.heatmap import Axis, Cell, heatmap
from wordbasket.components.figures.theme import theme
from wordbasket.components.page import Content, Context, Result, Row, Tab, TabTable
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
    scale = [colours.sunken, colours.accent]
    figure = heatmap(cells, *axes, "", context.dark, colorscale=scale, showscale=False)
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


def _word_bar(context: Context, row: Row, tip: str) -> bars.Bar:
    """The classifier reads words as written, so a click looks for the word as written."""
    term, is_text = row["term"], context.nouns.is_text
    action = open_evidence(replace(term_subject(term, as_written=is_text), group=row.get("group")))
    return bars.Bar(
        term, row["weight"], tip + formats.decimal(row["weight"]), encode_actions(action)
    )


def _features_sidebar(context: Context) -> Content:
    names = control(context, "scoring.hide_names") if context.nouns.is_text else None
    return [*_sidebar(context), group_panels.bar_count_control(context), names]


def _features_table(context: Context) -> TabTable:
    from wordbasket.views.classifier import feature_table

    return TabTable(feature_table(context.study))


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


def _attribution(context: Context, _rows: LazyTable) -> Result:
    from wordbasket.views.classifier import attribution

    if not (passage := context.input("passage", "")).strip():
        hint = "Its likeliest group shows here, with what swayed the choice."
        return Result(None, basic.empty(hint))
    result = attribution(context.study, passage)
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


_Tab = partial(Tab, sidebar=_sidebar, charts=True)

TABS = (
    _Tab("classifier", "Classifier", "classify", _scores, _confusion_table, grid=True),
    _Tab(
        "telling",
        "Telling words",
        "features",
        _features,
        _features_table,
        sidebar=_features_sidebar,
    ),
    _Tab(
        "passage",
        "Classify new",
        "attribute",
        _attribution,
        sidebar=_passage_sidebar,
        toolbar=_passage_box,
        arguments=lambda context: (context.input("passage", ""),),
    ),
)
