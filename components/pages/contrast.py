"""The tab that compares a word's partners between two periods or groups."""

from msgspec.structs import replace

from wordbasket.analytics import formats
from wordbasket.analytics.tables.lazy_table import LazyTable
from wordbasket.analytics.wording import counted, shortened
from wordbasket.components.actions import Action, change, encode_actions, open_evidence
from wordbasket.components.fields import field
from wordbasket.components.figures import change as figures
from wordbasket.components.page import Content, Context, Result, Row, Tab, TabTable, attempt
from wordbasket.components.pages.trend_controls import (
    period_controls,
    what_controls,
    what_to_follow,
)
from wordbasket.components.widgets import group_panels
from wordbasket.components.widgets.basic import chart, choices, empty, headline
from wordbasket.components.widgets.controls import control
from wordbasket.views import contrast
from wordbasket.views.groups import compared_groups
from wordbasket.views.trends import followed

_EACH_WAY = 9  # rows of the chart that gained, and that lost


def _contrast_sidebar(context: Context) -> Content:
    between = contrast.between(context.study)
    ways = {each.capitalize(): change({"contrast.between": each}) for each in ("periods", "groups")}
    controls = [
        *what_controls(context, "Partners of"),
        choices(ways, between.capitalize(), "choices even"),
    ]
    if between == "periods":
        return [*controls, *period_controls(context)]
    names = attempt(lambda: compared_groups(context.study).names, ())
    target = attempt(lambda: contrast.sides(context.study).names[0], None)
    return [
        *controls,
        *group_panels.grouping(context),
        control(context, "keyness.target", names, value=target),
        control(context, "keyness.reference", names, none="The rest"),
    ]


def _partner_subject(context: Context, row: Row) -> Action:
    own = followed(context.study, what_to_follow(context))
    scope = contrast.sides(context.study).scope
    return open_evidence(replace(scope, left=(row["term"],), themes=own.themes, entry=own.entry))


def _contrast_table(context: Context) -> TabTable:
    rows = contrast.contrast_table(context.study, what_to_follow(context))
    one, other = contrast.sides(context.study).names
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
    name = formats.side(followed(study, what_to_follow(context)).names)
    one, other = contrast.sides(study).names
    if not len(contrast.contrast_table(study, what_to_follow(context))):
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


TAB = Tab(
    "contrast",
    "Compare partners",
    "contrast",
    _contrast,
    _contrast_table,
    grid=True,
    sidebar=_contrast_sidebar,
    charts=("contrast",),
    is_extra=True,
    terms_only=True,
    arguments=lambda context: (what_to_follow(context),),
)
