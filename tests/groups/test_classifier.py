import json
import random
import warnings

import numpy as np
import pytest

from tests.helpers import study_of
from wordbasket.analytics.errors import InputError
from wordbasket.analytics.groups.classifier.model import train
from wordbasket.analytics.progress import CancelledError, watching
from wordbasket.views import classifier

TOPICS = {"farm": ["barn", "plough", "sheep"], "sea": ["ship", "anchor", "whale"]}
FILLER = [f"{first}{last}" for first in "bcdfghjk" for last in ("al", "ek", "im", "op", "ut")]
PLAIN = {"words.preset": "plain", "grouping.group": "kind"}


def filler(dice):
    return dice.sample(FILLER, 5)


def topical(each=30):
    dice = random.Random(0)
    kinds = [kind for kind in TOPICS for _ in range(each)]
    words = [[*filler(dice), *dice.sample(TOPICS[kind], 2)] for kind in kinds]
    return {"kind": kinds, "text": [" ".join(dice.sample(text, 7)) for text in words]}


def plus(columns, kinds):
    texts = [f"extra row {number}" for number in range(len(kinds))]
    return {"kind": columns["kind"] + kinds, "text": columns["text"] + texts}


@pytest.fixture(scope="module", params=["bayes", "logistic", "forest"])
def study(request):
    return study_of(topical(), PLAIN | {"classifier.model": request.param})


def test_plain_topics_are_told_apart(study):
    found = json.loads(json.dumps(classifier.classification(study)))
    assert found["accuracy"] == np.trace(found["confusion"]) / 60 > 0.95
    assert (found["baseline"], found["classes"], found["notes"]) == (0.5, ["farm", "sea"], [])
    assert found["log_loss"] < 0.3


def test_the_telling_words_are_the_topics(study):
    words = classifier.feature_table(study, 3).frame()
    assert words.groupby("group").term.agg(set).to_dict() == {k: set(v) for k, v in TOPICS.items()}


def test_a_passage_is_attributed_by_its_words(study):
    found = classifier.attribution(study, "A Whale, a ship and a barn by the anchor!")
    weights = {word["term"]: word["weight"] for word in found["words"]}
    assert found["group"] == "sea"
    assert sum(found["probabilities"].values()) == pytest.approx(1)
    assert weights["whale"] > 0 > weights["barn"]


def test_copies_teach_nothing_about_random_labels():
    dice = random.Random(1)
    rows = [(dice.choice("xy"), " ".join(filler(dice))) for _ in range(150)] * 4
    kind, text = map(list, zip(*rows, strict=True))
    found = classifier.evaluation(study_of({"kind": kind, "text": text}, PLAIN))
    assert found.accuracy < 0.62
    assert found.log_loss > 0.6


def test_with_no_signal_the_probabilities_are_the_shares():
    dice = random.Random(2)
    text = [" ".join(filler(dice)) for _ in range(500)]
    study = study_of({"kind": [*"xxxxxxxxxy"] * 50, "text": text}, PLAIN)
    found = classifier.evaluation(study)
    assert found.accuracy == pytest.approx(found.baseline, abs=0.01)
    unseen = study_of([" ".join(filler(dice)) for _ in range(500)])
    probabilities = classifier.predict_file(study, unseen).values("probability_x")
    assert probabilities.mean() == pytest.approx(0.9, abs=0.02)


def test_a_confusion_cell_opens_its_documents():
    columns = plus(topical(), ["", "odd"])
    columns["text"][3] = "ship anchor whale"
    study = study_of({name: cells[::-1] for name, cells in columns.items()}, PLAIN)
    assert classifier.confusion_documents(study, "farm", "sea").tolist() == [58]
    assert classifier.evaluation(study).confusion.tolist() == [[29, 1], [0, 30]]


def test_rare_and_missing_groups_are_left_out_with_a_note():
    found = classifier.evaluation(study_of(plus(topical(), ["air", "air", *[""] * 6]), PLAIN))
    assert (found.classes, len(found.predicted)) == (("farm", "sea"), 60)
    assert 'no "kind": 6' in found.notes[0]
    assert "left out: air." in found.notes[1]


