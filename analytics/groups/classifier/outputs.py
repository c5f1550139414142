"""Tables from a fitted classifier: its predictions for a file, and the words behind them.

Words are weighed by classifying altered texts, which works for any model.
"""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy.sparse import csr_array

from wordbasket.analytics.arrays import Floats, Ints, Mask, row_numbers
from wordbasket.analytics.documents.documents import Documents
from wordbasket.analytics.groups.classifier.model import FittedClassifier
from wordbasket.analytics.matrix.index_lists import membership
from wordbasket.analytics.tables.lazy_table import Cells, Column, LazyTable
from wordbasket.analytics.tables.ranked_table import RankedTable, name_column, order_within_groups
from wordbasket.analytics.text.word_sequence import WordSequence

_MAX_CANDIDATES = 20_000  # only the commonest words can be top features
_MAX_WORDS_READ = 500_000  # over all the altered copies of one passage


def labelled_rows(
    documents: Documents, is_judged: Mask, classes: tuple[str, ...], probabilities: Floats
) -> LazyTable:
    """Every row of the file, with the columns that were read, `predicted` and probabilities."""
    cells, reading = documents.table.cells, documents.table.reading
    document = np.full(cells.num_rows, -1)  # of each row
    document[documents.rows] = np.arange(len(documents))
    if reading.transaction is not None:  # the rows of a basket share its document
        baskets = pc.utf8_trim_whitespace(cells[reading.transaction].gather().combine_chunks())
        document = pc.index_in(baskets, baskets.take(documents.rows)).fill_null(-1).to_numpy()
    blank = ~np.append(is_judged, False)[document]
    predicted = pa.array(probabilities.argmax(axis=1)[document], mask=blank)
    read = ", ".join([reading.item] if reading.item else reading.text)
    added: dict[str, Cells] = {"column_read": pa.repeat(read, cells.num_rows)}
    added["predicted"] = pa.array(classes).take(predicted)
    for name, column in zip(classes, probabilities.T, strict=True):
        added[f"probability_{name}"] = np.where(blank, np.nan, column[document])
    columns = {name: cells[name].gather().combine_chunks() for name in cells.column_names}
    for name, column in added.items():
        while name in columns:
            name = f"new_{name}"
        columns[name] = column
    return LazyTable.of(columns)


def top_features(model: FittedClassifier, visible: Mask) -> RankedTable:
    """Each class's `visible` words, by log odds times the root of their share of its documents.

    Log odds alone would favour words that were seen once.
    """
    data, names = model.data, model.data.vectorizer.words
    present, members = data.counts[0].sign(), membership(data.targets, len(data.classes))
    frequency = np.bincount(present.indices, minlength=len(visible)) * visible
    candidates = min(_MAX_CANDIDATES, np.count_nonzero(frequency))
    words = np.sort(np.argsort(-frequency, kind="stable")[:candidates])
    shares = csr_array(members @ present[:, words]).toarray() / members.sum(axis=1)[:, None]
    weights = (_single_word_log_odds(model, names.take(words)).T * np.sqrt(shares)).ravel()
    offsets = np.arange(len(data.classes) + 1) * len(words)
    order = order_within_groups(weights, offsets)
    columns: dict[str, Column] = {
        "group": name_column(data.classes, row_numbers(offsets)),
        "term": name_column(names, np.tile(words, len(data.classes))),
        "weight": weights,
    }
    return RankedTable(LazyTable(columns, order), offsets).keeping(weights[order] > 0)


def word_contributions(model: FittedClassifier, passage: WordSequence, target: int) -> LazyTable:
    """How far the log odds of class `target` fall when each word is blanked out, largest first."""
    words, limit = np.unique(passage.ids), max(20, _MAX_WORDS_READ // len(passage.ids))
    if len(words) > limit:
        alone = _single_word_log_odds(model, passage.names.take(words))[:, target]
        estimate = np.abs(alone) * (1 + np.log(np.bincount(passage.ids)[words]))
        words = words[np.argsort(-estimate, kind="stable")[:limit]]
    gap = len(passage.names)
    texts = np.where(passage.ids == np.append(gap, words)[:, None], gap, passage.ids)
    log_odds = _log_odds(model, passage.names, texts, passage.starts)[:, target]
    weights = log_odds[0] - log_odds[1:]
    order = np.argsort(-np.abs(weights), kind="stable")
    table = LazyTable({"term": name_column(passage.names, words), "weight": weights}, order)
    return table[np.abs(weights[order]) > 1e-6]


def _single_word_log_odds(model: FittedClassifier, names: pa.Array) -> Floats:
    """Words by classes: the log odds of a word on its own, less those of the average word."""
    gap = len(names)
    texts = np.full((gap + 1, 3), gap)
    texts[:-1, 1] = np.arange(gap)
    log_odds = _log_odds(model, names, texts, np.array([True, False, False]))
    return np.asarray(log_odds[:-1] - log_odds.mean(axis=0))


def _log_odds(model: FittedClassifier, names: pa.Array, texts: Ints, starts: Mask) -> Floats:
    """Texts by classes: each class against the geometric mean of the others.

    `texts` has a row of word ids for each, in which the id `len(names)` is a gap.
    """
    names = pa.concat_arrays([names, pa.array([""], names.type)])
    offsets, stop = np.arange(len(texts) + 1) * texts.shape[1], np.zeros(len(names), bool)
    sequence = WordSequence(names, texts.ravel(), offsets, np.tile(starts, len(texts)), stop)
    logs, classes = model.predict_log_proba(sequence), len(model.data.classes)
    return np.asarray((logs * classes - logs.sum(axis=1, keepdims=True)) / (classes - 1))
