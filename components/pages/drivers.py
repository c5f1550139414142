"""The tab that shows which themes go with poor scores, and which with good ones."""

from dash import html

from wordbasket.analytics import formats
from wordbasket.analytics.conditions import write_condition
from wordbasket.analytics.documents.columns import ColumnInfo, sorted_values
from wordbasket.analytics.documents.scores import mirrored_cut, scale_points
from wordbasket.analytics.tables.lazy_table import LazyTable
from wordbasket.analytics.wording import counted, number_text, shortened
from wordbasket.components.actions import Action, change, encode_actions, open_evidence
from wordbasket.components.fields import field
from wordbasket.components.figures import bars
from wordbasket.components.figures.theme import theme
from wordbasket.components.page import Content, Context, Result, Row, Tab, TabTable, attempt
from wordbasket.components.widgets.basic import button, chart, headline, note
from wordbasket.components.widgets.controls import control, menu_choice, single_choice
from wordbasket.components.widgets.sources import source_control
from wordbasket.views import data
from wordbasket.views import drivers as views
from wordbasket.views.evidence import Subject

_MAX_LABELS = 30


def _open(row: Row) -> Action:
    return open_evidence(Subject(themes=(row["theme"],), is_poor=True))


def _sidebar(context: Context) -> Content:
    study = context.study
    name = data.score_column(study)
    columns = {each.name: each for each in context.columns if _could_be_score(each)}
    scores = {
        each: change({"scores.poor": _first_poor(context, columns[each]), "scores.no_score": None})
        for each in columns
    }
    choice = menu_choice("Score", name or "Choose a column", scores, "score-column")
    if name not in columns:
        return [choice if columns else None]
    guessed = ", ".join(data.no_score_codes(study))
    return [
        choice,
        _poor_control(context, columns[name]),
        control(context, "scores.no_score", placeholder=guessed or "Such as 99"),
        source_control(context, "drivers.adjust"),
    ]


def _could_be_score(column: ColumnInfo) -> bool:
    is_scale = column.kind == "category" and column.distinct <= _MAX_LABELS
    return column.distinct > 1 and (column.kind == "number" or is_scale)


def _first_poor(context: Context, column: ColumnInfo) -> tuple[str, ...]:
    """The guess or, where there is none, the rarest value."""
    guess = attempt(lambda: views.guessed_poor(context.study, column.name), ())
    return guess or (write_condition(column.name, "=", column.values[-1]),)


def _poor_control(context: Context, column: ColumnInfo) -> Content:
    """A cut from either end of a scale of numbers, or else any of its labels."""
    in_force = views.poor_filters(context.study)
    points = scale_points(data.encoded_column(context.study, column.name))
    if not points or len(in_force) > 1:
        values = {write_condition(column.name, "=", each): each for each in sorted_values(column)}
        offered = {text: text for text in in_force} | values
        return control(context, "scores.poor", offered, value=in_force, placeholder="Choose")
    cuts = {
        write_condition(column.name, "<", number_text(each)): f"Under {number_text(each)}"
        for each in points[1:]
    }
    cuts |= {
        write_condition(column.name, ">", number_text(each)): f"Over {number_text(each)}"
        for each in points[:-1]
    }
    return single_choice(context, "scores.poor", cuts, next(iter(in_force), None))


def _poor_text(row: Row) -> str:
    return f"{row['poor']:,} ({formats.percent(row['poor_share'] or 0)})"


def _excess_text(row: Row) -> str:
    return f"{round(row['excess']):+,} ± {row['high'] - row['excess']:,.0f}"


def _table(context: Context) -> TabTable:
    excess = (
        "Poor scores beyond those of like {documents} without the theme, with the 95% interval."
    )
    fields = [
        field("theme", width=2),
        field("count", "Count", "The {documents} with a score that have the theme."),
        field("poor", "Poor", "Those of them whose score is poor.", of_row=_poor_text),
        field("excess", "Excess poor", excess, of_row=_excess_text),
    ]
    return TabTable(views.drivers(context.study), fields, _open, also=("high", "poor_share"))


def _result(context: Context, rows: LazyTable) -> Result:
    study, noun, colours = context.study, context.nouns.documents, theme(context.dark)
    themes = rows.records()
    kinds = [each["kind"] for each in themes]
    complaints, praise = kinds.count("complaint"), kinds.count("praise")
    title = f"{counted(complaints, 'complaints')} and {counted(praise, 'kinds')} of praise"
    column = views.adjusted_for(study)
    alike = f"of the same {column} and a similar length" if column else "of a similar length"
    title = title if complaints or praise else "No clear drivers"
    summary = headline(title, views.scoring_sentence(study))
    summary.append(
        html.Div(
            note(_lead(themes, f"{noun} {alike}", noun), " ", _other_end(context)), className="wide"
        )
    )

    def side(kind: str, title: str, colour: str) -> bars.Facet:
        return bars.Facet(
            title, [_bar(noun, each) for each in themes if each["kind"] == kind], colour
        )

    sides = [
        side("complaint", "Complaints: more poor scores", colours.opposite),
        side("unclear", "Could be chance", colours.edge),
        side("praise", "Praise: fewer poor scores", colours.accent),
    ]
    figure = bars.titled_lists(sides, "Poor scores beyond those expected", context.dark)
    return Result(summary, chart("drivers", figure, "Bars of each theme's excess of poor scores"))


def _other_end(context: Context) -> Content:
    """For a scale that runs the other way."""
    if (cut := views.poor_cut(context.study)) is None:
        return None
    column = data.encoded_column(context.study, cut.column)
    if column.numbers is None:
        return None
    mirrored = mirrored_cut(column, *views.poor_filters(context.study))
    return button("Turn the scale round", change({"scores.poor": mirrored}), look="link")


def _lead(themes: list[Row], alike: str, noun: str) -> str:
    """The clearest theme in words, and how to read the rest."""
    clear = [each for each in themes if each["significant"]]
    if not clear:
        return f"No theme goes with poor or good scores beyond chance, among {alike}."
    top = max(clear, key=lambda each: (each["excess"] > 0, abs(each["excess"])))
    return (
        f"Of the {counted(top['count'], noun)} with {formats.isolated(top['theme'])}, "
        f"{top['poor']:,} are poor. At the rate of other {alike}, "
        f"{top['expected']:,.0f} would be. That is a link, and need not be a cause."
    )


def _bar(noun: str, row: Row) -> bars.Bar:
    tip = (
        f"{row['theme']}\n{counted(row['count'], noun)}, {row['poor']:,} poor, "
        f"{row['expected']:,.0f} expected\nExcess {_excess_text(row)}"
    )
    label = f"{shortened(row['theme'], 26)} · {formats.percent(row['share'])}"
    interval = row["low"], row["high"]
    return bars.Bar(label, row["excess"], tip, encode_actions(_open(row)), interval=interval)


TAB = Tab(
    "drivers",
    "Drivers",
    "drivers",
    _result,
    _table,
    grid=True,
    sidebar=_sidebar,
    charts=("drivers",),
)
