"""One self-contained HTML file, with no scripts, that can be read offline and handed on."""

from collections.abc import Callable
from datetime import date
from typing import Any

import jinja2

from wordbasket.analytics import formats
from wordbasket.analytics.errors import InputError
from wordbasket.analytics.tables.column_filters import filters_text
from wordbasket.analytics.wording import counted
from wordbasket.commands import COMMANDS
from wordbasket.components.figures.drawing import svg
from wordbasket.components.figures.theme import LIGHT
from wordbasket.components.figures.word_network import word_network
from wordbasket.components.report.groups import groups_section
from wordbasket.components.report.methods import methods
from wordbasket.components.sentences import rule_sentence, rule_subject, rule_title
from wordbasket.export.provenance import record
from wordbasket.study import Study
from wordbasket.views import data
from wordbasket.views.arrangement import as_on_screen
from wordbasket.views.evidence import highlight_subject, subject_by_group, subject_documents
from wordbasket.views.findings import findings, rule_wording, why_no_findings
from wordbasket.views.long_rows import split_sentence, with_passages
from wordbasket.views.marked_rules import marked_rules
from wordbasket.views.network import network, pair_summary
from wordbasket.views.passages import around_marks
from wordbasket.views.rules import rule_table

_MAX_GROUPS = 24
_MIN_SHARING = 5  # documents


def render_report(study: Study) -> str:
    """The report's HTML: the data, findings, marked and top rules, network, groups and methods."""
    loader = jinja2.PackageLoader(__package__, ".")
    templates = jinja2.Environment(loader=loader, autoescape=True, undefined=jinja2.StrictUndefined)
    split, settings = with_passages(study), {}
    if split is not study:
        settings["split"] = "passages, except for the groups"
    return str(
        templates.get_template("template.html").render(
            name=study.source.name,
            today=date.today(),
            nouns=data.nouns(split),
            group_nouns=data.nouns(study),
            formats=formats,
            counted=counted,
            how=data.describe(study),
            split=split_sentence(study),
            warnings=data.warnings(study),
            left_out=[sentence for sentence, _ in data.omissions(study).values()],
            ledger=data.ledger(study),
            filters=[
                *study.settings.rows.where,
                *map("theme {}".format, study.settings.rows.in_theme),
            ],
            group_column=data.group_column(study),
            mean=study.settings.average.mean,
            marked=_marked(split),
            findings=_findings(split),
            rules=_top_rules(split) if _asked_for_rules(study) else None,
            network=_or_reason(lambda: _network(split)),
            groups=_or_reason(lambda: groups_section(study)),
            methods=methods(study),
            settings=record(split, COMMANDS["report"]) | settings,
        )
    )


def _or_reason(section: Callable[[], dict[str, Any]]) -> dict[str, Any]:
    """A section's values for the template, or the `reason` why it cannot be made."""
    try:
        return {"reason": None, **section()}
    except InputError as error:
        return {"reason": str(error)}


def _findings(study: Study) -> dict[str, Any]:
    """Without quotes, a wording is shown only if so many share it that it points to nobody."""
    found, report = findings(study), study.settings.report
    table = as_on_screen(study, "findings", found.table)

    def described(finding: dict[str, Any]) -> dict[str, Any]:
        wording = rule_wording(study, finding["antecedent"], finding["consequent"])
        is_shown = report.quotes or wording.shared_by >= _MIN_SHARING
        return _rule(study, finding) | {"wording": wording.text if is_shown else ""}

    leading = table if study.settings.outcome.outcome else table[: report.top_rules]
    filters = (filters_text(table, name, study.settings.columns) for name in ("rules", "findings"))
    return {
        "total": len(table),
        "top": list(map(described, leading.records())) if report.top_rules else [],
        "order": _order(study, "findings"),
        "filtered": " ".join(filters).strip(),
        "reason": "" if len(found.table) else why_no_findings(study).message,
        "mean_column": found.mean_column,
        "overall_mean": found.overall_mean,
    }


def _asked_for_rules(study: Study) -> bool:
    """Whether the user set a threshold, or arranged the table of rules. Then it is listed too."""
    settings, columns = study.settings, study.settings.columns
    is_arranged = "rules" in [each.table for each in columns.filters] + [
        each.table for each in columns.sorts
    ]
    return is_arranged or (settings.mining.support, settings.rules.confidence) != (None, None)


def _order(study: Study, table: str) -> str:
    keys = (
        f"{'falling' if each.descending else 'rising'} {each.field.replace('_', ' ')}"
        for each in study.settings.columns.sorts
        if each.table == table
    )
    return ", then ".join(keys) or "strength of evidence"


def _top_rules(study: Study) -> dict[str, Any]:
    table = as_on_screen(study, "rules", rule_table(study))
    top = table[: study.settings.report.top_rules].records()
    return {
        "total": len(table),
        "top": [_rule(study, rule) for rule in top],
        "order": _order(study, "rules"),
        "filtered": filters_text(table, "rules", study.settings.columns),
    }


def _marked(study: Study) -> list[dict[str, Any]]:
    """Every marked rule under its own outcome, even one that the settings now hide."""
    rules = []
    for mark, own, measures, reasons in marked_rules(study):
        sides = {"antecedent": mark.antecedent, "consequent": mark.consequent}
        described = {"title": rule_title(sides), "sentence": " ".join(reasons), "count": 0}
        if measures.get("count"):
            described = _rule(own, measures) | {"groups": _in_groups(own, measures)}
        rules.append(described | {"mark": mark.verdict})
    return rules


def _rule(study: Study, rule: dict[str, Any]) -> dict[str, Any]:
    subject, wanted = rule_subject(rule), study.settings.report.quotes
    matches = subject_documents(study, subject)
    chosen = matches[:: max(len(matches) // wanted, 1)][:wanted].tolist() if wanted else []
    rows = data.documents(study).rows
    quotes = [(rows[n] + 1, around_marks(highlight_subject(study, subject, n))) for n in chosen]
    sentence = rule_sentence(rule, data.nouns(study).documents)
    return rule | {"title": rule_title(rule), "sentence": sentence, "quotes": quotes}


def _network(study: Study) -> dict[str, Any]:
    if not (summary := pair_summary(study)).count:
        raise InputError(summary.message)
    graph = network(study)
    filtered = filters_text(graph.edges, "pairs", study.settings.columns)
    if not graph.pairs:
        raise InputError(f"No pair is left. {filtered}")
    drawing = word_network(graph, data.nouns(study).documents)
    return {
        "svg": svg(drawing, LIGHT),
        "links": len(graph.edges),
        "pairs": graph.pairs,
        "filtered": filtered,
    }


def _in_groups(study: Study, rule: dict[str, Any]) -> list[dict[str, Any]]:
    labels = data.groups(study)
    if not labels or len(labels.names) < 2 or labels.column == study.settings.outcome.outcome:
        return []
    table = subject_by_group(study, rule_subject(rule))
    return table[table.values("out_of") > 0][:_MAX_GROUPS].records()
