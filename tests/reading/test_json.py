"""JSON as Python, pandas and chat programs write it."""

import json

import pandas as pd
import pytest

from tests.reading.test_containers import cells, zipped
from wordbasket.views import data

TEXTS = [f"The room on floor {number} was warm." for number in range(300)]
BY_ID = {f"id{at}": {"text": text, "stars": 3} for at, text in enumerate(TEXTS)}
FRAME = pd.DataFrame({"text": TEXTS, "stars": 3})
LAYOUTS = {
    "records by id": BY_ID,
    "records by number": dict(enumerate(BY_ID.values())),
    "wrapped records by id": {"version": 2, "meta": {"by": "me"}, "reviews": BY_ID},
    "records by id that differ": {
        "count": 300,
        "all": {key: {f"tag{len(key)}": 1, **each} for key, each in BY_ID.items()},
    },
    "ids under labels": {
        "all": {"good": dict([*BY_ID.items()][:100]), "bad": dict([*BY_ID.items()][100:])}
    },
    "texts beside links": {"data": TEXTS, "links": {"self": {"url": "a"}, "next": {"url": "b"}}},
    "labels beside a count": {
        "count": 300,
        "good": [*BY_ID.values()][:100],
        "bad": [*BY_ID.values()][100:],
    },
    "posts beside their users": {
        "posts": [{"id": at, "text": text} for at, text in enumerate(TEXTS)],
        "users": [{"id": 1, "name": "Ann"}],
    },
    "posts beside those they quote": {
        "data": [*BY_ID.values()],
        "includes": {"tweets": [{"text": "Is it warm?", "stars": 3}]},
    },
    "an id a record": [{key: each} for key, each in BY_ID.items()],
    "an id among the keys": [{"kind": "review", key: each} for key, each in BY_ID.items()],
    "threads of ids": [{"thread": 1, "posts": {key: each}} for key, each in BY_ID.items()],
    "texts by id": dict(zip(BY_ID, TEXTS, strict=True)),
    "ids inside": [{**each, "likes": {key: 1}} for key, each in BY_ID.items()],
    "an index without 0": FRAME.set_axis(range(5, 305)).to_dict(),
    "an index of ids": FRAME.set_axis(list(BY_ID)).to_dict(),
    "one column": FRAME[["text"]].set_axis(list(BY_ID)).to_dict(),
    "not a number": [{"text": text, "user": float("nan")} for text in TEXTS],
    "half an emoji": [{"text": text + "\ud83d", "\ud83dkey": 1} for text in TEXTS],
    "fragments": [{"text": [text[:6], {"type": "bold", "text": text[6:]}]} for text in TEXTS],
    "typed fragments": [{"content": [{"type": "text", "text": text}]} for text in TEXTS],
    "plain fragments": [{"text": [text[:4], text[4:]]} for text in TEXTS],
    "more people than messages": {
        "participants": [{"name": "Ann"}] * 400,
        "messages": [{"content": text} for text in TEXTS],
    },
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_each_layout_gives_the_texts_in_a_few_columns(upload, layout):
    study = upload(json.dumps(LAYOUTS[layout]))
    assert data.documents(study).content.gather().to_pylist() == TEXTS
    assert len(cells(study)) <= 6


def test_nan_is_blank_in_json_lines(upload):
    study = upload('{"text": "a b", "user": NaN}\n{"text": NaN, "user": {"id": 1}}\n')
    assert cells(study) == {"text": ["a b", ""], "user.id": ["", "1"]}


def test_lists_of_items_are_not_fragments(upload):
    study = upload(json.dumps([{"content": ["tea", "rye bread"]}, {"content": ["jam", "tea"]}]))
    assert data.documents(study).content.gather().to_pylist() == [
        ["rye bread", "tea"],
        ["jam", "tea"],
    ]


def test_photos_do_not_outvote_an_export(upload):
    photos = {f"photos/{number}.jpg": b"\xff\xd8\xff\0" for number in range(5)}
    study = upload(zipped({"message_1.json": json.dumps(BY_ID), **photos}))
    assert cells(study)["text"] == TEXTS


def test_a_series_and_bare_values_are_rows_of_text(upload):
    texts = [f"The coat on rail {rail} was far too thin for winter." for rail in range(6)]
    series = pd.Series(texts, name="review").to_json(orient="split")
    assert cells(upload(series)) == {"review": texts}
    values = pd.DataFrame({"stars": range(6), "review": texts}).to_json(orient="values")
    assert data.documents(upload(values)).content.gather().to_pylist() == texts
