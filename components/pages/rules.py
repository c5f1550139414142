"""The Rules page."""

from functools import partial

from dash import html

from wordbasket.analytics import formats
from wordbasket.analytics.errors import InputError
from wordbasket.analytics.rules import plots
from wordbasket.analytics.settings.output import ColumnSort
from wordbasket.analytics.tables.lazy_table import LazyTable
from wordbasket.analytics.wording import counted
from wordbasket.components.actions import change, open_evidence, open_terms
from wordbasket.components.fields import field
from wordbasket.components.figures.directed_graphs import lift_key, rule_graph
from wordbasket.components.figures.drawing import Drawing
from wordbasket.components.figures.heatmap import Axis, Cell, heatmap
from wordbasket.components.figures.scatter import Dot, rule_scatter
from wordbasket.components.page import Content, Context, Draw, Page, Result, Tab, TabTable
from wordbasket.components.pages import findings, marks, rule_controls
from wordbasket.components.pages.rule_notes import miner_note, rule_advice, shown_measures
from wordbasket.components.sentences import rule_details, rule_sentence, rule_subject
from wordbasket.components.widgets.basic import (
    button,
    chart,
    choices,
    colour_key,
    empty,
    headline,
    note,
)
from wordbasket.components.widgets.chance import chance_note
from wordbasket.storage.edits import SortRows
from wordbasket.views.itemsets import itemset_table
from wordbasket.views.rule_summary import rule_summary
from wordbasket.views.rules import precompute_measures, rule_table

_CORE = ("antecedent", "consequent", "count", "support", "confidence", "lift")
_RANKINGS = {"Best": None, "Support": "support", "Confidence": "confidence", "Lift": "lift"}
_GRAPHS = {"15": "Top 15", "30": "Top 30", "60": "Top 60", "quartiles": "Each quartile of lift"}
_MAX_DOTS = 1000
_EACH_QUARTILE = 5
_SIDES = (
    field("antecedent", "If it has", "The left side, or antecedent.", width=3),
    field("consequent", "Then it has", "The right side, or consequent.", width=2),
)


def _table(context: Context) -> TabTable:
    table, settings = rule_table(context.study), context.settings
    chosen = shown_measures(context)
    precompute_measures(context.study, chosen)
    labels = {"mean": f"Mean {settings.average.mean}"}
    fields = [*_SIDES, *(field(name, labels.get(name, "")) for name in chosen)]
    return TabTable(table, fields, lambda row: open_evidence(rule_subject(row)), pinned=2)


def _summary(context: Context, rows: LazyTable, *notes: Content) -> list[Content]:
    """How many rules are shown, how many are hidden and why, or else why there are none."""
    about = rule_summary(context.study)
    reworded = {"rules.right": "for other outcomes"} if context.settings.outcome.outcome else {}
    hidden = [
        note(
            f"{count:,} hidden {reworded.get(setting, reason)}. ",
            button("Show", change(fix.changes), look="link"),
        )
        for setting, count, reason, fix in about.hidden
    ]
    title = counted(len(rows), "rules")
    summary = headline(title, chance_note(rows, "rules"), *hidden, *notes, identifier="rule-count")
    if about.overall_mean is not None:
        summary.append(note(f"The overall mean is {formats.decimal(about.overall_mean)}."))
    return summary


def _ranking(context: Context) -> Content:
    by = next(
        (each.field for each in context.settings.columns.sorts if each.table == "rules"), None
    )
    offered = {
        label: SortRows(
            "rules", (ColumnSort(table="rules", field=name, descending=True),) if name else ()
        )
        for label, name in _RANKINGS.items()
        if name is None or name in context.settings.display.measures
    }
    current = next((label for label, name in _RANKINGS.items() if name == by), None)
    return html.Div([note("Rank by"), choices(offered, current)], className="row aside")


def _rules(context: Context, rows: LazyTable) -> Result:
    first = rule_sentence(rows[:1].select(*_CORE).records()[0], context.nouns.documents)
    summary = _summary(context, rows, f"Click a rule to see its {context.nouns.documents}.")
    sentence = html.P(f"Top rule: {first}", className="note", title=first)
    second = html.Div([sentence, _ranking(context)], className="sentence")
    return Result([*summary, miner_note(context), second, *rule_advice(context)])


def _scatter_table(context: Context) -> TabTable:
    """The plot shows support and confidence, which leaves the table room for the words."""
    return _table(context)._replace(fields=[*_SIDES, field("lift")])


