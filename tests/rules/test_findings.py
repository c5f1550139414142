"""Findings against hand-made corpora and a brute-force oracle, and never from chance."""

import random
from collections import Counter
from math import comb
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from scipy.stats import fisher_exact

import wordbasket as wb
from tests.helpers import study_of
from tests.mining import oracle
from wordbasket.analytics.documents.scores import low_score_cut
from wordbasket.analytics.significance import joint_p_value
from wordbasket.cli import main
from wordbasket.views import findings as views
from wordbasket.views.data import warnings
from wordbasket.views.matrix import outcome_items
from wordbasket.views.network import pair_summary, pair_table, partners
from wordbasket.views.rules import rule_table

REVIEWS = Path(__file__).parents[2] / "sample_data" / "reviews.csv"
SPAM = "Visit cheapessays today because brilliant writers deliver original homework at tiny prices"
LOOSE = {"mining.support": 0.02, "rules.confidence": 0.1, "words.phrases": False}


def noise(count, seed=0, words=None):
    """Texts of made-up words that have nothing to do with each other."""
    dice, names = random.Random(seed), [f"z{a}{b}x" for a in "aeiou" for b in "bdfgklmnprt"]
    return [" ".join(dice.sample(names, words or dice.randint(2, 16))) for _ in range(count)]


def among_noise(*groups, total=300):
    """Each group is a sentence and how many texts start with it."""
    starts = [f"{text}. " for text, count in groups for _ in range(count)]
    starts += [""] * (total - len(starts))
    return [start + rest for start, rest in zip(starts, noise(total), strict=True)]


def listed(texts, changes=None, **columns):
    study = study_of(
        {"text": texts, **columns}, {"words.language": "en", **LOOSE, **(changes or {})}
    )
    return views.finding_table(study).records()


def test_a_rule_and_its_mirror_are_one_finding_in_the_more_confident_direction():
    texts = among_noise(("She put me at ease", 20), ("It puts you at ease", 10), ("Put it", 15))
    [found] = listed(texts, {"mining.max_length": 2})
    assert (found["rule"], found["wording"], found["rules"]) == ("ease ⇒ put", "put me at ease", 2)
    assert (found["count"], found["confidence"]) == (30, 1)


@pytest.mark.parametrize(
    ("groups", "wording"),
    [
        (
            [("Cares about his STUDENTS", 5), ("He cares about his students", 25)],
            "cares about his students",
        ),
        ([("Wait for it. The ambulance", 30)], None),
        ([("Wait for it to be in the ambulance", 21), ("Ambulance wait", 9)], None),
        ([("Wait for it to be in the ambulance", 20), ("Ambulance wait", 10)], "Ambulance wait"),
    ],
)
def test_the_wording_is_the_commonest_close_stretch_if_a_third_have_one(groups, wording):
    assert [each["wording"] for each in listed(among_noise(*groups))] == [wording]


def test_a_wording_takes_in_a_negator():
    [found] = listed(among_noise(("They did not ring back", 30)))
    assert found["wording"] == "not ring back"


def test_baskets_have_no_wording_and_equal_baskets_are_no_copies():
    rows = [[f"item{n}" for n in range(12)]] * 30 + [text.split() for text in noise(200, words=12)]
    frame = pd.DataFrame({"items": [",".join(row) for row in rows]})
    found = wb.read(frame, shape="baskets").findings(support=0.1, max_length=2)
    assert found.wording.isna().all()
    assert found.rules.sum() == 12 * 11


def planted(seed):
    """Baskets in which a few overlapping sets of items turn up together."""
    dice = random.Random(seed)
    themes = [dice.sample("abcdefghij", dice.randint(2, 4)) for _ in range(5)]
    rows = []
    for text in noise(600, seed, words=6):
        held = {item for item in dice.choice(themes) if dice.random() < 0.8}
        rows.append(frozenset([*held, *text.split()][:6]))
    return rows, [dice.choice("xy") if "a" not in row else "x" for row in rows]


