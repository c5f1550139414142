"""The Network page: which words are found in the same documents."""

from dataclasses import replace
from functools import partial

from wordbasket.analytics import formats
from wordbasket.analytics.errors import Fix, InputError
from wordbasket.analytics.settings.options import ListChange
from wordbasket.analytics.tables.column_filters import filters_text
from wordbasket.analytics.tables.lazy_table import LazyTable
from wordbasket.analytics.wording import counted
from wordbasket.components.actions import open_terms
from wordbasket.components.fields import field
from wordbasket.components.figures import bars
from wordbasket.components.figures.drawing import Drawing
from wordbasket.components.figures.heatmap import Axis, Cell, heatmap
from wordbasket.components.figures.theme import theme
from wordbasket.components.figures.word_network import (
    mean_key,
    open_pair,
    pair_details,
    word_network,
)
from wordbasket.components.page import Content, Context, Page, Result, Tab, TabTable, attempt
from wordbasket.components.pages import contrast
from wordbasket.components.pages.table_view import as_table
from wordbasket.components.pages.trend_controls import has_dates
from wordbasket.components.protocol import Slider
from wordbasket.components.widgets import controls
from wordbasket.components.widgets.basic import chart, colour_key, empty, headline, notice
from wordbasket.components.widgets.chance import chance_note
from wordbasket.components.widgets.controls import column_control, control, term_control, threshold
from wordbasket.views import network as views
from wordbasket.views.chance import chance_message
from wordbasket.views.matrix import find_counted

_PARTNER_BARS = 20


def _sidebar(context: Context) -> Content:
    return [
        controls.item_choice(context),
        threshold(context, "pairs.phi"),
        control(context, "pairs.min_count"),
        control(context, "pairs.significant"),
        term_control(context, "pairs.focus", placeholder=f"All {context.nouns.words}"),
        term_control(context, "pairs.without"),
        column_control(
            context, "average.mean", "number", label="Colour by", prefix="Mean ", none="Community"
        ),
        controls.collapsible(
            "Links",
            control(context, "network.edges_by"),
            control(context, "network.max_edges", step=25),
            control(context, "pairs.negative"),
        ),
    ]


def _sliders(context: Context) -> dict[str, Slider]:
    summary = views.pair_summary(context.study)
    phi, largest = views.pair_thresholds(context.study).phi, summary.largest_phi
    focus = context.settings.pairs.focus  # its partners may be more strongly linked to each other
    strongest = f"The strongest with {formats.isolated(focus)}" if focus else "The strongest"
    note = "" if largest is None else f"{strongest} is {formats.decimal(largest)}"
    low, high = (float(summary.positions[end]) for end in (0, -1))
    return {"phi": Slider(phi, low, high, note, summary.counts.tolist())}


def _require_pairs(context: Context) -> None:
    summary = views.pair_summary(context.study)
    if not summary.count:
        raise InputError(summary.message, *summary.fixes)


def _require_links(context: Context) -> None:
    _require_pairs(context)
    if not views.network(context.study).pairs:
        own = tuple(each for each in context.settings.columns.filters if each.table == "pairs")
        fix = Fix("Clear those filters", {"columns.filters": ListChange(remove=own)})
        raise InputError("No pair passes the filters of the table of pairs.", fix)


def _unmatched_notices(context: Context) -> list[Content]:
    """A notice for each word under "Without" that matches no term."""
    lookups = (find_counted(context.study, typed) for typed in context.settings.pairs.without)
    return [notice(each.reason) for each in lookups if each.term is None]


def _pairs(context: Context) -> TabTable:
    fields = [
        field("item1", context.nouns.word.capitalize(), width=2),
        field("item2", f"Other {context.nouns.word}", width=2),
        *map(field, ("count", "phi")),
        field("jaccard", "", "Of the {documents} with either {word}, the share that have both."),
        *map(field, ("lift", "adjusted_lift", "significant")),
    ]
    table = views.pair_table(context.study)
    return TabTable(table, fields, lambda row: open_pair(row["item1"], row["item2"]))


def _pair_count(context: Context, rows: LazyTable) -> Result:
    _require_pairs(context)
    hint = f"Click a pair to see its {context.nouns.documents}."
    return Result(
        [
            *headline(counted(len(rows), "pairs"), chance_note(rows, "pairs"), hint),
            *_unmatched_notices(context),
        ]
    )


def _graph(context: Context, _rows: LazyTable) -> Result:
    _require_pairs(context)
    network, noun = views.network(context.study), context.nouns.documents
    links = counted(len(network.edges), "links")
    title = f"{counted(len(network.nodes), context.nouns.words)}, {links}"
    part = f"The strongest {len(network.edges):,} of {network.pairs:,} pairs."
    hint = f"Linked {context.nouns.words} turn up in the same {noun}. Drag or click them."
    chance = chance_note(network.edges, "pairs")
    summary = headline(title, chance, part if network.pairs > len(network.edges) else hint)
    if key := mean_key(network, context.settings.average.mean):
        summary.append(colour_key(key))
    return Result([*summary, *_unmatched_notices(context)])


def _drawing(context: Context, _rows: LazyTable) -> Drawing:
    return word_network(views.network(context.study), context.nouns, context.settings.average.mean)