def _scatter(context: Context, rows: LazyTable) -> Result:
    noun = context.nouns.documents
    drawn = plots.scatter_sample(rows, _MAX_DOTS).select(*_CORE).records()
    dots = [Dot(r["support"], r["confidence"], r["lift"], *rule_details(r, noun)) for r in drawn]
    part = f"The plot has a sample of {len(drawn):,}." if len(drawn) < len(rows) else None
    summary = _summary(context, rows, part, "Drag a box to filter; double-click clears it.")
    figure = rule_scatter(dots, context.dark)
    return Result(summary, chart("scatter", figure, "Support against confidence"))


def _matrix(context: Context, rows: LazyTable) -> Result:
    grid, noun = plots.rule_grid(rows), context.nouns.documents
    rules = grid.rules.select(*_CORE).records()
    cells = {
        (y, x): Cell(grid.values[y, x], *rule_details(rules[grid.places[y, x]], noun))
        for y, x in zip(*(grid.places >= 0).nonzero(), strict=True)
    }
    axes = Axis(grid.antecedents, "If it has"), Axis(grid.consequents, "Then it has")
    figure = heatmap(cells, *axes, "Lift", context.dark)
    part = f"The matrix has {len(rules):,} leading ones." if len(rules) < len(rows) else None
    summary = [*_summary(context, rows, part), _ranking(context)]
    return Result(summary, chart("matrix", figure, "Left sides by right sides, coloured by lift"))


def _graph_choice(context: Context) -> Content:
    ways = {label: change({"figure.drawn_rules": value}) for value, label in _GRAPHS.items()}
    current = _GRAPHS[context.settings.figure.drawn_rules]
    return [choices(ways, current), _ranking(context)]


def _graph_rules(context: Context, rows: LazyTable) -> LazyTable:
    chosen = context.settings.figure.drawn_rules
    if chosen != "quartiles":
        return rows[: int(chosen)]
    if not len(tops := plots.quartile_tops(rows, _EACH_QUARTILE)):
        raise InputError("No rule has a lift above 1, so there are no quartiles to draw from.")
    return tops


def _graph(context: Context, rows: LazyTable) -> Result:
    drawn = _graph_rules(context, rows)
    part = f"The graph has {len(drawn):,}, each a circle." if len(drawn) < len(rows) else None
    return Result([*_summary(context, rows, part), colour_key(lift_key(drawn))])


def _drawing(context: Context, rows: LazyTable) -> Drawing:
    return rule_graph(_graph_rules(context, rows), context.nouns.documents, context.dark)


def _itemsets(context: Context) -> TabTable:
    fields = [
        field("items", context.nouns.words.capitalize(), width=4),
        *map(field, ("count", "support")),
        field("length", "", "The number of {words}."),
        field("closed", "", "No larger set is in as many {documents}."),
        field("maximal", "", "No larger set reaches the support."),
    ]
    table = itemset_table(context.study)
    return TabTable(table, fields, lambda row: open_terms(*row["items"]))


def _itemset_count(context: Context, rows: LazyTable) -> Result:
    hint = f"Sets of {context.nouns.words} that reach the support. Rule filters do not apply."
    return Result(headline(counted(len(rows), "itemsets"), hint))


def _when_any(result: Draw) -> Draw:
    """Wrap a tab's result so that, when there are no rules, it says why instead."""

    def draw(context: Context, rows: LazyTable) -> Result:
        if why := rule_summary(context.study).why_empty:
            summary = [*_summary(context, rows), *rule_advice(context)]
            return Result(summary, empty(why.message, why.fixes))
        if len(rows):
            return result(context, rows)
        return Result(_summary(context, rows), [])

    return draw


_Tab = partial(
    Tab,
    title="Rules",
    command="rules",
    table=_table,
    sidebar=rule_controls.sidebar,
    sliders=rule_controls.sliders,
)

PAGE = Page(
    "rules",
    "Rules",
    (
        findings.TAB,
        _Tab("table", view="Table", result=_when_any(_rules), grid=True),
        _Tab(
            "graph",
            view="Graph",
            result=_when_any(_graph),
            drawing=_drawing,
            toolbar=_graph_choice,
            charts=("rule_graph",),
        ),
        _Tab(
            "scatter",
            view="Scatter",
            result=_when_any(_scatter),
            table=_scatter_table,
            grid=True,
            charts=("rule_scatter",),
        ),
        _Tab("matrix", view="Matrix", result=_when_any(_matrix), charts=("rule_matrix",)),
        _Tab(
            "itemsets",
            title="Itemsets",
            is_extra=True,
            command="itemsets",
            result=_itemset_count,
            table=_itemsets,
            sidebar=rule_controls.itemset_sidebar,
            grid=True,
        ),
        marks.TAB,
    ),
    uses_passages=True,
    uses_items=True,
)
