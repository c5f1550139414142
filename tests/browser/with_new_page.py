"""The dashboard with one more page, written as a newcomer would write it."""

import sys

import numpy as np
import plotly.graph_objects as go

from wordbasket.analytics.tables.lazy_table import LazyTable
from wordbasket.cli import main
from wordbasket.components.page import Page, Result, Tab, TabTable
from wordbasket.components.pages import navigation
from wordbasket.components.widgets.basic import chart
from wordbasket.components.widgets.controls import control, select
from wordbasket.views.words import term_table


def table(context):
    terms = term_table(context.study).values("term")
    terms = np.array([term for term in terms if term.startswith(context.input("initial", "b"))])
    return TabTable(LazyTable.of({"term": terms, "letters": np.char.str_len(terms)}))


def result(_context, rows):
    terms, letters = (rows.values(name).tolist() for name in ("term", "letters"))
    figure = go.Figure(go.Bar(x=terms, y=letters, customdata=terms))
    return Result(f"{len(rows)} words", chart("letters", figure, "Letters in each word"))


def sidebar(context):
    return [select("initial", "Initial", "bc", "b"), control(context, "words.min_documents")]


TAB = Tab("lengths", "Lengths", "", result, table, grid=True, sidebar=sidebar, charts=("sizes",))
navigation.PAGES = (*navigation.PAGES, Page("letters", "Letters", (TAB,)))

if __name__ == "__main__":
    sys.exit(main(["serve", *sys.argv[1:]]))
