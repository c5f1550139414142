import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.helpers import column_of, study_of
from wordbasket.analytics.documents.passage_splitting import median_words, passages_of
from wordbasket.views.data import documents
from wordbasket.views.long_rows import is_split_by_default, split_offer

TEN = "Mr. Brown walked slowly to the old market this morning. "
CHINESE = "我们今天在学校学习中文，老师非常喜欢学生。"  # ten words


def passages(*texts):
    changes = {"rows.split": "passages", "words.preset": "literature"}
    return documents(study_of(list(texts), changes)).content.gather().to_pylist()


@pytest.mark.parametrize(
    ("text", "sizes"),
    [
        (TEN * 26, [100, 100, 60]),
        (TEN * 21, [100, 110]),
        ((TEN * 6 + "\n\n") * 3, [60, 60, 60]),
        ((TEN * 11 + "\n\n") * 2, [110, 110]),
        ((TEN + "\n\n") * 11, [50, 60]),
        ("word " * 260, [100, 100, 60]),
        ("one two three four five six seven\n" * 24, [56, 56, 56]),
        ("one two three, " * 50, [99, 51]),
    ],
)
def test_passages_are_whole_sentences_and_end_with_paragraphs(text, sizes):
    found = passages(text)
    assert [len(each.split()) for each in found] == sizes
    assert {each[-3:] for each in found} == {text.strip()[-3:]}


@pytest.mark.parametrize("sentence", [CHINESE, CHINESE.replace("。", "").replace("，", "")])
def test_unspaced_text_is_measured_in_words(sentence):
    found = passages(sentence * 30)
    assert "".join(found) == sentence * 30
    assert [median_words(column_of([each])) for each in found] == [100] * 3


def test_no_passage_crosses_rows():
    assert passages("One. Two.", "Three.") == ["One. Two.", "Three."]


@given(st.lists(st.tuples(st.text("a 学,;\n😀", max_size=8), st.integers(1, 200)), max_size=6))
def test_no_character_is_lost(parts):
    sentences = [text * times for text, times in parts]
    assert "".join(passages_of(sentences)) == "".join(sentences)


@pytest.mark.parametrize("ten_words", [TEN, CHINESE])
def test_the_median_row_must_have_over_a_thousand_words(ten_words):
    def is_split(*tens, **changes):
        texts = [ten_words * each for each in tens]
        return is_split_by_default(study_of(texts, {"words.preset": "literature"} | changes))

    assert is_split(1, 101, 101)
    assert not is_split(1, 100, 5000)
    assert not is_split(101, **{"rows.split": "none"})
    assert not is_split(101, **{"words.preset": "plain"})


def test_passages_are_offered_for_rather_long_rows_only():
    study = study_of([TEN * 60])
    split = study.changed(split_offer(study).changes)
    assert len(documents(split)) == 6
    assert split_offer(split) is None
    assert split_offer(study_of([TEN * 15])) is None
