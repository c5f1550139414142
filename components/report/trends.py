"""The report's lines of what changed most, and its other risers and fallers."""

from typing import Any

from wordbasket.analytics import formats
from wordbasket.analytics.errors import InputError
from wordbasket.analytics.tables.column_filters import filters_text
from wordbasket.components.report.section import Section
from wordbasket.components.sentences import item_subject
from wordbasket.study import Study
from wordbasket.views.arrangement import as_on_screen
from wordbasket.views.movers import mover_table, no_movers_sentence
from wordbasket.views.periods import earlier_and_later, mix_column, periods
from wordbasket.views.trend_summary import change_sentences
from wordbasket.views.trends import THIN_PERIOD, subject_trend

_LINES, _LISTED = 4, 8


def trends_section(study: Study) -> Section:
    """A line for the themes that changed most or, failing those, for the terms."""
    study = study.changed({"trend_lines.by_group": None})
    table = as_on_screen(study, "movers", mover_table(study))
    filtered = filters_text(table, "movers", study.settings.columns)
    if not (rows := table.records()):
        raise InputError(filtered or no_movers_sentence(study))
    drawn = ([row for row in rows if row["kind"] == "theme"] or rows)[:_LINES]
    others = [row for row in rows if row not in drawn]
    (earlier, later), top, mix = earlier_and_later(study), drawn[0], mix_column(study)
    prefix = "adjusted_" if mix else ""
    before, after = (formats.percent(top[prefix + side] or 0) for side in ("earlier", "later"))
    summary = (
        f"“{formats.isolated(top['item'])}” {top['direction']} from {before} in {earlier.name} "
        f"to {after} in {later.name}{f', allowing for {mix}' if mix else ''}."
    )
    values = {
        "lines": [_line(study, row) for row in drawn],
        "others": {
            title: [row for row in others if row["direction"] == way][:_LISTED]
            for title, way in (("Also rose", "rose"), ("Also fell", "fell"))
        },
        "prefix": prefix,
        "mix": mix,
        "thin": THIN_PERIOD,
        "unit": periods(study).unit,
        "sides": (earlier.name, later.name),
        "filtered": filtered,
    }
    return Section(values, summary)


def _line(study: Study, mover: dict[str, Any]) -> dict[str, Any]:
    """Its points as SVG wants them, in a square of side 100."""
    name, subject = mover["item"], item_subject(mover)
    rows = subject_trend(study, subject)[periods(study).without_strays()].records()
    known = [row for row in rows if row["share"] is not None]
    full = [row for row in known if row["documents"] >= THIN_PERIOD]
    full = full if len(full) > 1 else known
    rows = rows[rows.index(full[0]) : rows.index(full[-1]) + 1]
    top = max(max(row["high"], row["adjusted_share"] or 0) for row in full)

    def points(field: str) -> list[str]:
        return [
            f"{100 * x / max(len(rows) - 1, 1):.1f},{100 - 100 * row[field] / top:.1f}"
            for x, row in enumerate(rows)
            if row in full and row[field] is not None
        ]

    return {
        "name": name,
        "share": " ".join(points("share")),
        "adjusted": " ".join(points("adjusted_share")),
        "interval": " ".join(points("high") + points("low")[::-1]),
        "top": top,
        "has_gaps": len(full) < len(known),
        "ends": (rows[0]["period"], rows[-1]["period"]),
        "sentences": " ".join(change_sentences(study, subject)),
    }
