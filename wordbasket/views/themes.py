"""Tables of themes: their sizes, their entries, their shares of groups, and the coded rows."""

from collections.abc import Iterator
from functools import partial

import numpy as np
import pyarrow as pa

from wordbasket.analytics import formats, formulas
from wordbasket.analytics.arrays import Ints, Mask
from wordbasket.analytics.documents.description import row_table
from wordbasket.analytics.documents.filters import row_mask
from wordbasket.analytics.errors import Fix, InputError
from wordbasket.analytics.reading.table import unused_name
from wordbasket.analytics.settings.section import Names
from wordbasket.analytics.tables.lazy_table import Column, LazyTable
from wordbasket.analytics.themes import learning
from wordbasket.analytics.themes.codebook import UNCODED, Codebook, join_entries
from wordbasket.analytics.themes.wordings import theme_wordings
from wordbasket.analytics.wording import counted, listed
from wordbasket.study import TERMS, Study, view
from wordbasket.views import codebook as views
from wordbasket.views.codebook import THEMES, codebook, matcher
from wordbasket.views.data import documents, labels, nouns, table
from wordbasket.views.excerpts import excerpt, to_read
from wordbasket.views.groups import compared_groups

_WORDINGS = 3
_NAMED = 8  # in one remark
_LEARNING = (*TERMS, "scores", "theme_table.learn")


@view(*THEMES, "theme_table", "grouping", "scores")
def theme_table(study: Study) -> LazyTable:
    """A row for each theme in force, or for each that is learnt; or one for each group too."""
    asked = study.settings.theme_table
    themes = learnt_codebook(study) if asked.learn else codebook(study)
    matches = list(views.documents_of(study, themes).values())
    entries, counts = list(themes.themes.values()), np.array(list(map(len, matches)), np.int64)

    def commonest(rows: Ints) -> pa.Array:
        return pa.array([wordings(study, entries[row]) for row in rows], pa.list_(pa.string()))

    columns: dict[str, Column] = {
        "theme": pa.array(list(themes.themes), pa.string()),
        "entries": pa.array(list(map(join_entries, entries)), pa.string()),
        "count": counts,
        "share": counts / len(documents(study)),
        "wordings": commonest,
    }
    if asked.learn:
        for name in ("examples", "precision", "recall", "f1"):
            columns[name] = np.array([getattr(each, name) for each in learnt_themes(study)])
    sizes = LazyTable(columns, np.arange(len(entries)))
    return _by_group(study, sizes, matches) if asked.by_group else sizes


@view(*TERMS)
def wordings(study: Study, entries: Names, min_documents: int = 2) -> list[str]:
    """The commonest ways in which a theme is put. Baskets have none."""
    if not documents(study).is_text:
        return []
    read = to_read(study, np.flatnonzero(matcher(study).has_theme(entries)))
    found = excerpt(study, read)
    return theme_wordings(
        found, matcher(study).stretches(entries, read, found), _WORDINGS, min_documents
    )


@view(*THEMES)
def entry_table(study: Study) -> LazyTable:
    """A row for each entry. A theme with none has one blank row, so that a file keeps it."""
    views.documents_of(study, codebook(study))  # looks for all the entries at once
    rows = [
        (name, each) for name, entries in codebook(study).themes.items() for each in entries or [""]
    ]
    counts = [len(views.entry_effect(study, name, entry)) if entry else 0 for name, entry in rows]
    themes, entries = (pa.array([row[at] for row in rows], pa.string()) for at in (0, 1))
    return LazyTable.of({"theme": themes, "entry": entries, "count": np.array(counts, np.int64)})


@view(*THEMES)
def coded_rows(study: Study) -> LazyTable:
    """The file's rows that pass the row filters, blank and repeated ones too, with their themes."""
    file_table, rows = table(study), study.settings.rows
    unfiltered = dict.fromkeys(["rows.drop_duplicates", "rows.in_theme"])
    every = study.changed(unfiltered)
    if rows.drop_duplicates:  # the suggestions for the documents without those are in force
        every = every.changed({"themes.theme": codebook(study).as_setting()})
    coded = {
        f"theme_{name}": _rows_with(every, numbers).view(np.int8)
        for name, numbers in views.documents_by_theme(every).items()
    }
    passing = np.flatnonzero(row_mask(file_table, rows.where))
    kept = documents(study).ledger.used if rows.in_theme else passing
    own, taken = row_table(file_table, kept), [*coded, *file_table.cells.column_names]
    rename = partial(unused_name, taken=taken)  # an earlier coding stays, beside the new one
    names = {
        rename(name) if name in coded else name: name for name in file_table.cells.column_names
    }
    return LazyTable({**{new: own.columns[old] for new, old in names.items()}, **coded}, kept)


