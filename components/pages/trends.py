"""The Trends page: a line over time, the risers and fallers, and a word's changing partners."""

from collections import Counter, defaultdict

import numpy as np
from dash import html
from msgspec.structs import replace

from wordbasket.analytics import formats
from wordbasket.analytics.tables.lazy_table import LazyTable
from wordbasket.analytics.trends.periods import UNITS
from wordbasket.analytics.wording import counted, shortened
from wordbasket.components.actions import Action, change, encode_actions, go, open_evidence
from wordbasket.components.fields import field
from wordbasket.components.figures import change as figures
from wordbasket.components.figures.theme import category_colour
from wordbasket.components.page import (
    Content,
    Context,
    Page,
    Result,
    Row,
    RowButtons,
    Tab,
    TabTable,
    attempt,
)
from wordbasket.components.widgets import group_panels
from wordbasket.components.widgets.basic import (
    chart,
    choices,
    empty,
    headline,
    icon,
    menu,
    note,
)
from wordbasket.components.widgets.controls import column_control, control, text_input
from wordbasket.components.widgets.sources import source_control
from wordbasket.views import contrast
from wordbasket.views.codebook import codebook
from wordbasket.views.evidence import Subject
from wordbasket.views.groups import compared_groups
from wordbasket.views.movers import mover_table, no_movers_sentence
from wordbasket.views.periods import (
    date_column,
    earlier_and_later,
    mix_column,
    periods,
    undated_sentence,
)
from wordbasket.views.trend_summary import change_sentences
from wordbasket.views.trends import followed, trend_table

_THIN = 30  # documents in a period
_MAX_LINES = 6
_EACH_WAY = 9  # rows of a chart that go up, and that go down


def _what(context: Context) -> str:
    """What was typed, or else the theme that changed most, or else the first."""
    if typed := context.input("what", "").strip():
        return typed
    movers = attempt(lambda: mover_table(context.study).select("item", "kind").records(), [])
    moved = (each["item"] for each in movers if each["kind"] == "theme")
    return next(moved, next(iter(codebook(context.study).themes), ""))


def _what_controls(context: Context, label: str) -> list[Content]:
    hint = attempt(lambda: _what(context), "")
    box = text_input("what", label, placeholder=hint, debounce=400)
    themes = {
        name: change({"input.what": name})
        for name in attempt(lambda: codebook(context.study).themes, {})
    }
    face = html.Span(["Choose a theme", icon("chevron-down")], id="choose-theme", className="face")
    about = note(f"Or type a {context.nouns.word}, or several with + between them.")
    return [
        html.Div(
            [box, menu(face, {"": themes}, "bottom-start", "wide") if themes else None, about],
            className="picker",
        )
    ]


def _period_controls(context: Context) -> list[Content]:
    found = attempt(lambda: periods(context.study), None)
    later = attempt(lambda: earlier_and_later(context.study)[1].ends[0], None)
    starts = [found.names[at] for at in np.flatnonzero(found.sizes)[1:]] if found else []
    return [
        column_control(context, "trends.date", "date", "number", "category", "id"),
        control(context, "trends.period", {unit: unit.capitalize() for unit in UNITS}),
        control(context, "trends.since", starts, value=later) if starts else None,
    ]


def _line_sidebar(context: Context) -> Content:
    by_group = context.settings.trend_lines.by_group
    return [
        *_what_controls(context, "Follow"),
        *_period_controls(context),
        source_control(context, "trends.adjust"),
        control(context, "trend_lines.by_group"),
        *(group_panels.grouping(context) if by_group else ()),
    ]


