"""Splitting text into words, against ICU called on each whole document."""

import unicodedata
from collections import Counter

import numpy as np
import pyarrow as pa
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from icu4py.breakers import WordBreaker

from tests.helpers import counts_by_document, study_of
from wordbasket.analytics import parallel
from wordbasket.analytics.errors import InputError
from wordbasket.analytics.progress import CancelledError, watching
from wordbasket.analytics.settings.words import Words
from wordbasket.analytics.text import tokens
from wordbasket.analytics.text.word_sequence import read_sequence
from wordbasket.views import words as views

PLAIN = Words(preset="plain")
BITS = [
    *("a", "Bc", "É", "e\u0301", "İ", "ΟΣ", "7", "'", "’", ".", ",", ":", "-", "_", "@", "😀"),
    *(" ", "  ", "\n", "\r\n", "\t", "\v", "\u00a0", "我喜欢", "老师", "हिन्दी", "<a b=c>", "&amp;"),
]
texts = st.lists(st.lists(st.sampled_from(BITS), max_size=12).map("".join), max_size=6)


def icu_words(text):
    folded = unicodedata.normalize("NFC", text).replace("’", "'")
    return [word.lower() for word in WordBreaker(folded, "en_US") if any(map(str.isalnum, word))]


def documents_of(running):
    words = running.names.take(running.ids).to_pylist()
    return [words[a:b] for a, b in zip(running.offsets, running.offsets[1:], strict=False)]


def words_of(text):
    return documents_of(read_sequence(pa.array([text]), Words(language="en")))[0]


def sentences_of(*texts, **switches):
    running = read_sequence(pa.array(texts), Words(**switches))
    words = np.array(running.names.take(running.ids).to_pylist())
    return [" ".join(run) for run in np.split(words, np.flatnonzero(running.starts))[1:]]


@settings(derandomize=True, max_examples=150, deadline=None)
@given(texts)
def test_plain_words_are_icu_words(documents):
    running = read_sequence(pa.array(documents, pa.string()), PLAIN)
    assert documents_of(running) == [icu_words(text) for text in documents]
    assert running.names.to_pylist() == sorted({w for text in documents for w in icu_words(text)})


@settings(derandomize=True, max_examples=50, deadline=None)
@given(texts)
def test_plain_counts_are_those_of_a_counter(documents):
    documents = [f"{text} end" for text in [*documents, ""]]
    terms = views.term_counts(study_of(documents, {"words.preset": "plain"}))
    names = terms.names.to_pylist()
    rows = counts_by_document(terms)
    assert rows == [Counter(icu_words(text)) for text in documents]
    assert terms.document_frequency.tolist() == [sum(name in row for row in rows) for name in names]


def test_slices_change_nothing(monkeypatch):
    documents = [f"No extra credit for w{n % 7}. Not clear, tests {n}" for n in range(40)] + ["?"]
    changes = {"words.min_documents": 6}
    whole = views.term_counts(study_of(documents, changes))
    monkeypatch.setattr(parallel, "SLICE_ENTRIES", 25)
    monkeypatch.setattr(tokens, "_SLICE_BYTES", 100)
    monkeypatch.setattr(tokens, "_ICU_BYTES", 30)
    parts = views.term_counts(study_of(documents, changes))
    assert "no_extra_credit" in parts.names.to_pylist()
    assert parts.names == whole.names
    assert counts_by_document(parts) == counts_by_document(whole)


def test_texts_may_be_chunked_sliced_or_missing():
    texts = pa.chunked_array([["skip", "one two"], [], [None, "three"]], pa.string())[1:]
    assert documents_of(read_sequence(texts, PLAIN)) == [["one", "two"], [], ["three"]]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("see https://example.org/a?b=1&c=2, or www.example.org.", "see or"),
        ("ask @some_one or me@example.org", "ask or"),
        ('a <a href="x y" class=big>link</a> here<br />now', "a link here now"),
        ("<style>p { color: red }</style><!-- a note -->text", "text"),
        ("x <y and z> 2", "x y and z"),
        ("don&#39;t caf&eacute; Q&amp;A &amp;amp; AT&T", "don't café q a at t"),
        ("it was _very_ __good__ snake_case", "it was very good snake_case"),
        ("5 stars for 1,000.50 in 2nd place", "stars for in 2nd place"),
        ("soft\u00adware", "software"),
        ("was bad.Then node.js", "was bad then node.js"),
        ("见http://example.org/a酒店", "见 酒店"),
    ],
)
def test_cleaning(text, words):
    assert words_of(text) == words.split()


def test_ngrams_stop_at_sentence_ends_but_not_at_titles_commas_or_wrapped_lines():
    text = "Ask Dr. Lee, a\nfriend . Why?! Yes\r\n\r\nGood<p>Fine"
    assert sentences_of(text, "next") == [
        *("ask dr lee a friend", "why", "yes", "good", "fine", "next")
    ]
    assert sentences_of("One. Two", "Three", cross_sentences=True) == ["one two", "three"]


@pytest.mark.parametrize(
    "dropped", ["45", "5-10", "$3.50", "½", "&", "@ann", "http://example.org/a", "1 2 3", "(4)"]
)
@pytest.mark.parametrize("cross_sentences", [False, True])
def test_ngrams_stop_at_what_is_dropped(dropped, cross_sentences):
    text = f"bake <b>it</b> for {dropped} minutes, please"
    runs = sentences_of(text, language="en", cross_sentences=cross_sentences)
    assert runs == ["bake it for", "minutes please"]


def test_phrases_stop_at_a_number_but_negations_do_not():
    study = study_of([f"w{n} bake {n} minutes, not 100% sure" for n in range(12)])
    names = set(views.term_counts(study).names.to_pylist())
    assert {"bake", "minute", "not_sure"} <= names


def test_running_text_marks_stop_words_and_keeps_them():
    running = views.running_text(
        study_of(["The tests were very hard"], {"words.restore": "very"})
    ).shards.whole
    assert documents_of(running) == [["the", "tests", "were", "very", "hard"]]
    assert running.names.filter(running.stop).to_pylist() == ["the", "were"]


def test_a_column_with_no_words_is_named():
    with pytest.raises(InputError, match="no words"):
        views.term_counts(study_of(["...", "?!"]))
    with pytest.raises(InputError, match="only numbers") as refusal:
        views.term_counts(study := study_of(["@ann 12", "@ann"]))
    assert len(views.term_counts(study.changed(refusal.value.fixes[0].changes)).names) == 2


def test_word_switches_never_split_the_text_again():
    study = study_of(["The tests were not hard"])
    views.term_counts(study)
    switches = {"clean": False, "negation": False, "phrases": False, "forms": "written"}
    switches |= {"stopwords": "none", "cross_sentences": True, "language": "de", "drop": "hard"}
    changed = study.changed({f"words.{name}": value for name, value in switches.items()})
    stages = []
    with watching(lambda stage, share: stages.append(stage)):
        views.term_counts(changed)
    assert "Counting terms" in stages
    assert "Splitting the text" not in stages


def test_work_can_be_cancelled():
    def cancel(stage, share):
        raise CancelledError

    with watching(cancel), pytest.raises(CancelledError):
        read_sequence(pa.array(["some text"]), PLAIN)
