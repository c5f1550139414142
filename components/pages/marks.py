"""The tab of the Rules page that lists every mark."""

from wordbasket.analytics.tables.lazy_table import LazyTable
from wordbasket.analytics.wording import counted
from wordbasket.components.actions import Action, change, open_evidence
from wordbasket.components.fields import field
from wordbasket.components.page import Context, Result, Row, RowButtons, Tab, TabTable
from wordbasket.components.sentences import rule_subject
from wordbasket.components.widgets.basic import empty, headline
from wordbasket.storage.edits import Judge
from wordbasket.views.marked_rules import mark_table
from wordbasket.views.marks import outcome_of

_FIELDS = (
    field("antecedent", "If it has", "The left side, or antecedent.", width=2),
    field("consequent", "Then it has", "The right side, or consequent.", width=2),
    field("mark", "Marked as"),
    field("count", of_row=lambda row: f"{row['count']:,}" if row["count"] else ""),
    *map(field, ("confidence", "lift")),
    field("note", "Your note", "It is printed in the report.", width=3),
    field("status", "Status", "Whether the table of rules has it, or why not.", width=5),
)


def _table(context: Context) -> TabTable:
    def edits(row: Row) -> dict[str, Action]:
        return {"Remove": Judge(tuple(row["antecedent"]), tuple(row["consequent"]), None)}

    def opens(row: Row) -> Action:
        return open_evidence(rule_subject(row)) if row["count"] else change({})

    return TabTable(mark_table(context.study), _FIELDS, opens, RowButtons("Edit", edits, 100))


def _result(context: Context, rows: LazyTable) -> Result:
    if not context.settings.rules.marks:
        how = "Click a rule in the table, and mark it as actionable, trivial or inexplicable."
        return Result(headline("No rule is marked yet"), empty(how))
    hint = "Every mark is here, whatever the thresholds, filters and outcome. Click one for its "
    return Result(headline(counted(len(rows), "marked rules"), f"{hint}{context.nouns.documents}."))


def _outcome_of_export(context: Context) -> dict[str, object]:
    """An export from a marked rule's evidence needs that rule's outcome."""
    export = context.request.export
    if not (export and (own := outcome_of(context.study, export.subject.right)).outcome):
        return {}
    return {"outcome.outcome": own.outcome, "outcome.outcome_cuts": own.outcome_cuts}


TAB = Tab(
    "marks",
    "Marks",
    "",
    _result,
    _table,
    grid=True,
    is_extra=True,
    overrides=_outcome_of_export,
)