def _line(context: Context, rows: LazyTable) -> Result:
    study, noun = context.study, context.nouns.documents
    subject, column = followed(study, _what(context)), mix_column(study)
    name = formats.side(subject.names)
    sizes, by_group = Counter[str | None](), defaultdict[str | None, list[Row]](list)
    for row in rows.records():
        sizes[row.get("group")] += row["documents"]
        by_group[row.get("group")].append(row)
    largest = {group for group, size in sizes.most_common(_MAX_LINES) if size}
    shown = periods(study).without_strays()
    lines = [
        figures.Line(
            group or name,
            [_point(subject, row, noun, column) for row in own[shown]],
            category_colour(number),
        )
        for number, (group, own) in enumerate(
            each for each in by_group.items() if each[0] in largest
        )
    ]
    adjusted = f"Allowing for the mix of {column}" if column else ""
    figure = figures.over_time(
        periods(study).names[shown], lines, f"Share of {noun}", adjusted, context.dark
    )
    notes = [f"By {periods(study).unit}, with 95% intervals. Click a point for its {noun}."]
    notes += [f"Hollow points rest on under {_THIN}."] * any(
        each.is_thin and each.share is not None for line in lines for each in line.points
    )
    notes += [f"The {_MAX_LINES} largest of {len(sizes):,} groups."] * (len(sizes) > _MAX_LINES)
    stray = periods(study).sizes.sum() - periods(study).sizes[shown].sum()
    notes += [f"Not drawn: {counted(int(stray), noun)} with far-off dates."] * bool(stray)
    sentences = attempt(lambda: change_sentences(study, subject), [])
    summary = [
        *headline(name, " ".join([*notes, undated_sentence(study)])),
        html.P(" ".join(sentences), id="trend-sentence", className="wide"),
    ]
    return Result(summary, chart("trend", figure, f"A line of the share of {noun} over time"))


def _point(subject: Subject, row: Row, noun: str, column: str | None) -> figures.Point:
    tip = f"{', '.join(filter(None, [row['period'], row.get('group')]))}\n{row['count']:,} of {counted(row['documents'], noun)}"
    if row["documents"]:
        share, low, high = (formats.percent(row[name]) for name in ("share", "low", "high"))
        tip += f"\n{share} ({low} to {high})"
    if column and row["adjusted_share"] is not None:
        tip += f"\n{formats.percent(row['adjusted_share'])} allowing for {column}"
    opens = open_evidence(replace(subject, periods=(row["period"],) * 2, group=row.get("group")))
    shares = (row[name] for name in ("share", "low", "high", "adjusted_share"))
    return figures.Point(*shares, row["documents"] < _THIN, tip, encode_actions(opens))


def _mover_subject(context: Context, row: Row) -> Action:
    earlier, later = earlier_and_later(context.study)
    own = Subject(themes=(row["item"],)) if row["kind"] == "theme" else Subject(left=(row["item"],))
    return open_evidence(replace(own, periods=later.ends, other_periods=earlier.ends))


def _movers_table(context: Context) -> TabTable:
    rows = mover_table(context.study)
    about = "Its share of the {documents} in the %s periods."
    fields = [
        field("item", "Theme or " + context.nouns.word, width=2, of_row=_mover_label),
        field("earlier", "Earlier", about % "earlier", shown_as="share"),
        field("later", "Later", about % "later", shown_as="share"),
    ]

    def follow(row: Row) -> dict[str, tuple[Action, ...]]:
        return {"Line": (change({"input.what": row["item"]}), go("trends", "line"))}

    also = "kind", "direction", "later_count"
    return TabTable(
        rows,
        fields,
        lambda row: _mover_subject(context, row),
        RowButtons("", follow, 74),
        also=also,
    )


def _mover_label(row: Row) -> str:
    return f"{'▲' if row['direction'] == 'rose' else '▼'} {formats.isolated(row['item'])}"


def _movers(context: Context, rows: LazyTable) -> Result:
    study, noun, column = context.study, context.nouns.documents, mix_column(context.study)
    earlier, later = earlier_and_later(study)
    if not len(mover_table(study)):
        return Result(headline("No risers or fallers"), empty(no_movers_sentence(study)))
    rose = rows.values("direction") == "rose"
    prefix = "adjusted_" if column else ""

    def shift(row: Row) -> figures.Shift:
        tip = "\n".join(
            [
                row["item"],
                *(
                    f"{span.name}: {counted(row[f'{side}_count'], noun)}, {formats.percent(row[side])}"
                    for side, span in (("earlier", earlier), ("later", later))
                ),
            ]
        )
        shares = (row[prefix + side] or 0 for side in ("earlier", "later"))
        return figures.Shift(
            _mover_label(row), *shares, tip, encode_actions(_mover_subject(context, row))
        )

    shown = [shift(row) for way in (rose, ~rose) for row in rows[way][:_EACH_WAY].records()]
    measure = f"Share of {noun}" + f", allowing for {column}" * bool(column)
    figure = figures.shifts(shown, (earlier.name, later.name), measure, context.dark)
    allowed = f"{context.nouns.document} length" + f" and the mix of {column}" * bool(column)
    about = f"Strongest first. Only changes beyond chance, allowing for {allowed}."
    summary = headline(
        f"{counted(int(rose.sum()), 'risers')}, {counted(int((~rose).sum()), 'fallers')}", about
    )
    return Result(summary, chart("movers", figure, "Shares in the earlier and the later periods"))


