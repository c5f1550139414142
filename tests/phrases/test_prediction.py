from collections import Counter
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.helpers import study_of
from wordbasket.analytics.errors import InputError
from wordbasket.analytics.phrases.language_model import fit_language_model
from wordbasket.views.prediction import accept_suggestion, evaluate, generate, next_words
from wordbasket.views.words import running_text

TEXTS = [
    *["Go to his office hours. They help"] * 3,
    *["The post office box is full"] * 5,
    "An offer of help",
]
corpora = st.lists(
    st.lists(st.sampled_from("abcde"), min_size=1, max_size=9), min_size=1, max_size=8
)


def words(table):
    return table.values("word").tolist()


def slow_probability(grams, context, word):
    """Kneser-Ney with dictionaries. `grams` counts every run of one to four words."""

    def adjusted(gram):
        before = sum(longer[1:] == gram for longer in grams)
        return before or grams[gram]

    level = {gram: adjusted(gram) for gram in grams if len(gram) == len(context) + 1}
    if not context:
        return level.get((word,), 0) / sum(level.values())
    shorter = slow_probability(grams, context[1:], word)
    seen = {gram[-1]: count for gram, count in level.items() if gram[:-1] == context}
    if not seen:
        return shorter
    n = {times: list(level.values()).count(times) + 1 for times in range(1, 5)}
    y = n[1] / (n[1] + 2 * n[2])

    def discount(count):
        k = min(count, 3)
        return min(max(k - (k + 1) * y * n[k + 1] / n[k], 0.1), k - 0.05) if k else 0

    own, spare = seen.get(word, 0), sum(map(discount, seen.values()))
    return (own - discount(own) + spare * shorter) / sum(seen.values())


@settings(derandomize=True, deadline=None, max_examples=40)
@given(corpora, st.lists(st.integers(-1, 5), min_size=3, max_size=3), st.booleans())
def test_the_model_equals_a_slow_one(texts, context, with_numbers):
    texts = [" ".join(each).replace(" a", " 7 a" if with_numbers else " a") for each in texts]
    text = running_text(study_of(texts, {"words.language": "en"})).shards.whole
    model = fit_language_model(text)
    ids = {name: at for at, name in enumerate(text.names.to_pylist())} | {"7": model.omission}
    sentences = [(model.boundary, *map(ids.get, each.split()), model.boundary) for each in texts]
    grams = Counter(
        each[at : at + n]
        for each in sentences
        for n in range(1, 5)
        for at in range(len(each) - n + 1)
    )
    before = np.minimum(context, model.boundary)
    probabilities = model.probabilities(before)
    wanted = [slow_probability(grams, tuple(before.tolist()), word) for word in range(model.size)]
    assert probabilities == pytest.approx(wanted, rel=1e-4)
    assert probabilities.sum() == pytest.approx(1, rel=1e-4)
    (best,) = model.guesses(before[None])
    assert probabilities[best[best >= 0]] == pytest.approx(np.sort(probabilities[:-2])[::-1][:3])


@pytest.mark.parametrize(
    ("text", "first"),
    [
        ("go to his office", "hours"),
        ("THE POST OFFICE ", "box"),
        ("zebra post", "office"),
        ("", "the"),
        ("the post office. ", "the"),
    ],
)
def test_the_context_decides(text, first):
    assert words(next_words(study_of(TEXTS), text))[0] == first


def test_an_unknown_context_still_gives_probabilities():
    table = next_words(study_of(TEXTS, {"prediction.top": 99}), "zebra")
    assert table.values("probability").sum() == pytest.approx(1)


@pytest.mark.parametrize(
    ("text", "suggested", "accepted"),
    [
        ("An Of", ["offer", "office"], "An offer "),
        ("his off", ["office", "offer"], "his office "),
        ("his ", ["office"], "his office "),
        ("his,", ["office"], "his, office "),
    ],
)
def test_a_half_typed_word_is_completed(text, suggested, accepted):
    study = study_of(TEXTS)
    found = [word for word in words(next_words(study, text, partial=True)) if word != "of"]
    assert found[: len(suggested)] == suggested
    assert accept_suggestion(study, text, suggested[0]) == accepted


def test_nothing_completes_an_unknown_start():
    assert not len(next_words(study_of(TEXTS), "zeb", partial=True))


def test_longer_contexts_beat_bigrams_on_held_out_text():
    texts = [f"red fox runs and old fox sleeps w{number}" for number in range(20)]
    scores = evaluate(study_of(texts))
    assert (scores["top1"], scores["bigram_top1"], scores["words"]) == (7 / 8, 6 / 8, 16)


def test_copies_cannot_be_held_out():
    with pytest.raises(InputError, match="two different documents"):
        evaluate(study_of(["the same words"] * 20))


def test_greedy_takes_the_commonest_follower_then_the_first_in_the_alphabet():
    study = study_of(["a z", "a z", "a b", "z c", "z b a"], {"generation.greedy": True})
    assert generate(study.changed({"generation.length": 5}), "A") == {"text": "a z b a z b"}
    assert generate(study, "c") == {"text": "c"}


def test_sampling_is_seeded_and_repeats_no_pair():
    study = study_of(["salt and pepper and pepper and pepper and oil and salt and lime"])
    texts = [generate(study.changed({"generation.seed": seed}), "salt") for seed in (*range(8), 0)]
    assert texts[0] == texts[-1]
    assert len({each["text"] for each in texts}) > 1
    for each in texts:
        assert max(Counter(pairwise(each["text"].split())).values()) == 1


def test_it_writes_like_one_group():
    columns = {"kind": ["P", "Q"], "text": ["dark moor", "dark sea air"]}
    study = study_of(columns, {"grouping.group": "kind", "generation.like": "q"})
    assert generate(study, "dark") == generate(study, "") == {"text": "dark sea air"}
    with pytest.raises(InputError, match='"moor" is not in the group'):
        generate(study, "moor")


def test_chinese_is_written_without_spaces():
    study = study_of(["我喜欢这个老师"] * 2, {"generation.greedy": True, "generation.length": 3})
    assert generate(study, "我") == {"text": "我喜欢这个老师"}


def test_a_dropped_number_is_context_but_joins_no_words():
    study = study_of([f"Bake for {n} minutes" for n in range(5)] + ["Bake for fun", "Stir well"])
    assert words(next_words(study, "bake for 45"))[0] == "minutes"
    assert words(next_words(study, "bake for"))[0] == "fun"
    greedy = study.changed({"generation.greedy": True})
    assert generate(greedy, "bake")["text"] == "bake for fun"
    assert generate(greedy, "Bake for 45")["text"] == "bake for 45 minutes"
    starts = [generate(study.changed({"generation.seed": seed}), "")["text"] for seed in range(20)]
    assert set(starts) <= {"bake for fun", "stir well"}
