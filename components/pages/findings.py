"""The tab on which a file opens: families of significant rules, in the writers' own words."""

import numpy as np
from dash import html

from wordbasket.analytics import formats
from wordbasket.analytics.settings.output import Display
from wordbasket.analytics.tables.column_filters import filters_text
from wordbasket.analytics.tables.lazy_table import LazyTable
from wordbasket.analytics.text.phrases import JOINER
from wordbasket.analytics.wording import counted
from wordbasket.components.actions import Action, change, go, open_evidence, open_terms
from wordbasket.components.fields import Field, field
from wordbasket.components.page import Content, Context, Result, Row, RowButtons, Tab, TabTable
from wordbasket.components.pages import rule_controls
from wordbasket.components.pages.rule_notes import miner_note, rule_advice, shown_measures
from wordbasket.components.sentences import rule_sentence, rule_subject, rule_title
from wordbasket.components.widgets.basic import button, empty, headline, note, user_text
from wordbasket.storage.edits import FilterColumns
from wordbasket.views import findings as views
from wordbasket.views.arrangement import as_on_screen
from wordbasket.views.data import score_column
from wordbasket.views.drivers import runs_downwards
from wordbasket.views.rules import rule_table
from wordbasket.views.vocabulary import phrase_table

_USUAL_MEASURES = ("count", "confidence", "adjusted_lift")
_STANDARD_ERRORS = 2.58  # that a mean must lie from the overall one to be called different
_PHRASES = 5
_SIDES = ("antecedent", "consequent")


def _table(context: Context) -> TabTable:
    found, opened = views.findings(context.study), context.input("family", [""])

    def with_family(heads: LazyTable) -> LazyTable:
        """The rows, with the rest of the opened family below its head."""
        keys = _keys(heads) if any(opened) else []
        if opened not in keys:
            return heads
        place = keys.index(opened)
        members = found.members(heads.rows[place])
        return LazyTable(heads.columns, np.insert(heads.rows, place + 1, members))

    def family_button(row: Row) -> dict[str, Action]:
        if row["rules"] < 2:
            return {}
        is_open = _key(row) == opened
        label = f"{row['rules']:,} rules {'▴' if is_open else '▾'}"
        return {label: change({"input.family": None if is_open else _key(row)})}

    return TabTable(
        found.table,
        [*_word_fields(context), *_measure_fields(context, found)],
        lambda row: open_evidence(rule_subject(row)),
        RowButtons("Family", family_button, 112),
        pinned=1,
        also=(*_SIDES, "rules", "count"),
        expanded=with_family,
        is_nested=lambda row: not row["rules"],
    )


def _key(row: Row) -> list[str]:
    """What names a family while thresholds move: the items of its head, on either side."""
    return sorted(row["antecedent"] + row["consequent"])


def _keys(heads: LazyTable) -> list[list[str]]:
    return list(map(_key, heads.select(*_SIDES).records()))


def _word_fields(context: Context) -> list[Field]:
    def words(row: Row) -> str:
        """With no wording, the terms themselves, with a sign that they stand apart."""
        terms = row["antecedent"] + row["consequent"] * (not context.settings.outcome.outcome)
        return str(row["wording"] or " … ".join(map(formats.isolated, terms)))

    about = "The commonest way of putting it. Words with … between them mostly stand far apart."
    wording = [field("wording", "In their words", about, width=3, of_row=words)]
    wording *= context.nouns.is_text and not context.nouns.counts_themes
    if context.settings.outcome.outcome:
        left = field("antecedent", "If it has", width=2)
        return [field("consequent", "Outcome", width=2), *wording, left]
    about = "The {documents} with the left side tend to have the right side too."
    return [*wording, field("rule", "Rule", about, width=3, of_row=rule_title)]


