"""Which words move a classifier. It is asked, so the same method serves every model."""

import numpy as np
import pyarrow as pa
from scipy.sparse import csr_array

from wordbasket.analytics.arrays import Floats, Ints, Mask, row_numbers
from wordbasket.analytics.groups.classifier import Trained
from wordbasket.analytics.groups.counts import membership
from wordbasket.analytics.groups.examples import Examples
from wordbasket.analytics.tables.lazy_table import Column, LazyTable
from wordbasket.analytics.tables.ranked_table import RankedTable, name_column, rank_order
from wordbasket.analytics.text.word_sequence import WordSequence

CANDIDATES = 20_000  # the commonest words, which are all that can be telling
_WORDS_READ = 500_000  # for one passage, over all its versions


def telling(model: Trained, data: Examples, shown: Mask) -> RankedTable:
    """Each class's words, by their pull towards it times the root of how many documents use them.

    Pull alone would favour words that were seen once.
    """
    held = data.counts[0].sign()
    uses = np.bincount(held.indices, minlength=len(shown)) * shown
    words = np.sort(np.argsort(-uses, kind="stable")[: min(CANDIDATES, np.count_nonzero(uses))])
    members = membership(data.classes, len(data.names))
    holders = csr_array(members @ held[:, words]).toarray()
    pull = _pull(model, data.columns.names.take(words)).T
    weights = (pull * np.sqrt(holders / members.sum(axis=1)[:, None])).ravel()
    offsets = np.arange(len(data.names) + 1) * len(words)
    order = rank_order(weights, offsets)
    columns: dict[str, Column] = {
        "group": name_column(data.names, row_numbers(offsets)),
        "term": name_column(data.columns.names, np.tile(words, len(data.names))),
        "weight": weights,
    }
    return RankedTable(LazyTable(columns, order), offsets).keeping(weights[order] > 0)


def swaying(model: Trained, passage: WordSequence, favourite: int) -> LazyTable:
    """How far the log odds of the favourite class fall when each word is blanked out."""
    words = np.unique(passage.ids)
    most = max(20, _WORDS_READ // len(passage.ids))
    if len(words) > most:
        pull = _pull(model, passage.names.take(words))[:, favourite]
        strength = np.abs(pull) * (1 + np.log(np.bincount(passage.ids)[words]))
        words = words[np.argsort(-strength, kind="stable")[:most]]
    gap = len(passage.names)
    versions = np.where(passage.ids == np.append(gap, words)[:, None], gap, passage.ids)
    odds = _log_odds(model.read(_documents(passage.names, versions, passage.starts)))[:, favourite]
    weights = odds[0] - odds[1:]
    order = np.argsort(-np.abs(weights), kind="stable")
    table = LazyTable({"term": name_column(passage.names, words), "weight": weights}, order)
    return table[np.abs(weights[order]) > 1e-6]


def _pull(model: Trained, names: pa.Array) -> Floats:
    """Words by classes: the log odds of a word on its own, less those of the average word."""
    gap = len(names)
    versions = np.full((gap + 1, 3), gap)
    versions[:-1, 1] = np.arange(gap)
    odds = _log_odds(model.read(_documents(names, versions, np.array([True, False, False]))))
    return np.asarray(odds[:-1] - odds.mean(axis=0))


def _documents(names: pa.Array, versions: Ints, starts: Mask) -> WordSequence:
    """A document for each row of word numbers. The number past the last name is a gap."""
    return WordSequence(
        names=pa.concat_arrays([names, pa.array([""], names.type)]),
        ids=versions.ravel(),
        offsets=np.arange(len(versions) + 1) * versions.shape[1],
        starts=np.tile(starts, len(versions)),
        stop=np.zeros(len(names) + 1, bool),
    )


def _log_odds(log_probabilities: Floats) -> Floats:
    """Each class against the geometric mean of the others."""
    count = log_probabilities.shape[1]
    return np.asarray(
        (log_probabilities * count - log_probabilities.sum(axis=1, keepdims=True)) / (count - 1)
    )
