"""The Groups page: what sets each group apart."""

import dataclasses
from functools import partial

from dash import html
from msgspec.structs import replace

from wordbasket.analytics import formats
from wordbasket.analytics.errors import InputError
from wordbasket.analytics.tables.lazy_table import LazyTable
from wordbasket.analytics.wording import counted
from wordbasket.components.actions import Action, change, encode_actions, open_evidence
from wordbasket.components.fields import field
from wordbasket.components.figures import bars
from wordbasket.components.figures.scatter import Dot, rate_scatter
from wordbasket.components.page import Content, Context, Page, Result, Row, Tab, TabTable, attempt
from wordbasket.components.pages import classifier
from wordbasket.components.pages.table_view import as_table
from wordbasket.components.protocol import EvidencePanel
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
)
from wordbasket.components.widgets.controls import control
from wordbasket.views import group_bars
from wordbasket.views import groups as views
from wordbasket.views.data import columns, groups
from wordbasket.views.evidence import term_subject

_RATE_BASE = 10_000  # rates are shown as uses in this many words
_BARS, _DOTS = 10, 50  # overused terms, and as many underused ones
_TFIDF_HINT = "tf-idf is zero for whatever all groups use. Keyness covers those."
_KEYNESS_HINT = "G² is negative where the group uses it less."
_DOCUMENTS_HINT = "How many of this group's {documents} hold the {word}."
_SIGNIFICANT_HINT = "Neither chance, among so many {words}, nor repeats in a few rows explain it."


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
    with_strays, why_not = context.settings.figure.rare_terms, group_bars.why_not_tfidf(study)
    drawn = group_bars.tfidf_bars(study, with_strays).among(rows)
    notes: list[Content] = []
    if left_out := group_bars.strays_note(study):
        text = f"{nouns.words.capitalize()} that very few use are included."
        notes = [_switch_note("figure.rare_terms", with_strays, text if with_strays else left_out)]
    back = button("Show keyness", change({"figure.tfidf_anyway": False}), look="link")
    warning = [notice(why_not, back)] if why_not else []
    if not len(drawn.table):
        message = f"No {nouns.word} is left that scores above zero. {_TFIDF_HINT}"
        return Result([*map(note, notes), *warning], empty(message))

    def bar(row: Row) -> bars.Bar:
        numbers = ", ".join(f"{name} {formats.plain(row[name])}" for name in ("count", "tf", "idf"))
        tip = f"{row['term']}: tf-idf {formats.decimal(row['tf_idf'])}\n{numbers}"
        return bars.Bar(row["term"], row["tf_idf"], tip, encode_actions(_evidence(context, row)))

    def title(number: int) -> str:
        return labels.names[number] if labels else f"{nouns.document.capitalize()} {number + 1}"

    heading = f"Distinctive {nouns.words}"
    if labels:
        missing = group_bars.groups_without_bars(study, group_bars.tfidf_bars(study, with_strays))
        summary = headline(f"{heading} by {labels.column}", *notes, missing or None)
    else:
        summary = headline(heading, f"With no groups, each {nouns.document} is its own.")
    result = group_panels.bars_by_group(context, summary, drawn, title, bar, "tf-idf")
    return result._replace(summary=[*result.summary, *warning])


def _key_term_bars(context: Context, rows: LazyTable) -> Result:
    """Each group's keyness against the rest, in place of tf-idf."""
    study, labels = context.study, views.compared_groups(context.study)
    ranking, why = views.keyness_ranking(study), group_bars.why_not_tfidf(study)
    label, anyway = "Show tf-idf anyway", change({"figure.tfidf_anyway": True})
    if not len(rows):
        return Result(
            None, empty(f"{group_bars.no_difference(study)} {why}", (), button(label, anyway))
        )
    summary = headline(
        f"Key {context.nouns.words} by {labels.column}",
        "What each group uses significantly more than the rest.",
        group_bars.groups_without_bars(study, ranking) or None,
    )
    bar, title = partial(_keyness_bar, context), labels.names.__getitem__
    result = group_panels.bars_by_group(context, summary, ranking.among(rows), title, bar, "G²")
    reason = notice(f"{why} These bars show keyness instead.", button(label, anyway, look="link"))
    return result._replace(summary=[*result.summary, reason])


def _switch_note(path: str, is_on: bool, text: str) -> Content:
    """A sentence, and a link that turns a setting on or off."""
    label = "Hide them" if is_on else "Show them"
    return html.Span([text, " ", button(label, change({path: not is_on}), look="link")])


def _one_target(context: Context) -> dict[str, object]:
    given = context.settings.keyness.target
    target = attempt(lambda: views.keyness_target(context.study), given)
    return {"keyness.target": target, "keyness.key_terms": False, "scoring.top": None}


def _keyness(context: Context) -> TabTable:
    fields = [
        *[field("group", width=2)] * context.settings.keyness.key_terms,
        field("term", context.nouns.word.capitalize(), width=3),
        field("count", "Uses", "How often this group uses the {word}."),
        field("documents", context.nouns.documents.capitalize(), _DOCUMENTS_HINT, width=2),
        field("other_count", "Other uses", "How often the other side uses it."),
        field("rate", "Rate", f"Uses in {_RATE_BASE:,} {{words}} of this group.", scale=_RATE_BASE),
        field("other_rate", "Other rate", "The same for the other side.", scale=_RATE_BASE),
        field("g2", "G²"),
        field("log_ratio", "", "log2 of the ratio of the two rates: 1 is twice as often."),
        field("significant", "Significant", _SIGNIFICANT_HINT),
        field("mostly_one_row", "One row", f"On the side that uses it more, {group_bars.ONE_ROW}."),
    ]
    table = views.keyness_table(context.study)
    return TabTable(table, fields, partial(_keyness_evidence, context), also=["group"])


