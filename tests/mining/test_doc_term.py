import numpy as np
from hypothesis import given

from tests.mining import oracle
from wordbasket.analytics.matrix import doc_term, pair_counts
from wordbasket.views.matrix import item_matrix
from wordbasket.views.words import term_matrix


def pairs_by_name(found, min_count):
    pairs = pair_counts.PairCounts.concatenate(pair_counts.pair_blocks(found, min_count))
    names = found.names.to_pylist()
    return {(names[a], names[b]): int(both) for a, b, both in zip(*pairs, strict=True)}


@oracle.quick(40)
@given(oracle.baskets)
def test_pairs_and_holders_equal_a_brute_force_count(rows):
    found = oracle.matrix_from(rows)
    expected = {key: n for key, n in oracle.itemsets(rows, 2, 2).items() if len(key) == 2}
    assert pairs_by_name(found, 2) == expected
    for pair in expected:
        holders = [number for number, row in enumerate(rows) if row >= set(pair)]
        assert doc_term.documents_with_all(found, map(found.find, pair)).tolist() == holders


def test_pairs_are_the_same_in_many_blocks(monkeypatch):
    found = oracle.matrix_from(oracle.random_baskets(1, 80, 30, 0.3))
    whole = pairs_by_name(found, 5)
    monkeypatch.setattr(pair_counts, "_BLOCK_WORK", 500)
    assert len(list(pair_counts.pair_blocks(found, 5))) > 5
    assert pairs_by_name(found, 5) == whole


def test_equal_lengths_share_a_band():
    assert doc_term.length_bands(np.array([9, 1, 1, 1, 4, 9])).tolist() == [2, 0, 0, 0, 1, 2]
    assert np.bincount(doc_term.length_bands(np.arange(100))).tolist() == [5] * 20


def test_outcomes_are_items_but_add_no_length():
    rows = [{"a"}, {"a", "z"}, {"z"}]
    study = oracle.study_from(rows, {"outcome.outcome": "r"}, r=["1", "", "5"])
    found = item_matrix(study)
    assert found.names.to_pylist() == ["a", "r=1", "r=5", "z"]
    assert found.items_of(doc_term.ItemKind.OUTCOME).tolist() == [1, 2]
    assert found.bands.tolist() == term_matrix(study).bands.tolist() == [0, 1, 0]
    assert found.band_frequency(np.arange(4)).tolist() == [[1, 1], [1, 0], [1, 0], [1, 1]]
