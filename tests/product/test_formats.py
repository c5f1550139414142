import pytest

from wordbasket.analytics import formats, wording
from wordbasket.analytics.text.passages import TextPiece
from wordbasket.components.figures.theme import escaped
from wordbasket.components.sentences import rule_sentence
from wordbasket.views.passages import around_marks


@pytest.mark.parametrize(
    ("share", "text"),
    [
        (0, "0%"),
        (0.00004, "0.0040%"),
        (0.029, "2.9%"),
        (0.814, "81%"),
        (0.9999, "99.9%"),
        (1, "100%"),
    ],
)
def test_percent(share, text):
    assert formats.percent(share) == text


@pytest.mark.parametrize(
    ("value", "text"),
    [
        (1234.5, "1,234"),
        (16.687, "16.7"),
        (-0.4667, "-0.47"),
        (0.0000999, "0.00010"),
        (float("inf"), "∞"),
    ],
)
def test_decimal(value, text):
    assert formats.decimal(value) == text


def test_a_rule_reads_as_a_sentence():
    rule = {"antecedent": ["credit"], "consequent": ["extra"], "count": 1421, "lift": 16.69}
    assert rule_sentence(rule | {"confidence": 1421 / 1746}, "comments") == (
        "Of the 1,746 comments with credit, 81% also have extra, 17 times the usual rate."
    )


def test_right_to_left_words_are_fenced_off_and_wide_ones_measured():
    assert formats.side(["غرفة", "room"]) == "\u2068غرفة\u2069 + room"
    assert (wording.display_width("ボーダー"), wording.shortened("スケートボーダー", 9)) == (
        8,
        "スケート…",
    )


def test_a_declared_sentence_takes_the_nouns_of_baskets():
    said = wording.Nouns("baskets", is_text=False).fill("{words}: one {word} in 3 {documents}")
    assert said == "Items: one item in 3 baskets"


def test_plotly_gets_no_markup():
    assert escaped("<b>$1 & %{x}") == "&lt;b&gt;&#36;1 &amp; &#37;{x}"


def test_an_excerpt_keeps_each_marked_word_however_late_it_comes():
    filler = TextPiece(" filler" * 200 + " ", False)
    pieces = [filler, TextPiece("fog", True)] * 10 + [filler, TextPiece("moor", True), filler]
    shown = around_marks(pieces)
    assert [piece.text for piece in shown if piece.marked] == ["fog", "moor"]
    assert sum(len(piece.text) for piece in shown) < 500
