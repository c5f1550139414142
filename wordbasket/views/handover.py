"""Results as the objects of other libraries."""

from typing import TYPE_CHECKING

import numpy as np
from scipy.sparse import csr_array

from wordbasket.study import Study
from wordbasket.views.arrangement import as_on_screen
from wordbasket.views.network import pair_table
from wordbasket.views.words import term_counts

if TYPE_CHECKING:
    import networkx as nx


def count_matrix(study: Study) -> tuple["csr_array[np.int32]", list[str]]:
    """How often each document has each term, and the terms."""
    counts = term_counts(study)
    return csr_array(
        counts.take(np.arange(counts.n_documents)), copy=True
    ), counts.names.to_pylist()


def pair_graph(study: Study) -> "nx.Graph[str]":
    """An edge for every pair that passes the thresholds."""
    import networkx as nx  # it is slow to import

    graph: nx.Graph[str] = nx.Graph()
    for pair in as_on_screen(study, "pairs", pair_table(study)).records():
        ends = pair.pop("item1"), pair.pop("item2")
        for term, count in zip(ends, ("count1", "count2"), strict=True):
            graph.add_node(term, documents=pair.pop(count))
        graph.add_edge(*ends, **pair)
    return graph
