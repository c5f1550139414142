"""Highlights and the concordance."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.helpers import study_of
from wordbasket.views.data import documents
from wordbasket.views.passages import concordance, highlight
from wordbasket.views.words import term_table

BITS = ["Not", "tests", "test", "the", "😀", "É", "e\u0301", "老师", ",", "<b>", "&#39;", " ", "\n"]
BITS += ["T-shirts", "C++", "12", "很不喜欢", "おいしくなかった", "猫が", "좋지 않아요", "배송이"]


def shown(pieces):
    return "".join(f"[{text}]" if marked else text for text, marked in pieces)


@pytest.mark.parametrize(
    ("marked", "terms", "changes"),
    [
        ("😀 [Tests], a [test’s] end; no tests", ("test",), {}),
        ("It [wasn’t very helpful]. Helpful!", ("not_helpful",), {}),
        (
            "[Office  Hours]; [no office\nhour]",
            ("office_hour", "no_office_hour"),
            {"words.add_phrase": "office hours"},
        ),
        ("[Quizzes] and [exams]", ("exam",), {"words.merge": "quiz=exam"}),
        ('<a title="café">[caf&eacute;]</a> _[Cafe\u0301]_', ("café",), {"words.language": "en"}),
        ("Das [gefällt mir nicht].", ("nicht_gefallen",), {"words.language": "de"}),
        ("我喜欢这个[老师]", ("老师", "rating=1"), {}),
        ("スープは[おいしくなかったです]。", ("おいしくない",), {"words.language": "ja"}),
        ("[배송]이 [좋지 않아요]", ("배송", "안 좋아요"), {"words.language": "ko"}),
        ("[Wi-Fi], [wifi] and [👍🏽]", ("WiFi", "👍"), {"words.language": "en"}),
    ],
)
def test_every_form_of_a_term_is_marked(marked, terms, changes):
    study = study_of(["first", marked.replace("[", "").replace("]", "")], changes)
    assert shown(highlight(study, 1, terms)) == marked


def test_ngrams_are_marked_within_sentences():
    study = study_of(["One of the best. Of. The end of the"])
    marked = highlight(study, 0, phrases=("of the", "the best", "not here"))
    assert shown(marked) == "One [of the best]. Of. The end [of the]"


def test_ngrams_are_marked_as_written_and_not_over_numbers():
    study = study_of(["배송이 빨라요 배송이 3 빨라요"], {"words.language": "ko"})
    assert (
        shown(highlight(study, 0, phrases=("배송이 빨라요",))) == "[배송이 빨라요] 배송이 3 빨라요"
    )


def test_a_basket_is_its_items(tmp_path):
    path = tmp_path / "baskets.csv"
    path.write_text("soap\nCafé,Green Tea,jam\n")
    study = study_of(path, {"reading.shape": "baskets", "reading.header": False})
    assert shown(highlight(study, 1, ("Green Tea",))) == "Café, [Green Tea], jam"
    assert concordance(study, "jam").values("left").tolist() == ["Café, Green Tea, "]


@pytest.mark.parametrize("language", ["en", "zh+ko", "ja"])
@settings(derandomize=True, max_examples=40, deadline=None)
@given(st.lists(st.lists(st.sampled_from(BITS), max_size=10).map(" ".join), max_size=4))
def test_passages_agree_with_the_counts_and_the_text(language, texts):
    study = study_of([f"{text} end" for text in [*texts, ""]], {"words.language": language})
    texts = documents(study).content.gather().to_pylist()
    for row in term_table(study).records():
        pieces = [highlight(study, number, (row["term"],)) for number in range(len(texts))]
        assert ["".join(text for text, _ in each) for each in pieces] == texts
        marked = [text for each in pieces for text, is_marked in each if is_marked]
        lines = concordance(study, row["term"]).records()
        assert [line["word"] for line in lines] == marked
        assert len(marked) == row["count"]
        assert all(x["left"] + x["word"] + x["right"] in texts[x["document"]] for x in lines)


def test_a_concordance_sorts_by_the_nearest_word():
    study = study_of(["A zany test, badly set", "Tests ahead", "Z easy TEST"])
    table = concordance(study, "tests")
    assert table.sorted("left_key").values("left").tolist() == ["", "Z easy ", "A zany "]
    assert table.sorted("right_key").values("right").tolist() == ["", " ahead", ", badly set"]
    assert concordance(study, "zebra").records() == []


def test_context_is_eight_words_a_side():
    study = study_of([" ".join(f"w{number}" for number in range(30))])
    (line,) = concordance(study, "w10").records()
    assert line["left"].split() == [f"w{number}" for number in range(2, 10)]
    assert line["right"].split() == [f"w{number}" for number in range(11, 19)]