def _measure_fields(context: Context, found: views.FindingSet) -> list[Field]:
    names = [name for name in shown_measures(context) if name != "mean"]
    if context.settings.display == Display():
        names = [*_USUAL_MEASURES, *(name for name in names if name not in Display().measures)]
    if found.overall_mean is None:
        return list(map(field, names))

    def against_all(row: Row) -> str:
        if row["mean"] is None:
            return ""
        difference = row["mean"] - found.overall_mean
        digits = len(formats.decimal(row["mean"]).partition(".")[2])
        if not abs(difference) > _STANDARD_ERRORS * found.overall_deviation / row["count"] ** 0.5:
            return f"{formats.decimal(row['mean'])} (usual)"
        arrow = "▲" if difference > 0 else "▼"
        return f"{formats.decimal(row['mean'])} {arrow} {abs(difference):,.{digits}f}"

    about = (
        "The mean in these {documents}, and how far it is from the overall one, if beyond chance."
    )
    is_downward = found.mean_column == score_column(context.study) and runs_downwards(context.study)
    mean = field(
        "mean", f"Mean {found.mean_column}", about, of_row=against_all, lower_is_better=is_downward
    )
    return [*map(field, names), mean]


def _result(context: Context, rows: LazyTable) -> Result:
    study, found = context.study, views.findings(context.study)
    rules = as_on_screen(study, "rules", rule_table(study))
    passing = html.Span(f"{len(rules):,}", id="rule-count")
    source = note(
        f"from {counted(len(found.families.members), 'significant rules')}, out of ", passing, "."
    )
    summary = headline(counted(len(rows), "findings"), identifier="finding-count")
    summary += [source, *_notes(context, found), miner_note(context)]
    if len(rows):
        top = _top_sentence(context, rows)
        first = html.P(f"{top} Click a row to read them.", className="note", title=top)
        summary.append(html.Div([first, _outcome_button(context)], className="sentence"))
    summary += [_fixed_phrases(context), *rule_advice(context)]
    if len(found.table):
        return Result(summary)
    why, ways = views.why_no_findings(study), [_outcome_button(context)]
    if len(rules):
        ways.insert(
            0, button(f"Show the {counted(len(rules), 'rules')} untested", go("rules", "table"))
        )
    return Result(summary, empty(why.message, why.fixes, *ways))


def _top_sentence(context: Context, rows: LazyTable) -> str:
    """The first row in words, with its adjusted lift where that tells another story."""
    rule = rows[:1].select(*_SIDES, "count", "confidence", "lift", "adjusted_lift").records()[0]
    sentence = rule_sentence(rule, context.nouns.documents)
    if rule["adjusted_lift"] > 0.75 * rule["lift"]:
        return sentence
    return f"{sentence[:-1]}, or {formats.decimal(rule['adjusted_lift'])} times for their length."


def _fixed_phrases(context: Context) -> Content:
    """These count as one word each, and so make no rule, but they are what people say most."""
    if not context.nouns.is_text or context.nouns.counts_themes or context.settings.outcome.outcome:
        return None
    phrases = phrase_table(context.study)[:_PHRASES].select("phrase", "documents").records()
    links = [
        button(
            [user_text(phrase.replace(JOINER, " ")), f" {documents:,}"],
            open_terms(phrase),
            look="chip",
        )
        for phrase, documents in map(dict.values, phrases)
    ]
    more = button("All", go("data", "phrases"), look="link")
    return (
        html.Div([note("Fixed phrases"), *links, more], className="sentence phrases")
        if links
        else None
    )


def _notes(context: Context, found: views.FindingSet) -> list[Content]:
    notes = []
    if found.overall_mean is not None:
        mean = f" overall is {formats.decimal(found.overall_mean)}."
        notes.append(note("The mean ", user_text(found.mean_column or ""), mean))
    if found.unlisted:
        limit = views.per_outcome(context.study)
        more = button("More", change({"findings.per_outcome": 2 * limit}), look="link")
        notes.append(note(f"The strongest {limit:,} of each outcome. ", more))
    if filtered := filters_text(rule_table(context.study), "rules", context.settings.columns):
        clear = button("Clear", FilterColumns("rules"), look="link")
        notes.append(note("Rules: ", user_text(filtered), " ", clear))
    return notes


def _outcome_button(context: Context) -> Content:
    """One click to what goes with low scores, and one click back."""
    if context.settings.outcome.outcome:
        return button("Back to all findings", change(views.NO_OUTCOME), look="chip")
    fix = views.low_scores(context.study)
    return fix and button(user_text(fix.label), change(fix.changes), look="chip on")


TAB = Tab(
    "findings",
    "Findings",
    "findings",
    _result,
    _table,
    grid=True,
    sidebar=rule_controls.sidebar,
    sliders=rule_controls.sliders,
    prepare=lambda context: views.prepare_for_sliders(context.study),
)