def test_a_large_corpus_is_sampled_with_a_note(monkeypatch):
    for name in ("_MAX_DOCUMENTS", "_MIN_SAMPLE"):
        monkeypatch.setattr(f"wordbasket.analytics.groups.classifier.dataset.{name}", 40)
    found = classifier.evaluation(study_of(topical(), PLAIN))
    assert found.confusion.sum(axis=1).tolist() == [20, 20]
    assert "40 of 60" in found.notes[0]


@pytest.mark.parametrize("model", ["bayes", "logistic", "forest"])
def test_the_smallest_training_size_still_tests_everything(model):
    changes = {"classifier.model": model, "classifier.train_size": 2}
    found = classifier.evaluation(study_of(topical(5), PLAIN | changes))
    assert (found.trained_on, found.confusion.sum()) == (2, 10)
    assert np.isfinite(found.log_loss)


def test_dropped_words_are_not_learned():
    changes = {"words.drop": [*TOPICS["farm"], *TOPICS["sea"]]}
    assert classifier.evaluation(study_of(topical(), PLAIN | changes)).accuracy < 0.7


def test_too_few_documents_are_refused():
    with pytest.raises(InputError, match="two groups that each have 5"):
        classifier.evaluation(study_of(topical(4), PLAIN))


def test_a_passage_needs_words():
    with pytest.raises(InputError, match="passage with words"):
        classifier.attribution(study_of(topical(), PLAIN), " ?! ")


def test_predictions_keep_every_row_and_column():
    other = {
        "notes": ["a far longer column about a ship and a whale at anchor"] * 4,
        "text": ["sheep barn", "", "whale ship", "sheep barn"],
        "predicted": list("abcd"),
    }
    unlabelled = study_of(other, {"reading.text": ()})
    rows = classifier.predict_file(study_of(topical(), PLAIN), unlabelled).records()
    assert [row["new_predicted"] for row in rows] == ["farm", None, "sea", "farm"]
    assert [row["predicted"] for row in rows] == list("abcd")
    assert rows[2]["probability_sea"] == pytest.approx(1 - rows[2]["probability_farm"])


def test_baskets_are_classified_by_whole_items():
    columns = topical()
    items = [
        (str(basket), f"Fresh {word}", kind)
        for basket, (kind, text) in enumerate(zip(columns["kind"], columns["text"], strict=True))
        for word in text.split()
    ]
    roles = {"reading.shape": "long", "reading.transaction": "till", "reading.item": "item"}
    table = dict(zip(["till", "item", "kind"], map(list, zip(*items, strict=True)), strict=True))
    study = study_of(table, roles | {"grouping.group": "kind"})
    assert classifier.evaluation(study).accuracy > 0.95
    assert classifier.attribution(study, "fresh whale, soap")["words"][0]["term"] == "Fresh whale"
    other = study_of({"till": ["1", "2", "1"], "item": ["FRESH SHIP", "fresh barn", "soap"]})
    assert classifier.predict_file(study, other).values("predicted").tolist() == [
        "sea",
        "farm",
        "sea",
    ]


@pytest.mark.parametrize("model", ["bayes", "logistic", "forest"])
def test_cross_validation_leaves_the_warning_filters_alone(model):
    before = list(warnings.filters)
    classifier.evaluation(study_of(topical(), PLAIN | {"classifier.model": model}))
    assert warnings.filters == before


@pytest.mark.parametrize("model", ["bayes", "logistic", "forest"])
def test_a_fit_can_be_cancelled(model):
    study = study_of(topical(), PLAIN | {"classifier.model": model})
    data = classifier._dataset(study)

    def watcher(stage, _share):
        if stage == "Learning":
            raise CancelledError

    with watching(watcher), pytest.raises(CancelledError):
        train(data, study.settings.classifier, np.arange(len(data.targets)))
