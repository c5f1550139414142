"""One self-contained HTML file, with no scripts, to read offline, print and hand on."""

from collections.abc import Callable, Collection
from datetime import date
from functools import partial

import jinja2

from wordbasket.analytics import formats
from wordbasket.analytics.errors import InputError, unknown
from wordbasket.analytics.settings.output import REPORT_SECTIONS
from wordbasket.analytics.tables.column_filters import filters_text
from wordbasket.analytics.text.masking import without_emails
from wordbasket.analytics.wording import counted, listed
from wordbasket.commands import COMMANDS
from wordbasket.components.figures.pictures import svg
from wordbasket.components.figures.theme import LIGHT
from wordbasket.components.figures.word_network import word_network
from wordbasket.components.report.findings import findings_section
from wordbasket.components.report.groups import groups_section
from wordbasket.components.report.methods import methods
from wordbasket.components.report.section import Section, as_handed_on, is_masked
from wordbasket.components.report.themes import drivers_section, themes_section
from wordbasket.components.report.trends import trends_section
from wordbasket.components.sentences import group_title
from wordbasket.export.provenance import record
from wordbasket.study import Study
from wordbasket.views import data
from wordbasket.views.findings import findings
from wordbasket.views.long_rows import split_sentence, with_passages
from wordbasket.views.network import network, pair_summary
from wordbasket.views.quotes import named_documents


def render_report(study: Study) -> str:
    """The report's HTML: a summary, and each chosen section that has something to say."""
    asked, split = study.settings.report, with_passages(study)
    if strangers := set(asked.section) - set(REPORT_SECTIONS):
        raise unknown("section", min(strangers), REPORT_SECTIONS)
    chosen = [name for name in REPORT_SECTIONS if name in (asked.section or REPORT_SECTIONS)]
    if "findings" in chosen:  # a mistake in their settings is the user's to mend, and not to miss
        findings(split)
        named_documents(split, asked.pin_quote + asked.exclude_quote)
    made, reasons = dict[str, Section](), {}
    for name, make in _makers(study, made).items():
        if name in chosen or chosen == ["summary"]:  # which then sums up them all
            try:
                made[name] = make()
            except InputError as error:
                reasons[name] = str(error)
    sentences = [section.summary for section in made.values() if section.summary]
    sentences += [reasons["findings"]] if "findings" in reasons and asked.top_rules else []
    page = str(
        _templates(study)
        .get_template("page.html")
        .render(
            title=asked.title or study.source.name,
            name=study.source.name,
            today=date.today(),
            nouns=data.nouns(split),
            scope=_scope(study),
            summary=sentences if "summary" in chosen else [],
            sections={name: made[name].values for name in chosen if name in made},
            left_out={REPORT_SECTIONS[name]: why for name, why in reasons.items()},
            is_masked=is_masked(study) and bool(asked.quotes or asked.pin_quote),
        )
    )
    return without_emails(page) if asked.mask else page  # such as those that name groups


def _makers(study: Study, made: Collection[str]) -> dict[str, Callable[[], Section]]:
    """The function that makes each section. The methods are of those `made` before them."""
    split = with_passages(study)
    of_terms = split.changed({"items.items": None})
    return {
        "themes": partial(themes_section, of_terms),
        "drivers": partial(drivers_section, of_terms),
        "trends": partial(trends_section, of_terms),
        "findings": partial(findings_section, split),
        "network": partial(_network, split),
        "groups": partial(groups_section, study),
        "ledger": partial(_ledger, study),
        "methods": partial(_methods, study, made),
    }


def _templates(study: Study) -> jinja2.Environment:
    loader = jinja2.PackageLoader(__package__, "templates")
    templates = jinja2.Environment(loader=loader, autoescape=True, undefined=jinja2.StrictUndefined)
    templates.globals.update(formats=formats, counted=counted, group_title=group_title)
    templates.filters["masked"] = partial(as_handed_on, study)
    return templates


def _scope(study: Study) -> str:
    """How many documents the report is about, and the row filters, which every section follows."""
    rows, size = (
        study.settings.rows,
        counted(len(data.documents(study)), data.nouns(study).documents),
    )
    filters = [*rows.where, *map("the theme {}".format, rows.in_theme)]
    return f"{size} of {study.source.name}" + (f", with {listed(filters)}" if filters else "")


def _network(study: Study) -> Section:
    if not (summary := pair_summary(study)).count:
        raise InputError(summary.message)
    graph = network(study)
    filtered = filters_text(graph.edges, "pairs", study.settings.columns)
    if not graph.pairs:
        raise InputError(f"No pair is left. {filtered}")
    drawing = word_network(graph, data.nouns(study), study.settings.average.mean)
    nodes = [node._replace(label=as_handed_on(study, node.label)) for node in drawing.nodes]
    picture = svg(drawing._replace(nodes=nodes), LIGHT)
    return Section(
        {"svg": picture, "links": len(graph.edges), "pairs": graph.pairs, "filtered": filtered}
    )


def _ledger(study: Study) -> Section:
    omissions = (sentence for sentence, _ in data.omissions(study).values())
    notes = [data.describe(study), split_sentence(study), *data.warnings(study), *omissions]
    return Section({"counts": data.ledger(study), "notes": list(filter(None, notes))})


def _methods(study: Study, made: Collection[str]) -> Section:
    settings = record(split := with_passages(study), COMMANDS["report"])
    if split is not study:
        settings["split"] = "passages, except for the groups"
    return Section({"paragraph": methods(study, made), "settings": settings})