@view(*_LEARNING)
def learnt_themes(study: Study) -> tuple[learning.LearntTheme, ...]:
    """A theme for each label of the coded column that has enough examples."""
    coded, examples = labels(study, study.settings.theme_table.learn or ""), _label_examples(study)
    usable = {name: each for name, each in examples.items() if each.sum() >= learning.MIN_EXAMPLES}
    if not usable:
        raise InputError(
            f'No label in "{coded.column}" is given to {learning.MIN_EXAMPLES} or more '
            f"{nouns(study).documents}, so there is nothing to learn from. Choose another column.",
            Fix("Choose another column", {"theme_table.learn": None}),
        )
    helpers = views.candidates(study), matcher(study)
    return tuple(learning.learn_themes(usable, coded.is_given, documents(study).rows, *helpers))


def learnt_codebook(study: Study) -> Codebook:
    return Codebook.of((each.name, each.entries) for each in learnt_themes(study))


def learning_notes(study: Study) -> Iterator[str]:
    """Sentences on the labels that no theme was learnt for."""
    examples, learnt = _label_examples(study), {each.name for each in learnt_themes(study)}
    if rare := [name for name in examples if name not in learnt]:
        yield f"Too rare to learn, with under {learning.MIN_EXAMPLES} examples: {_some(rare)}."
    if len(examples) == learning.MAX_LABELS:
        yield f"Only the {learning.MAX_LABELS} commonest labels are learnt."


def theme_remarks(study: Study) -> Iterator[str]:
    """Lines for the command line."""
    if study.settings.theme_table.learn:
        yield from learning_notes(study)
        return
    yield from codebook_remarks(study)
    uncoded = views.has_theme(study, UNCODED)
    share = formats.percent(float(uncoded.mean()))
    yield f"Uncoded: {counted(int(uncoded.sum()), nouns(study).documents)} ({share})."


def codebook_remarks(study: Study) -> Iterator[str]:
    """A line for the command line, if the themes are only suggested."""
    if views.is_suggested(study):
        count = counted(len(codebook(study).themes), "themes")
        yield f"Suggested {count}. --theme or --codebook gives your own."


def idle_entry_remarks(study: Study) -> Iterator[str]:
    """A line for each of the user's themes that has entries which match nothing."""
    themes = {} if views.is_suggested(study) else codebook(study).themes
    matcher(study).prepare(entry for entries in themes.values() for entry in entries)
    for name, entries in themes.items():
        if idle := [each for each in entries if not len(matcher(study).entry_documents(each))]:
            yield f"In {name}, nothing matches {_some(idle)}."


def _some(names: list[str]) -> str:
    more = len(names) - _NAMED
    return listed([*(f'"{name}"' for name in names[:_NAMED]), *[f"{more:,} more"] * (more > 0)])


@view(*_LEARNING)
def _label_examples(study: Study) -> dict[str, Mask]:
    return learning.split_labels(labels(study, study.settings.theme_table.learn or ""))


def _by_group(study: Study, sizes: LazyTable, matches: list[Ints]) -> LazyTable:
    groups = compared_groups(study)
    width = len(groups.names)
    themes, own = np.divmod(np.arange(len(matches) * width), width)
    counts = np.array(
        [np.bincount(groups.codes[each], minlength=width) for each in matches], np.int64
    ).ravel()
    totals = np.bincount(groups.codes, minlength=width)[own]
    low, high = formulas.wilson(counts, totals)

    def of_theme(name: str) -> Column:
        return lambda rows: sizes.select(name)[themes[rows]].arrow()[name].combine_chunks()

    columns = {
        "theme": of_theme("theme"),
        "group": pa.array(groups.names).take(own),
        "documents": totals,
        "count": counts,
        "share": counts / totals,
        "low": low,
        "high": high,
    }
    others = {name: of_theme(name) for name in sizes.columns if name not in columns}
    return LazyTable(columns | others, np.arange(len(themes)))


def _rows_with(study: Study, numbers: Ints) -> Mask:
    """For each row of the file, whether it gave one of these documents or is a line of one."""
    found = documents(study)
    if found.baskets is not None:
        return np.isin(found.baskets, numbers)
    is_source = np.zeros(found.table.cells.num_rows, bool)
    is_source[found.rows[numbers]] = True
    return is_source
