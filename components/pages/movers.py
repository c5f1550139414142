"""The tab that lists the themes and terms that rose or fell."""

from functools import partial

from msgspec.structs import replace

from wordbasket.analytics import formats
from wordbasket.analytics.tables.lazy_table import LazyTable
from wordbasket.analytics.wording import counted
from wordbasket.components.actions import Action, change, encode_actions, go
from wordbasket.components.fields import field
from wordbasket.components.figures import change as figures
from wordbasket.components.page import Context, Result, Row, RowButtons, Tab, TabTable
from wordbasket.components.pages.trend_controls import period_controls
from wordbasket.components.protocol import EvidencePanel
from wordbasket.components.sentences import item_subject
from wordbasket.components.widgets.basic import chart, empty, headline
from wordbasket.components.widgets.sources import source_control
from wordbasket.views.movers import mover_table, no_movers_sentence
from wordbasket.views.periods import earlier_and_later, mix_column

_EACH_WAY = 9  # rows of the chart that rose, and that fell


def _mover_subject(context: Context, row: Row) -> Action:
    earlier, later = earlier_and_later(context.study)
    subject = replace(item_subject(row), periods=later.ends, other_periods=earlier.ends)
    return EvidencePanel(subject, "documents" if row["direction"] == "rose" else "counter")


def _movers_table(context: Context) -> TabTable:
    rows = mover_table(context.study)
    raw = "Its share of the {documents} in the earlier periods, and in the later."
    like = "The same shares, for one and the same mix on both sides."
    fields = [
        field("item", "Theme or " + context.nouns.word, width=2, of_row=_mover_label),
        field("later", "Change", raw, shown_as="share", width=3, of_row=partial(_change, "")),
    ]
    if mix_column(context.study):
        text = partial(_change, "adjusted_")
        fields.append(
            field("adjusted_later", "Like for like", like, shown_as="share", width=3, of_row=text)
        )

    def follow(row: Row) -> dict[str, tuple[Action, ...]]:
        return {"Line": (change({"input.what": row["item"]}), go("trends", "line"))}

    also = "kind", "direction", "earlier", "adjusted_earlier"
    return TabTable(
        rows,
        fields,
        lambda row: _mover_subject(context, row),
        RowButtons("", follow, 74),
        also=also,
    )


def _change(prefix: str, row: Row) -> str:
    return " → ".join(formats.percent(row[prefix + side] or 0) for side in ("earlier", "later"))


def _mover_label(row: Row) -> str:
    label = f"{'▲' if row['direction'] == 'rose' else '▼'} {formats.isolated(row['item'])}"
    return f"{label} (theme)" if row["kind"] == "theme" else label


def _movers(context: Context, rows: LazyTable) -> Result:
    study, noun, column = context.study, context.nouns.documents, mix_column(context.study)
    earlier, later = earlier_and_later(study)
    if not len(mover_table(study)):
        return Result(headline("No risers or fallers"), empty(no_movers_sentence(study)))
    rose = rows.values("direction") == "rose"
    prefix = "adjusted_" if column else ""

    def shift(row: Row) -> figures.Shift:
        tip = [row["item"]]
        for side, span in (("earlier", earlier), ("later", later)):
            count = counted(row[f"{side}_count"], noun)
            tip.append(f"{span.name}: {count}, {formats.percent(row[side])}")
        start, end = (row[prefix + side] or 0 for side in ("earlier", "later"))
        opens = encode_actions(_mover_subject(context, row))
        return figures.Shift(_mover_label(row), start, end, "\n".join(tip), opens)

    shown = [shift(row) for way in (rose, ~rose) for row in rows[way][:_EACH_WAY].records()]
    measure = "Like-for-like share" if column else f"Share of {noun}"
    figure = figures.shifts(shown, (earlier.name, later.name), measure, context.dark)
    allowed = f"{context.nouns.document} length" + f" and the mix of {column}" * bool(column)
    about = f"Strongest first. Only changes beyond chance, allowing for {allowed}."
    summary = headline(
        f"{counted(int(rose.sum()), 'risers')}, {counted(int((~rose).sum()), 'fallers')}", about
    )
    return Result(summary, chart("movers", figure, "Shares in the earlier and the later periods"))


TAB = Tab(
    "movers",
    "Risers and fallers",
    "movers",
    _movers,
    _movers_table,
    grid=True,
    sidebar=lambda context: [*period_controls(context), source_control(context, "trends.adjust")],
    charts=("movers",),
)
