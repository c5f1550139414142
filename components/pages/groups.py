"""The Groups page: what sets each group apart."""

from functools import partial

from msgspec.structs import replace

from wordbasket.analytics import formats
from wordbasket.analytics.errors import InputError
from wordbasket.analytics.tables.lazy_table import LazyTable
from wordbasket.analytics.wording import counted
from wordbasket.components.actions import Action, encode_actions, go, open_evidence
from wordbasket.components.fields import field
from wordbasket.components.figures import bars
from wordbasket.components.figures.scatter import Dot, rate_scatter
from wordbasket.components.page import Content, Context, Page, Result, Row, Tab, TabTable, attempt
from wordbasket.components.pages import classifier
from wordbasket.components.protocol import EvidencePanel
from wordbasket.components.widgets import group_panels
from wordbasket.components.widgets.basic import button, card, cards, chart, empty, headline
from wordbasket.components.widgets.controls import control
from wordbasket.views import groups as views
from wordbasket.views.data import columns, groups
from wordbasket.views.evidence import term_subject

_RATE_BASE = 10_000  # rates are shown as uses in this many words
_BARS, _DOTS = 10, 50  # overused terms, and as many underused ones
_TFIDF_HINT = "tf-idf is zero for whatever all groups use. Keyness covers those."
_KEYNESS_HINT = "G² is negative where the group uses it less."


def _word_controls(context: Context) -> list[Content]:
    paths = ("scoring.hide_names", "scoring.bigrams") if context.nouns.is_text else ()
    return [control(context, path) for path in paths]


def _tfidf_sidebar(context: Context) -> Content:
    bar_count = group_panels.bar_count_control(context)
    return [*group_panels.grouping(context), bar_count, *_word_controls(context)]


def _keyness_sidebar(context: Context) -> Content:
    names = group_panels.group_names(context)
    return [
        *group_panels.grouping(context),
        control(context, "keyness.target", names),
        control(context, "keyness.reference", names, none="The rest"),
        *_word_controls(context),
    ]


def _evidence(context: Context, row: Row) -> Action:
    """The documents of the row's group. With no groups, `group` is a document's number."""
    subject = term_subject(row["term"], as_written=context.settings.scoring.bigrams)
    if groups(context.study):
        return open_evidence(replace(subject, group=row["group"]))
    return open_evidence(replace(subject, document=row["group"] - 1))


def _keyness_evidence(context: Context, row: Row) -> Action:
    """Both sides of the comparison, starting with the one that uses the term more."""
    subject = term_subject(row["term"], as_written=context.settings.scoring.bigrams)
    other = context.settings.keyness.reference
    subject = replace(subject, group=row["group"], is_compared=True, other_group=other)
    return EvidencePanel(subject, "counter" if row["g2"] < 0 else "documents")


def _tfidf(context: Context) -> TabTable:
    fields = [
        field("group", width=2),
        field("term", context.nouns.word.capitalize(), width=2),
        field("count", "Uses", "How often the group uses the {word}."),
        field("tf", "tf", "The {word}'s share of all the {words} in the group."),
        field("idf", "idf", "The log of the number of groups over the number that use the {word}."),
        field("tf_idf", "tf-idf", "tf times idf: high if few groups use the {word}, and often."),
        field("rank"),
    ]
    return TabTable(views.tfidf_table(context.study), fields, lambda row: _evidence(context, row))


def _tfidf_bars(context: Context, rows: LazyTable) -> Result:
    study, nouns = context.study, context.nouns
    ranking, labels = views.tfidf_ranking(study), groups(study)
    if len(ranking) == 1:
        raise InputError(
            f"There is only one group. Every {nouns.word} is then in all the groups, so every "
            "tf-idf score is zero. Group by a column with two or more values."
        )
    if not len(ranking.table) or not ranking.first(1).values("tf_idf").any():
        message = f"Every group uses every {nouns.word}, so all tf-idf scores are zero."
        return Result(None, empty(message, (), button("Try keyness", go("groups", "keyness"))))

    def bar(row: Row) -> bars.Bar:
        numbers = ", ".join(f"{name} {formats.plain(row[name])}" for name in ("count", "tf", "idf"))
        tip = f"{row['term']}: tf-idf {formats.decimal(row['tf_idf'])}\n{numbers}"
        return bars.Bar(row["term"], row["tf_idf"], tip, encode_actions(_evidence(context, row)))

    def title(number: int) -> str:
        return labels.names[number] if labels else f"{nouns.document.capitalize()} {number + 1}"

    heading = f"Distinctive {nouns.words}"
    if labels:
        summary = headline(f"{heading} by {labels.column}")
    else:
        summary = headline(heading, f"With no groups, each {nouns.document} is its own.")
    return group_panels.bars_by_group(context, summary, ranking.among(rows), title, bar, "tf-idf")


