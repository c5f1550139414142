from itertools import pairwise
from unittest import mock

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from wordbasket.analytics.arrays import order_by, stable_order
from wordbasket.analytics.groups.folds import copy_groups, stratified_sample, train_test_folds
from wordbasket.analytics.tables import ranked_table


@settings(derandomize=True, deadline=None)
@given(st.lists(st.lists(st.sampled_from([-1.5, 0.0, 2.0, 7.0]), max_size=6), max_size=6))
def test_runs_are_ranked_stably_across_blocks(runs):
    scores = np.array([score for run in runs for score in run])
    offsets = np.cumsum([0, *map(len, runs)])
    wanted = [
        at for run in pairwise(offsets) for at in sorted(range(*run), key=lambda at: -scores[at])
    ]
    with mock.patch.object(ranked_table, "BLOCK", 3):
        assert ranked_table.order_within_groups(scores, offsets).tolist() == wanted


def test_keys_too_large_to_pack_still_sort():
    assert stable_order(np.array([2**62, 5, 2**62, 0])).tolist() == [3, 1, 0, 2]


@settings(derandomize=True, deadline=None)
@given(st.lists(st.tuples(st.integers(0, 9), st.lists(st.integers(0, 3), max_size=3)), min_size=1))
def test_folds_test_everything_once_and_share_no_text_or_row(documents):
    rows, texts = zip(*documents, strict=True)
    ids = np.array([word for text in texts for word in text], int)
    kin = copy_groups(ids, np.cumsum([0, *map(len, texts)]), np.array(rows))
    tested = []
    for learn, test in train_test_folds(kin, np.array(rows) % 2):
        assert not {rows[at] for at in learn} & {rows[at] for at in test}
        assert not {tuple(texts[at]) for at in learn} & {tuple(texts[at]) for at in test}
        tested += test.tolist()
    assert sorted(tested) == list(range(len(texts)))


def test_folds_and_samples_keep_the_shares_of_the_classes():
    classes = np.repeat([0, 1, 2], [80, 15, 5])
    kin = copy_groups(np.arange(100), np.arange(101), np.arange(100))
    for _, test in train_test_folds(kin, classes):
        assert np.bincount(classes[test]).tolist() == [16, 3, 1]
    assert np.bincount(classes[stratified_sample(classes, 40)]).tolist() == [32, 6, 2]
    assert np.bincount(classes[stratified_sample(classes, 3)]).tolist() == [1, 1, 1]


@settings(derandomize=True, max_examples=60)
@given(
    st.lists(
        st.tuples(
            st.sampled_from([np.nan, -np.nan, -np.inf, -1.5, -0.0, 0.0, 2.0, 2 + 4e-16, np.inf]),
            st.sampled_from([-(2**62), -3, 0, 4, 2**62, 2**62 + 1]),
            st.integers(-2, 2),
        )
    )
)
def test_orders_equal_numpys_stable_sorts(rows):
    keys = [np.array([row[n] for row in rows], kind) for n, kind in enumerate((float, int, "i1"))]
    for key in keys:
        assert stable_order(key).tolist() == np.argsort(key, kind="stable").tolist()
    assert order_by(*keys).tolist() == np.lexsort(keys[::-1]).tolist()