def _contrast_sidebar(context: Context) -> Content:
    between = contrast.between(context.study)
    ways = {each.capitalize(): change({"contrast.between": each}) for each in ("periods", "groups")}
    controls = [
        *_what_controls(context, "Partners of"),
        choices(ways, between.capitalize(), "choices even"),
    ]
    if between == "periods":
        return [*controls, *_period_controls(context)]
    names = attempt(lambda: compared_groups(context.study).names, ())
    target = attempt(lambda: contrast.sides(context.study).names[0], None)
    return [
        *controls,
        *group_panels.grouping(context),
        control(context, "keyness.target", names, value=target),
        control(context, "keyness.reference", names, none="The rest"),
    ]


def _partner_subject(context: Context, row: Row) -> Action:
    own, scope = followed(context.study, _what(context)), contrast.sides(context.study).scope
    return open_evidence(
        replace(scope, left=(*own.left, row["term"]), themes=own.themes, entry=own.entry)
    )


def _contrast_table(context: Context) -> TabTable:
    rows, (one, other) = (
        contrast.contrast_table(context.study, _what(context)),
        contrast.sides(context.study).names,
    )
    about = "Of the {documents} with it on this side, the share that have the partner."
    fields = [
        field("term", "Partner", width=2),
        field("other_share", other, about, shown_as="share"),
        field("share", one, about, shown_as="share"),
        field(
            "significant",
            "Differs",
            "Whether chance and {document} length do not explain the difference.",
        ),
    ]
    return TabTable(rows, fields, lambda row: _partner_subject(context, row), also=("count",))


def _contrast(context: Context, rows: LazyTable) -> Result:
    study, noun = context.study, context.nouns.documents
    name, (one, other) = (
        formats.side(followed(study, _what(context)).names),
        contrast.sides(study).names,
    )
    if not len(contrast.contrast_table(study, _what(context))):
        return Result(
            None, empty(f"No {context.nouns.word} goes with {name} beyond chance, on either side.")
        )
    differing = rows[rows.values("significant")]
    gained = differing.values("share") > differing.values("other_share")
    top = [row for way in (gained, ~gained) for row in differing[way][:_EACH_WAY].records()]

    def shift(row: Row) -> figures.Shift:
        sides = ((other, "other_"), (one, ""))
        tip = "\n".join(
            [
                row["term"],
                *(f"{side}: {counted(row[f'{each}count'], noun)}" for side, each in sides),
            ]
        )
        opens = encode_actions(_partner_subject(context, row))
        return figures.Shift(row["term"], row["other_share"] or 0, row["share"] or 0, tip, opens)

    shown = list(map(shift, top or rows[: 2 * _EACH_WAY].records()))
    figure = figures.shifts(
        shown, (other, one), f"Share of the {noun} with {shortened(name)}", context.dark
    )
    verdict = f"{len(differing):,} of {counted(len(rows), 'partners')} differ beyond chance."
    verdict = verdict if top else "No partner differs by more than chance could explain."
    return Result(
        headline(f"Partners of {name}", verdict),
        chart("contrast", figure, "Partners' shares on the two sides"),
    )


def _arguments(context: Context) -> tuple[str, ...]:
    return (_what(context),)


CONTRAST_TAB = Tab(
    "contrast",
    "Compare partners",
    "contrast",
    _contrast,
    _contrast_table,
    grid=True,
    sidebar=_contrast_sidebar,
    charts=True,
    arguments=_arguments,
)

PAGE = Page(
    "trends",
    "Trends",
    (
        Tab(
            "line",
            "Over time",
            "trends",
            _line,
            lambda context: TabTable(trend_table(context.study, _what(context))),
            sidebar=_line_sidebar,
            charts=True,
            arguments=_arguments,
        ),
        Tab(
            "movers",
            "Risers and fallers",
            "movers",
            _movers,
            _movers_table,
            grid=True,
            sidebar=lambda context: [
                *_period_controls(context),
                source_control(context, "trends.adjust"),
            ],
            charts=True,
        ),
        CONTRAST_TAB,
    ),
    applies=lambda context: bool(
        context.settings.trends.date or attempt(lambda: date_column(context.study), None)
    ),
    uses_passages=True,
)