@pytest.mark.parametrize("has_outcome", [False, True])
@pytest.mark.parametrize("seed", range(6))
def test_families_are_those_of_the_definition(seed, has_outcome):
    rows, sides = planted(seed)
    changes = {"mining.support": 0.02, "rules.confidence": 0.2, "mining.max_length": 4}
    changes |= {"outcome.outcome": "side", "findings.per_outcome": 999} if has_outcome else {}
    study = oracle.study_from(rows, changes, side=sides)
    rows = [row | {f"side={side}"} for row, side in zip(rows, sides, strict=True)]
    rules = [r for r in rule_table(study).records() if r["significant"] and r["lift"] > 1]
    rules.sort(
        key=lambda r: -r["count"] * (np.log(r["adjusted_lift"]) - 1 + 1 / r["adjusted_lift"])
    )

    def documents(rule):
        return {
            n for n, row in enumerate(rows) if row >= {*rule["antecedent"], *rule["consequent"]}
        }

    def joins(rule, head):
        one, other = (
            {*r["antecedent"], *r["consequent"] * (not has_outcome)} for r in (rule, head)
        )
        if has_outcome and rule["consequent"] != head["consequent"]:
            return False
        is_held = 2 * len(documents(rule) & documents(head)) >= rule["count"]
        return len(one & other) > 1 or (len(one & other) == 1 and is_held)

    heads, sizes = [], Counter()
    for rule in rules:
        place = next((n for n, head in enumerate(heads) if joins(rule, head)), len(heads))
        heads += [rule] * (place == len(heads))
        sizes[place] += 1
    expected = [(h["consequent"], h["antecedent"], sizes[n]) for n, h in enumerate(heads)]
    found = [
        (f["consequent"], f["antecedent"], f["rules"]) for f in views.finding_table(study).records()
    ]
    assert found
    assert found == (sorted(expected, key=lambda each: each[0]) if has_outcome else expected)


def test_copies_of_a_long_text_make_no_finding_and_no_default_pair():
    copies = [f"@user{n} {SPAM.upper() if n % 2 else SPAM}" for n in range(25)]
    texts = [*among_noise(("She put me at ease", 30), ("Put it", 30)), *copies]
    study = study_of(texts, {"words.language": "en", "words.phrases": False})
    assert list(views.finding_table(study).values("rule")) == ["ease ⇒ put"]
    assert [(p["item1"], p["item2"]) for p in pair_table(study).records()] == [("ease", "put")]
    explicit = pair_table(study.changed({"pairs.phi": 0.9, "pairs.min_count": 20}))
    assert len(explicit) > 30
    assert explicit.values("significant").all()


def test_people_may_write_the_same_short_text():
    assert listed([*noise(300, words=2), *["Great teacher"] * 30])[0]["wording"] == "Great teacher"


@pytest.mark.parametrize("size", [60, 400, 2000])
def test_words_dealt_out_at_random_give_nothing_and_say_so(size, tmp_path, capsys):
    dice = random.Random(size)
    texts = [text.split() for text in pd.read_csv(REVIEWS).review.dropna().head(size)]
    words = [word for text in texts for word in text]
    dice.shuffle(words)
    path = tmp_path / "random.csv"
    pd.DataFrame({"text": [" ".join(words.pop() for _ in t) for t in texts]}).to_csv(
        path, index=False
    )
    study = study_of(path)
    assert (len(views.finding_table(study)), len(pair_table(study))) == (0, 0)
    assert len(partners(study, "dress")) == 0
    assert "more often than chance" in views.why_no_findings(study).message
    assert len(pair_table(study.changed(pair_summary(study).fixes[0].changes))) > 10
    assert main(["rules", str(path)]) == 0
    assert f"0 of the {len(rule_table(study)):,} rules are significant." in capsys.readouterr().err


def test_small_counts_must_pass_fishers_test_in_the_direction_of_the_lift():
    def p_value(both, left, right, total):
        counts = np.array([both]), np.array([[left]]), np.array([[right]]), np.array([total])
        return joint_p_value(*counts)[0]

    assert p_value(2, 2, 2, 1000) == pytest.approx(1 / comb(1000, 2))
    assert p_value(0, 40, 40, 100) >= fisher_exact([[0, 40], [40, 20]], "less").pvalue
    assert p_value(0, 40, 40, 100) < 1e-9