def _nodes(context: Context) -> TabTable:
    table = views.node_table(context.study)
    fields = [
        field("term", context.nouns.word.capitalize(), width=2),
        field("documents", context.nouns.documents.capitalize()),
        field("community", "", "A cluster of {words} that are linked mostly to each other."),
        field("degree", "Links", "How many {words} it is linked to."),
        field("betweenness", "", "The share of shortest paths between others that pass it."),
        field("pagerank", "PageRank", "High when well-linked {words} are linked to it."),
    ]
    fields += [field("mean")] if "mean" in table.columns else []
    return TabTable(table, fields, lambda row: open_terms(row["term"]))


def _node_count(context: Context, rows: LazyTable) -> Result:
    _require_links(context)
    title = counted(len(rows), context.nouns.words)
    filtered = filters_text(views.pair_table(context.study), "pairs", context.settings.columns)
    hint = "Centrality is measured in the network as it is drawn."
    return Result(headline(title, hint, f"Pairs: {filtered}" if filtered else None))


def _partner_word(context: Context) -> str:
    """What was typed, or else the focus, or else a word of the strongest pair."""
    chosen = context.input("word", "").strip() or context.settings.pairs.focus
    if not chosen:
        _require_links(context)
    return chosen or str(views.node_table(context.study)[:1].values("term")[0])


def _around_word(context: Context) -> dict[str, object]:
    """So that the minimum count and the test on show are those that its partners pass."""
    word = attempt(lambda: _partner_word(context), None)
    return {"pairs.phi": None, "pairs.focus": word}


def _partner_sidebar(context: Context) -> Content:
    example = attempt(lambda: _partner_word(context), "")
    box = controls.text_input(
        "word", context.nouns.word.capitalize(), placeholder=example, debounce=300
    )
    filters = control(context, "pairs.min_count"), control(context, "pairs.without")
    return controls.group("Partners of", box, *filters)


def _partner_table(context: Context) -> TabTable:
    word = _partner_word(context)
    fields = [
        field("term", "Partner", width=2),
        *map(field, ("count", "phi", "lift", "adjusted_lift", "significant")),
    ]
    return TabTable(
        views.partners(context.study, word), fields, lambda row: open_pair(word, row["term"])
    )


def _partners(context: Context, rows: LazyTable) -> Result:
    word, noun = _partner_word(context), context.nouns.documents
    top = rows[:_PARTNER_BARS].select("term", "phi", "count").records()
    shown = [
        bars.Bar(term, phi, *pair_details(word, term, phi, count, noun))
        for term, phi, count in map(dict.values, top)
    ]
    summary = headline(
        f"Partners of {word}",
        chance_note(rows[:_PARTNER_BARS], "pairs"),
        f"The strongest {len(shown)} of {len(rows):,}.",
    )
    if not shown:
        return Result(summary[:1], _no_partners(context, word))
    figure = bars.ranked(shown, "phi", context.dark)
    return Result(summary, chart("partners", figure, f"Bars of phi for the partners of {word}"))


def _no_partners(context: Context, word: str) -> Content:
    untested = {"pairs.significant": False}
    if not len(views.partners(context.study.changed(untested), word)):
        return empty("None reaches the minimum count. Try a lower one.")
    message = chance_message(context.study, f"No {context.nouns.word} goes with it")
    return empty(message, [Fix("Show its partners anyway", untested)])


def _heat(context: Context, _rows: LazyTable) -> Result:
    _require_pairs(context)
    (terms, phi, counts), noun = views.heat_map(context.study), context.nouns.documents
    cells = {
        (y, x): Cell(phi[y, x], *pair_details(one, other, phi[y, x], counts[y, x], noun))
        for y, one in enumerate(terms)
        for x, other in enumerate(terms)
        if x != y
    }
    colours, axis = theme(context.dark), Axis(terms)
    scale = [colours.opposite, colours.sunken, colours.accent]
    figure = heatmap(cells, axis, axis, "phi", context.dark, colorscale=scale, zmid=0)
    part = f"The network's best-linked {context.nouns.words}, ordered by community."
    summary = headline(f"Phi among {counted(len(terms), context.nouns.words)}", part)
    return Result(summary, chart("phi", figure, "A heat map of phi"))


_Tab = partial(Tab, sidebar=_sidebar, sliders=_sliders)
_Network = partial(_Tab, title="Network", command="pairs", table=_pairs)
_PARTNERS = Tab(
    "partners",
    "Partners",
    "partners",
    _partners,
    _partner_table,
    sidebar=_partner_sidebar,
    arguments=lambda context: (_partner_word(context),),
    overrides=_around_word,
    charts=("partners",),
)

PAGE = Page(
    "network",
    "Network",
    (
        _Network("graph", view="Graph", result=_graph, drawing=_drawing, charts=("network",)),
        _Network("pairs", view="Table", result=_pair_count, grid=True),
        _Network("heat", view="Heat map", result=_heat, charts=("heat_map",)),
        _PARTNERS,
        as_table(_PARTNERS, "partners"),
        _Tab("nodes", "Centrality", "nodes", _node_count, table=_nodes, grid=True, is_extra=True),
        replace(contrast.TAB, applies=lambda context: not has_dates(context)),  # else under Trends
    ),
    uses_passages=True,
    uses_items=True,
)
