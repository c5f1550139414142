import msgspec
import pandas as pd
import pytest

from tests.helpers import columns_of, study_of
from wordbasket.analytics.errors import InputError
from wordbasket.views import data

BASKETS = [["bread", "milk"], ["bread"], ["eggs", "jam", "milk"], ["bread", "jam"]]
LONG = "1,milk\n1,bread\n2,bread\n3,milk\n3,jam\n3,eggs\n4,jam\n4,bread\n"
FORMS = {
    "ragged": "milk,bread\nbread\nmilk,jam,eggs\njam,bread\n",
    "spaced": "milk, bread\nbread \nmilk, jam, eggs\njam, bread\n",
    "padded": "milk;bread;\nbread;;\nmilk;jam;eggs\njam;bread;\n",
    "quoted": '"milk","bread"\n"bread"\n"milk","jam","eggs"\n"jam","bread"\n',
    "titled": "Till 4\n\nmilk,bread\nbread\nmilk,jam,eggs\njam,bread\n",
    "numbered rows": "1,milk,bread\n2,bread\n3,milk,jam,eggs\n4,jam,bread\n",
    "numbered columns": "Item 1,Item 2,Item 3\nmilk,bread,\nbread,,\nmilk,jam,eggs\njam,bread,\n",
    "pandas columns": "0,1,2\nmilk,bread,\nbread,,\nmilk,jam,eggs\njam,bread,\n",
    "pandas index": ",0,1,2\n0,milk,bread,\n1,bread,,\n2,milk,jam,eggs\n3,jam,bread,\n",
    "one named column": "items\nmilk,bread\nbread\nmilk,jam,eggs\njam,bread\n",
    "a list in a cell": "id,tags\n1,milk;bread\n2,bread\n3,milk;jam;eggs\n4,jam;bread\n",
    "python lists": "id;cart\n" + "".join(f"{at};{each}\n" for at, each in enumerate(BASKETS)),
    "json lists": msgspec.json.encode(BASKETS),
    "long": "order,product\n" + LONG,
    "long with no header": LONG,
    "one-hot": "milk,bread,jam,eggs\n1,1,0,0\n0,1,0,0\n1,0,1,1\n0,1,1,0\n",
    "ticks": "who,milk,bread,jam,eggs\nAnn,x,x,,\nBob,,x,,\nCy,x,,x,x\nDi,,x,x,\n",
    "counts": ",milk,bread,jam,eggs\n0,2,1,0,0\n1,0,1,0,0\n2,3,0,1,6\n3,0,1,2,0\n",
}


def content(study):
    return data.documents(study).content.gather().to_pylist()


@pytest.mark.parametrize("form", FORMS)
def test_every_form_of_the_same_baskets_is_guessed(upload, form):
    assert content(upload(FORMS[form])) == BASKETS


@pytest.mark.parametrize("form", FORMS)
def test_the_reported_guesses_read_the_same_when_given_back(upload, form):
    guessed = data.table(upload(FORMS[form])).reading
    assert content(upload(FORMS[form], **msgspec.structs.asdict(guessed))) == BASKETS


def test_numbers_between_spaces_are_baskets_and_ids_stay_text(upload):
    assert content(upload("7 007 \n7 12\n", "shop.dat")) == [["007", "7"], ["12", "7"]]


def test_items_keep_their_own_commas_and_apostrophes(upload):
    study = upload('"rye, dark",baker\'s yeast\ntea\n', shape="baskets")
    assert content(study) == [["baker's yeast", "rye, dark"], ["tea"]]


def test_a_table_with_prose_is_text_whatever_else_it_has(upload):
    study = upload("order,product,paid,gift,review\n1,tea,1,0,very nice\n1,jam,0,0,too sweet\n")
    assert data.table(study).reading.text == ("review",)


def test_a_named_column_implies_a_header_and_ignores_case(upload):
    assert content(upload("Tea,Scone\nsoap,mop\ntea,scone\n", text="SCONE")) == ["mop", "scone"]


def test_one_named_column_of_long_rows_finds_the_other(upload):
    assert content(upload("a,b\n" + LONG, item="B")) == BASKETS


def test_several_text_columns_are_joined(upload):
    study = upload("good,bad\nlabs,exams\n,noise\n,\nall,\n", text=["good", "bad"])
    assert content(study) == ["labs\n\nexams", "noise", "all"]


def test_a_data_frame_of_lists_or_booleans_is_baskets():
    odd = [["a, b", 'say "hi"', "it's"], None, {"x"}, (1, 2.0)]
    assert content(study_of({"cart": odd})) == [["a, b", "it's", 'say "hi"'], ["x"], ["1", "2"]]
    flags = {"tea": [True, True], "jam": pd.arrays.SparseArray([False, True])}
    assert content(study_of(flags)) == [["tea"], ["jam", "tea"]]


def test_every_dtype_becomes_text():
    columns = {
        "text": ["a b", None],
        "whole": [12345678901234.0, float("nan")],
        "nullable": pd.array([None, 7], "Int64"),
        "when": pd.to_datetime(["2024-01-31 00:00", "2024-02-01 09:30"]),
        "kind": pd.Categorical(["x", None]),
        "mixed": [1.5, "two"],
    }
    assert columns_of(data.table(study_of(columns))) == {
        "text": ["a b", ""],
        "whole": ["12345678901234", ""],
        "nullable": ["", "7"],
        "when": ["2024-01-31", "2024-02-01 09:30:00"],
        "kind": ["x", ""],
        "mixed": ["1.5", "two"],
    }


@pytest.mark.parametrize(
    ("text", "reading", "message"),
    [
        ("", {}, "empty"),
        (" \n\n", {}, "empty"),
        ("id,comment\n", {}, "no rows"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(50), {}, "an image"),
        ('[{"text": "a"}, {"te', {}, "not valid JSON"),
        ("id,score\n1,2.5\n2,3.5\n", {}, "No column has words"),
        ("id,comment\n1,\n", {"text": "comment"}, 'no words in "comment"'),
        ("id,comment\n1,fine\n", {"text": "coment"}, 'Did you mean "comment"'),
        ("id,comment\n1,fine\n", {"separator": "::"}, "separator must be one"),
        ("fine\ngood\n", {"shape": "long"}, "two columns"),
        ("a,b\nfine,good\n", {"shape": "onehot"}, "0 and 1"),
        ("id,day\n1,2024-01-01\n2,2024-01-02\n", {"shape": "attributes"}, "categories"),
    ],
)
def test_mistakes_are_named(upload, text, reading, message):
    with pytest.raises(InputError, match=message):
        data.documents(upload(text, **reading))


def test_a_first_basket_of_rare_items_is_no_header_of_categories(tmp_path):
    baskets = ["caviar,truffle", *["tea,jam", "jam,milk", "milk,tea", "tea,milk"] * 10]
    (tmp_path / "till.csv").write_text("\n".join(baskets))
    found = data.inspect(study_of(tmp_path / "till.csv"))
    assert (found["shape"], found["documents"]) == ("baskets", 41)


def test_the_first_line_of_a_log_is_no_header(upload):
    notes = ["Note: The hat was rough and the dress felt rough.", *["The hat was very soft."] * 5]
    lines = [f"1{day}/03/2024 09:15 - {note}" for day, note in enumerate(notes)]
    assert data.inspect(upload("\n".join(lines)))["rows"] == 6
