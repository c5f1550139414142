"""Non-answers and boilerplate."""

import pytest

from tests.helpers import study_of
from wordbasket.analytics.errors import InputError
from wordbasket.views import data

SAID = [
    f"The {thing} was {quality}."
    for thing in ("soup", "room", "desk", "pool", "lift")
    for quality in ("cold", "fine", "slow", "clean")
]
PROMOTION = "[This review was collected as part of a promotion.]"


def content(study):
    return data.documents(study).content.gather().to_pylist()


@pytest.mark.parametrize(
    "cell",
    ["DID NOT ANSWER", "n.a.", "No comment!!", " -- ", "(blank)", "k. A.", "Sin comentarios.",
     "Pas de reponse", "特になし。", "Нет ответа", "YANIT YOK", "Didn’t answer",
     "[No Answer Entered]"],
)  # fmt: skip
def test_a_non_answer_is_blank_under_comments_only(cell):
    study = study_of([cell, "Kind nurse"])
    assert content(study) == ["Kind nurse"]
    assert data.inspect(study).items() >= {"blank": 1, "non_answers": 1, "used": 1}.items()
    back = data.omissions(study)["non_answers"][1].changes
    for changes in (back, {"words.preset": "plain"}, {"words.preset": "literature"}):
        assert len(content(study.changed(changes))) == 2


def test_short_answers_are_content():
    cells = ["They did not answer the phone", "No", "Nothing", "So...", ":)", "😡", "0", "No help"]
    assert content(study_of(cells)) == cells


def test_the_list_of_non_answers_is_edited_and_each_cell_is_judged_alone():
    columns = {"a": ["N/A", "See above.", "None", "n/a"], "b": ["Slow", "-", "see above", "Cold"]}
    changes = {"rows.non_answers": "see above", "rows.real_answers": "none"}
    study = study_of(columns, {"reading.shape": "text", "reading.text": ["a", "b"], **changes})
    assert content(study) == ["Slow", "None", "Cold"]
    assert data.documents(study).non_answers == {"N/A": 2, "See above.": 2, "-": 1}


def test_a_column_of_non_answers_offers_to_restore_them():
    study = study_of(["N/A", "-"])
    with pytest.raises(InputError, match="non-answer") as caught:
        data.documents(study)
    assert content(study.changed(caught.value.fixes[-1].changes)) == ["N/A", "-"]


@pytest.mark.parametrize(
    "cell",
    [
        "It rained. © 2018 Example Press Ltd. All rights reserved.",
        "It rained. Copyright © 2020, The Author(s), under exclusive licence to Example B.V.",
        "It rained. © The Author(s) 2021. Published by Example Press. All rights reserved.",
        "It rained. (C) 2009 Beispiel GmbH & Co. KGaA, Weinheim.",
        "It rained. © 2019 Università degli Studi di Esempio",
        "It rained. Copyright 2015 by the authors; licensee Example, Basel.",
        "It rained.  © 2018 Example Press Ltd.",
        "© 2016 ABCD. It rained.",
        "It rained.\nAlle Rechte vorbehalten.",
        "10/Jul/24 9:10 AM;700000:0a1b2c3d-1111-4abc-9def-00aa11bb22cc;It rained.",
        "2024-07-10 09:10;jsmith;It rained.",
        "[~accountid:5b10ac8d82e05b22cc7d4ef5] It rained.",
        "<@U024BE7LH> It rained. 5b10ac8d82e05b22cc7d4ef5",
        "It rained. !screen shot-1.png|width=200! [^log.txt]",
        "{color:#ff0000}It rained.{color}",
        "It rained. ![a cloud](https://example.com/a) [cid:image001.png@01D2]",
        "IMG-20240315-WA0001.jpg (Datei angehängt)\nIt rained.",
    ],
)
def test_boilerplate_is_cut_from_the_text(cell):
    study = study_of([cell, "Kind nurse"])
    assert content(study) == ["It rained.", "Kind nurse"]
    assert list(data.ledger_rows(study, "boilerplate").values("text")) == [cell]
    for changes in (data.omissions(study)["boilerplate"][1].changes, {"words.preset": "plain"}):
        assert content(study.changed(changes))[0] == cell


def test_writing_about_those_things_is_content():
    cells = [
        "The footer still says © 2018 and needs a change.",
        "They stole my photo although it said © 2020 Jane Doe and then refused to pay me",
        "Copyright law is unfair. (c) 2019 was worse.",
        "I opened report.pdf (which crashed) and the image omitted my name.",
        "Great! I saved it as a.png and it worked!",
        "Acme© is fine. We met at 9:10; tea; then work.",
    ]
    assert content(study_of(cells)) == cells


@pytest.mark.parametrize(
    "template",
    [
        "{} " + PROMOTION,
        "{} Sent from my iPhone",
        "{}\n\nEnviado desde mi móvil",
        "(Translated by Google) {}",
        "{} This message is meant only for the person named above. Please delete it. Thank you.",
        "Dieser Beitrag wurde automatisch aus dem Englischen übersetzt. {}",
        "{} 该评论由系统自动收集，仅供其他顾客参考。",
    ],
)
def test_a_sentence_that_was_added_to_many_rows_is_cut(template):
    said = [text + " Would recommend." * (at % 3 > 0) for at, text in enumerate(SAID)]
    study = study_of([template.format(text) if at % 2 else text for at, text in enumerate(said)])
    assert content(study) == said
    added = template.format("").strip()
    assert data.inspect(study)["left_out"] == [f'Left out "{added}" from 10 rows.']


def test_what_many_people_write_stays():
    praise = "I would happily stay at this hotel again."
    for cells in (
        [f"Great class. {text} Would recommend." for text in SAID],
        [f"{text} {praise}" for text in SAID] + [praise, praise.lower(), f"{praise} Really."],
        [f"{SAID[0]} {praise}"] * 20,
    ):
        assert content(study_of(cells)) == cells


@pytest.mark.parametrize(
    "opinion",
    [
        "Crashes on my iPhone.",
        "Crashes on my iPhone",
        "Never buy from example.com.",
        "I would definitely recommend this to a friend.",
    ],
)
def test_an_opinion_that_ends_some_rows_stays(opinion):
    cells = SAID * 4 + [f"{text} {opinion}" for text in SAID[:8]]
    assert content(study_of(cells)) == cells


def test_what_the_sample_shows_is_cut_from_every_row():
    said = SAID * 200
    cells = [f"{text} {PROMOTION}" if at % 7 == 0 else text for at, text in enumerate(said)]
    assert content(study_of(cells)) == said