def _keyness_bar(context: Context, row: Row) -> bars.Bar:
    other = context.settings.keyness.reference or "the rest"
    lines = [
        f"{row['term']}: G² {formats.decimal(row['g2'])}",
        f"{row['count']:,} uses in {row['group']}, {row['other_count']:,} in {other}",
        f"In {counted(row['documents'], context.nouns.documents)} of {row['group']}",
        *[group_bars.ONE_ROW.capitalize()] * row["mostly_one_row"],
        *["Not significant"] * (not row["significant"]),
    ]
    opens = encode_actions(_keyness_evidence(context, row))
    return bars.Bar(row["term"], row["g2"], "\n".join(lines), opens, row["mostly_one_row"])


def _keyness_charts(context: Context, rows: LazyTable) -> Result:
    study, words = context.study, context.nouns.words
    target, other = study.settings.keyness.target, study.settings.keyness.reference or "the rest"
    if not rows.values("g2").any():
        raise InputError(f"The two sides use their {words} at just the same rates.")
    title = f"{views.compared_groups(study).column}: {target} against {other}"
    with_chance = context.settings.figure.chance_terms
    fate = "included" if with_chance else "left out"
    text = f"Differences that chance or a few rows could explain are {fate}."
    chance = _switch_note("figure.chance_terms", with_chance, text)
    if not with_chance and not len(rows := rows[rows.values("significant")]):
        return Result(headline(title, chance), empty(group_bars.no_difference(study)))
    extremes = views.keyness_extremes(study, rows, _BARS).records()
    strongest = sorted(
        views.keyness_extremes(study, rows, _DOTS).records(), key=lambda row: -abs(row["g2"])
    )
    floor = min(rate for row in strongest for rate in (row["rate"], row["other_rate"]) if rate) / 2

    def dot(row: Row) -> Dot:
        x, y = ((row[side] or floor) * _RATE_BASE for side in ("other_rate", "rate"))
        bar = _keyness_bar(context, row)
        return Dot(x, y, bar.value, bar.tip, bar.actions, bar.label)

    dots = [dot(row) for row in strongest]
    shown = [_keyness_bar(context, row) for row in extremes]
    unit = f"Uses in {_RATE_BASE:,} {words}:"
    differences = bars.ranked(shown, "← less often    G²    more often →", context.dark)
    rates = rate_scatter(dots, f"{unit} {other}", f"{unit} {target}", context.dark)
    rates_title = f"Rates of the {len(dots)} strongest; a rate of zero sits at the edge"
    body = cards(
        card("Strongest differences", chart("keyness", differences, "Bars of keyness")),
        card(rates_title, chart("rates", rates, "A scatter of the two rates")),
    )
    summary = headline(title, f"Blue is commoner in {target}, orange rarer.", chance)
    return Result([*summary, *group_panels.hatching_note(shown)], body)


def _can_be_grouped(context: Context) -> bool:
    """Baskets that come with nothing but their ids have no groups to compare."""
    text, *others = (context.value(f"reading.{role}") for role in ("text", "item", "transaction"))
    used = {*text, *others}
    return context.nouns.is_text or any(each.name not in used for each in columns(context.study))


_TFIDF = Tab(
    "tfidf", "Overview", "tfidf", _tfidf_bars, _tfidf, sidebar=_tfidf_sidebar, charts=("tfidf",)
)
_TFIDF_TABLE = as_table(_TFIDF, "scores", _TFIDF_HINT)
KEY_TERMS = dataclasses.replace(
    _TFIDF,
    command="keyness",
    table=_keyness,
    result=_key_term_bars,
    charts=("key_terms",),
    overrides=lambda _context: dict(group_bars.KEY_TERMS),
)
_OVERVIEW_BY_KEYNESS = (
    KEY_TERMS,
    dataclasses.replace(as_table(KEY_TERMS, "scores"), key="key-terms"),
    dataclasses.replace(_TFIDF_TABLE, view="tf-idf table"),
)
_KEYNESS = Tab(
    "keyness",
    "Keyness",
    "keyness",
    _keyness_charts,
    _keyness,
    sidebar=_keyness_sidebar,
    overrides=_one_target,
    charts=("keyness", "keyness_rates"),
)


class _GroupsPage(Page):
    def offered(self, context: Context) -> list[Tab]:
        """The Overview is one of keyness where tf-idf fails. That is judged only if it is open."""
        tabs, request = super().offered(context), context.request
        others = [tab for tab in tabs if tab.title != _TFIDF.title]
        is_here = (request.page or context.project.page) == self.key
        if not tabs or not is_here or request.tab in [tab.key for tab in others]:
            return tabs
        by_keyness = attempt(lambda: group_bars.shows_keyness(context.study), False)
        return [*_OVERVIEW_BY_KEYNESS, *others] if by_keyness else tabs


PAGE = _GroupsPage(
    "groups",
    "Groups",
    (_TFIDF, _TFIDF_TABLE, _KEYNESS, as_table(_KEYNESS, "scores", _KEYNESS_HINT), *classifier.TABS),
    applies=_can_be_grouped,
)