def _score_count(hint: str, _context: Context, rows: LazyTable) -> Result:
    return Result(headline(counted(len(rows), "scores"), hint))


def _one_target(context: Context) -> dict[str, object]:
    given = context.settings.keyness.target
    target = attempt(lambda: views.keyness_target(context.study), given)
    return {"keyness.target": target, "scoring.top": None}


def _keyness(context: Context) -> TabTable:
    fields = [
        field("group"),
        field("term", context.nouns.word.capitalize(), width=2),
        field("count", "Uses", "How often this group uses the {word}."),
        field("other_count", "Other uses", "How often the other side uses it."),
        field("rate", "Rate", f"Uses in {_RATE_BASE:,} {{words}} of this group.", scale=_RATE_BASE),
        field("other_rate", "Other rate", "The same for the other side.", scale=_RATE_BASE),
        field("g2", "G²"),
        field("log_ratio", "", "log2 of the ratio of the two rates: 1 is twice as often."),
    ]
    table = views.keyness_table(context.study)
    return TabTable(table, fields, lambda row: _keyness_evidence(context, row))


def _keyness_charts(context: Context, rows: LazyTable) -> Result:
    study, words = context.study, context.nouns.words
    target, other = study.settings.keyness.target, study.settings.keyness.reference or "the rest"

    def details(row: Row) -> tuple[str, str]:
        uses = f"{row['count']:,} uses in {target}, {row['other_count']:,} in {other}"
        tip = f"{row['term']}: G² {formats.decimal(row['g2'])}\n{uses}"
        return tip, encode_actions(_keyness_evidence(context, row))

    extremes = views.keyness_extremes(study, rows, _BARS).records()
    if not extremes:
        raise InputError(f"The two sides use their {words} at just the same rates.")
    strongest = sorted(
        views.keyness_extremes(study, rows, _DOTS).records(), key=lambda row: -abs(row["g2"])
    )
    floor = min(rate for row in strongest for rate in (row["rate"], row["other_rate"]) if rate) / 2

    def dot(row: Row) -> Dot:
        x, y = ((row[side] or floor) * _RATE_BASE for side in ("other_rate", "rate"))
        return Dot(x, y, row["g2"], *details(row), row["term"])

    dots = [dot(row) for row in strongest]
    shown = [bars.Bar(row["term"], row["g2"], *details(row)) for row in extremes]
    unit = f"Uses in {_RATE_BASE:,} {words}:"
    differences = bars.ranked(shown, "← less often    G²    more often →", context.dark)
    rates = rate_scatter(dots, f"{unit} {other}", f"{unit} {target}", context.dark)
    title = f"{views.compared_groups(study).column}: {target} against {other}"
    rates_title = f"Rates of the {len(dots)} strongest; a rate of zero sits at the edge"
    body = cards(
        card("Strongest differences", chart("keyness", differences, "Bars of keyness")),
        card(rates_title, chart("rates", rates, "A scatter of the two rates")),
    )
    return Result(headline(title, f"Blue is commoner in {target}, orange rarer."), body)


def _can_be_grouped(context: Context) -> bool:
    """Baskets that come with nothing but their ids have no groups to compare."""
    text, *others = (context.value(f"reading.{role}") for role in ("text", "item", "transaction"))
    used = {*text, *others}
    return context.nouns.is_text or any(each.name not in used for each in columns(context.study))


_Tfidf = partial(Tab, command="tfidf", table=_tfidf, sidebar=_tfidf_sidebar)
_Keyness = partial(
    Tab, command="keyness", table=_keyness, sidebar=_keyness_sidebar, overrides=_one_target
)

PAGE = Page(
    "groups",
    "Groups",
    (
        _Tfidf("tfidf", "tf-idf", result=_tfidf_bars, charts=True),
        _Tfidf("tfidf-table", "tf-idf table", result=partial(_score_count, _TFIDF_HINT), grid=True),
        _Keyness("keyness", "Keyness", result=_keyness_charts, charts=True),
        _Keyness(
            "keyness-table", "Keyness table", result=partial(_score_count, _KEYNESS_HINT), grid=True
        ),
        *classifier.TABS,
    ),
    applies=_can_be_grouped,
)
