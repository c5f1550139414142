"""The report's themes, and those that go with poor scores."""

from typing import Any

from wordbasket.analytics import formats
from wordbasket.analytics.errors import InputError
from wordbasket.analytics.tables.column_filters import filters_text
from wordbasket.analytics.wording import counted, listed
from wordbasket.components.report.section import MIN_SHARING, Section
from wordbasket.study import Study
from wordbasket.views import drivers
from wordbasket.views.arrangement import as_on_screen
from wordbasket.views.codebook import codebook, documents_by_theme
from wordbasket.views.data import nouns
from wordbasket.views.themes import theme_table, wordings

_MAX_SUGGESTED, _NAMED, _ENTRIES = 12, 3, 6


def themes_section(study: Study) -> Section:
    """All of the user's themes, or else the largest suggested ones."""
    documents_by_theme(study)  # says so if there are none
    table = theme_table(study.changed({"theme_table.learn": None, "theme_table.by_group": None}))
    is_own = bool(study.settings.themes.theme)
    table = table[table.values("count") >= (1 if is_own else MIN_SHARING)]
    shown = table.sorted("count", descending=True)[: None if is_own else _MAX_SUGGESTED]
    if not (rows := shown.select("theme", "count", "share").records()):
        raise InputError(f"Too few {nouns(study).documents} have any of the themes.")
    for row in rows:
        entries = codebook(study).entries(row["theme"])
        row["wordings"] = wordings(
            study, entries, 2 if study.settings.report.quotes else MIN_SHARING
        )
        row["entries"] = _first_entries(study, row["theme"])
    named = [f"{_quoted(row)} ({formats.percent(row['share'])})" for row in rows[:_NAMED]]
    lead = "The commonest themes are" if len(named) > 1 else "The one theme is"
    return Section(
        {"rows": rows, "total": len(table), "is_own": is_own}, f"{lead} {listed(named)}."
    )


def drivers_section(study: Study) -> Section:
    """The complaints and the praise that chance does not explain."""
    table, noun = as_on_screen(study, "drivers", drivers.drivers(study)), nouns(study).documents
    if not (rows := table[table.values("significant")].records()):
        raise InputError("No theme goes with poor or good scores beyond chance.")
    rows = [row | {"entries": _first_entries(study, row["theme"])} for row in rows]
    by_size = sorted(rows, key=lambda row: -abs(row["excess"]))
    complaints, praise = (
        [row for row in by_size if row["kind"] == kind] for kind in ("complaint", "praise")
    )
    summary = [
        f"Poor scores go most with {_quoted(top)}: {top['poor']:,} of its "
        f"{counted(top['count'], noun)} are poor, where {top['expected']:,.0f} would be expected."
        for top in complaints[:1]
    ]
    summary += [f"Good scores go most with {_quoted(top)}." for top in praise[:1]]
    values = {
        "sides": {"Complaints": complaints, "Praise": praise},
        "largest": abs(by_size[0]["excess"]),
        "scoring": drivers.scoring_sentence(study),
        "adjusted_for": drivers.adjusted_for(study),
        "filtered": filters_text(table, "drivers", study.settings.columns),
    }
    return Section(values, " ".join(summary))


def _first_entries(study: Study, theme: str) -> str:
    entries = codebook(study).entries(theme)
    return ", ".join(entries[:_ENTRIES]) + ("…" if len(entries) > _ENTRIES else "")


def _quoted(row: dict[str, Any]) -> str:
    return f"“{formats.isolated(row['theme'])}”"