def test_each_outcome_gets_its_few_strongest_and_low_scores_are_one_change_away():
    study = study_of(REVIEWS)
    found = views.findings(study)
    first = found.table[:1].records()[0]
    ratings = pd.read_csv(REVIEWS).dropna(subset="review").rating
    assert (found.mean_column, found.overall_mean) == (
        "rating",
        pytest.approx(ratings.mean(), 1e-3),
    )
    assert first["mean_difference"] == pytest.approx(first["mean"] - found.overall_mean)
    low = views.finding_table(study.changed(views.low_scores(study).changes)).records()
    assert [row["consequent"] for row in low] == [["rating=1 to 2"]] * 10 + [["rating=3 to 5"]] * 10
    by_value = Counter(row[0] for row in wb.read(REVIEWS).findings(outcome="rating").consequent)
    assert list(by_value) == sorted(by_value)
    assert max(by_value.values()) == 5


@pytest.mark.parametrize(
    ("scores", "cut"),
    [([1, 2, 5], 3), ([0, 10], 5), ([1, 10], 6), ([1, 2.5, 5], 3), ([0, 1], 1), ([4, 4], None)],
)
def test_low_scores_are_under_the_middle_of_the_scale(scores, cut):
    assert low_score_cut(np.array(scores * 100, float)) == cut


def test_a_mistyped_score_does_not_stretch_the_scale():
    assert low_score_cut(np.array([1, 3, 5] * 100 + [55], float)) == 3


def test_codes_for_no_score_stay_out_of_means_and_outcomes():
    study = study_of({"text": noise(90), "score": [1, 5, 99] * 30})
    assert views.findings(study).overall_mean == 3
    assert outcome_items(study.changed(views.low_scores(study).changes))[0] == [
        "score=1 to 2",
        "score=3 to 5",
    ]
    assert "99 is taken to mean no answer" in warnings(study)[0]
    assert views.findings(study.changed({"scores.no_score": "none"})).overall_mean == 35
    assert views.findings(study.changed({"scores.no_score": ["99", "1"]})).overall_mean == 5
    assert (
        views.findings(study_of({"text": noise(90), "score": [12, 60, 99] * 30})).overall_mean == 57
    )


def test_a_score_in_words_is_one_click_from_each_value():
    study = study_of({"text": noise(90), "score": ["Poor", "Good", "Very good"] * 30})
    assert views.low_scores(study).label == "What goes with each score?"
    assert views.findings(study).mean_column is None


def test_the_starting_thresholds_reach_a_rare_outcome():
    frame = pd.read_csv(REVIEWS).dropna(subset="review").head(5000)
    is_rare = frame.review.str.contains("itchy") & (np.arange(len(frame)) % 2 == 0)
    corpus = wb.read(frame.assign(flag=np.where(is_rare, "rare", "usual")), text="review")
    assert "itchy ⇒ flag=rare" in list(corpus.findings(outcome="flag").rule)


def test_with_an_outcome_a_complaint_is_listed_once_in_its_usual_words():
    texts = among_noise(("The receptionist was rude to me", 30), ("Avoid at all costs", 30))
    scores = [1] * 60 + [1, 5, 5, 5] * 60
    found = listed(texts, {"outcome.outcome": "score"}, score=scores)
    assert {each["wording"] for each in found} == {"receptionist was rude", "Avoid at all costs"}
    assert len(found) == 2


def test_the_filters_of_the_rule_table_drive_the_findings():
    texts = among_noise(("She put me at ease", 30), ("They kept me informed", 30))
    assert len(listed(texts)) == 2
    kept = [{"table": "rules", "field": "consequent", "sign": "~", "value": "put"}]
    for changes in ({"rules.without": ["informed"]}, {"columns.filters": kept}):
        assert [each["wording"] for each in listed(texts, changes)] == ["put me at ease"]


def test_a_report_without_quotes_has_only_wordings_that_five_documents_share():
    names = [
        a + b
        for a in ("Ann", "Bob", "Cyd", "Dee", "Eve")
        for b in ("a", "o", "ie", "us", "y", "el")
    ]
    groups = [(f"Thanks {name} nurse", 1) for name in names]
    frame = pd.DataFrame({"text": among_noise(*groups, ("She put me at ease", 30))})
    corpus = wb.read(frame, language="en", phrases=False)
    private = next(each for each in corpus.findings().wording if "nurse" in each)
    assert "put me at ease" in corpus.report()
    assert private not in corpus.report()
    assert f"<bdi>{private}</bdi>" in corpus.report(quotes=1)
