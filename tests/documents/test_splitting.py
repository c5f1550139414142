import numpy as np
import pyarrow as pa
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.helpers import study_of
from wordbasket.analytics.settings.words import Words
from wordbasket.analytics.text.sentences import ABBREVIATIONS, END_MARKS
from wordbasket.analytics.text.tokens import Tokenizer
from wordbasket.analytics.text.word_sequence import read_sequence
from wordbasket.views import data
from wordbasket.views.data import documents

BITS = [
    *("Hr", "Dr", "prof", "e.g", "J", "I", "U.S", "don't", "he", "Then", "gelöst", "3", "老师"),
    *(*END_MARKS, "...", '"', "”", "'", ")", "(", ",", "--", "—", "<", "\x1e"),
    *(" ", ". ", '!" ', "\n", "\n\n", "\r\n", "\u00a0") * 2,
]


def pieces(texts, unit, **rows):
    changes = {f"rows.{name}": value for name, value in {"split": unit, **rows}.items()}
    return data.documents(study_of(texts, changes)).content.gather().to_pylist()


def ngram_runs(texts):
    running = read_sequence(pa.array(texts), Words(preset="plain", cross_sentences=False))
    words = np.array(running.names.take(running.ids).to_pylist())
    return [run.tolist() for run in np.split(words, np.flatnonzero(running.starts))[1:]]


@pytest.mark.parametrize(
    "sentences",
    [
        ["Mr. Darcy met Dr. J. Grant.", "So did I.", "It cost 3.50!"],
        ['"Stop!" he said.', '"Why?"', "She left\nat once"],
        ["great class .", "hard exams ..."],
        ["Hr. Meier met J. K. Smith.", "Das ist gelöst.", "A great prof.", "Take him"],
        ['See example.org/a?b=c, he said "Stop!", and left.', "<!DOCTYPE html>"],
    ],
)
def test_sentences(sentences):
    assert pieces([" ".join(sentences)], "sentences") == sentences
    assert ngram_runs([" ".join(sentences)]) == [
        Tokenizer().typed_words(sentence) for sentence in sentences
    ]


@pytest.mark.parametrize("abbreviation", sorted(ABBREVIATIONS))
def test_no_sentence_ends_at_an_abbreviation(abbreviation):
    text = f"Ask {abbreviation}. Lee"
    assert pieces([text], "sentences") == [text]
    assert ngram_runs([text]) == [Tokenizer().typed_words(text)]


@settings(derandomize=True, deadline=None, max_examples=150)
@given(st.lists(st.lists(st.sampled_from(BITS), max_size=14).map("".join), max_size=8))
def test_rows_are_split_where_ngrams_stop(texts):
    texts = [*texts, "end"]
    sentences = [Tokenizer().typed_words(sentence) for sentence in pieces(texts, "sentences")]
    assert ngram_runs(texts) == [words for words in sentences if words]


def test_sentences_without_spaces():
    assert pieces(["房间很大。服务不错！"], "sentences") == ["房间很大。", "服务不错！"]
    assert pieces(["房间很大.服务不错?好"], "sentences") == ["房间很大.", "服务不错?", "好"]
    assert pieces(["Great!Take it...or not"], "sentences") == ["Great!", "Take it...", "or not"]


def test_paragraphs_end_at_blank_lines_or_else_at_line_ends():
    assert pieces(["a\nb\n \nc", "d\ne"], "paragraphs") == ["a\nb", "c", "d\ne"]
    assert pieces(["a\nb", "c"], "paragraphs") == ["a", "b", "c"]


@settings(derandomize=True, deadline=None, max_examples=50)
@given(
    st.lists(st.lists(st.sampled_from(["a", "bé", "it's,"]), min_size=1), min_size=1, max_size=5),
    st.integers(1, 4),
)
def test_runs_of_words_agree_with_slicing(texts, length):
    expected = [
        " ".join(text[at : at + length]) for text in texts for at in range(0, len(text), length)
    ]
    assert pieces([" ".join(text) for text in texts], "words", split_words=length) == expected


def test_runs_count_words_in_any_script_and_no_punctuation():
    assert pieces(["我喜欢这个老师"], "words", split_words=2) == ["我喜欢", "这个老师"]
    assert pieces(["a - b . c"], "words", split_words=2) == ["a - b .", "c"]


@pytest.mark.parametrize("unit", ["sentences", "paragraphs", "passages", "words"])
def test_a_row_with_no_words_is_still_one_document(unit):
    assert pieces(["", "word", "?"], unit, keep_blank=True, keep_non_answers=True) == [
        "",
        "word",
        "?",
    ]


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("Costs rose by approx. 5 percent in the U.S. market.", "Sales fell."),
        ("Es kamen ca. 20 Leute, das Problem ist gelöst.", "Alle gingen."),
        ("Это написал А. С. Пушкин.", "Читал и я."),
        ("See Fig. 4 of Lee et al. for more.", "It is short."),
    ],
)
@pytest.mark.parametrize("space", [" ", "\u00a0"])
def test_abbreviations_and_initials_of_any_script_end_no_sentence(first, second, space):
    study = study_of([first + space + second], {"rows.split": "sentences"})
    assert documents(study).content.gather().to_pylist() == [first, second]
