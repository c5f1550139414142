"""The same answers and the same baskets, as other programs export them."""

import json

import msgspec
import pytest

from tests.reading.test_containers import zipped
from wordbasket.analytics.errors import InputError
from wordbasket.views import data, words

TEXTS = [
    "The tutor was kind and very clear.",
    "Far too many slides for one hour!",
    "I would have liked more worked examples.",
]
BASKETS = [["bread", "milk"], ["eggs", "jam", "milk", "rye bread"], ["bread"], ["bread", "jam"]]


def answers(header, row):
    rows = [row.format(n=at + 1, i=at, text=text) for at, text in enumerate(TEXTS)]
    return "\n".join([header, *rows]).lstrip("\n")


def ragged(header, key="", between=","):
    rows = [key.format(n=at + 1) + between.join(items) for at, items in enumerate(BASKETS)]
    return "\n".join([header, *rows]).lstrip("\n")


def long(header, row):
    rows = [
        row.format(n=at + 1, half=at // 2, item=item, once="" if place else at + 1)
        for at, items in enumerate(BASKETS)
        for place, item in enumerate(items)
    ]
    return "\n".join([header, *rows]).lstrip("\n")


REPLY = "We are sorry to hear that. Please write to our team and quote case {n} to them."
BOXES = "A friend told me;Social media;A poster on campus;Search engine;Radio {n}"
RECORDS = [{"stars": 3, "text": text} for text in TEXTS]
WRITTEN = {
    "ticked boxes": answers("Heard of us by,Why?", BOXES + ",{text}"),
    "replies": answers("content,replyContent", "{text}," + REPLY),
    "reviews of orders": answers("order_id,product,review_text", "7,tea {n},{text}"),
    "survey monkey": answers("Respondent ID,Tell us,\n,What was good,What was bad", "{n},{text},"),
    "qualtrics with two rows": answers(
        "StartDate\tProgress\tQ1\nStart Date\tProgress\tTell us why", "2024-03-0{n}\t100\t{text}"
    ).encode("utf-16"),
    "a vector from R": answers('"","x"', '"{n}","{text}"'),
    "write.table": answers('"score" "answer"', '"{n}" 4 "{text}"'),
    "a series": answers(",0", "{i},{text}"),
    "a series with no index": answers("0", "{text}"),
    "deep json": json.dumps({"links": [{"rel": "self"}], "data": {"page": 1, "all": RECORDS}}),
    "json by product": json.dumps([{"product": "tea", "reviews": RECORDS}]),
    "json by label": json.dumps({"good": RECORDS[:1], "bad": RECORDS[1:]}),
    "json with attachments": json.dumps([{**each, "media": [{"w": 1}] * 2} for each in RECORDS]),
    "android chat": answers(
        "12/03/2024, 09:00 - Ann created this group\n12/03/2024, 09:01 - Ann: <Media omitted>",
        "12/03/2024, 10:0{n} - Ann: {text}",
    ),
    "iphone chat": zipped(
        {
            "_chat.txt": answers("", "[3/12/24, 1:0{n}:02\u202fPM] Bo Ng: {text}")
            + "\n\u200e[3/12/24, 1:09:02\u202fPM] Ann: \u200eimage omitted",
            "photo.png": b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(50),
        }
    ),
    "gutenberg": "The Project Gutenberg eBook of Notes\n\n*** START OF THE EBOOK NOTES ***\n\n"
    + "\n\n".join(TEXTS)
    + "\n\n*** END OF THE EBOOK NOTES ***\n\nThe licence.\n",
}
ITEMS = ["bread", "eggs", "jam", "milk", "rye bread"]
TICKS = [[item in basket for item in ITEMS] for basket in BASKETS]
BOUGHT = {
    "longer than the header": ragged("item1,item2"),
    "lettered header": ragged("product_a;product_b", between=";"),
    "one name": ragged("items"),
    "ids and a short header": ragged("TID,item1,item2", "T{n},"),
    "ids and one name": ragged("id,items", '"{n}",'),
    "dated": ragged("", "2024-03-0{n},"),
    "no-break spaces": ragged("", between="\u00a0,\u2009").replace("e b", "e\u202f b"),
    "filled with NA": "V1,V2,V3,V4\n"
    + "\n".join(",".join([*basket, *["NA"] * 3][:4]) for basket in BASKETS),
    "arules baskets": "\n".join(" ".join(f'"{item}"' for item in each) for each in BASKETS),
    "arules singles": long("", '"{n}" "{item}"'),
    "members and dates": long("Member_number,Date,itemDescription", "1{half},2{n}-07-2015,{item}"),
    "ids written once": long("Order,Product,Qty", "{once},{item},1"),
    "web shop": long("Name,Lineitem quantity,Lineitem name,Notes", "#100{n},1,{item},"),
    "a row cut short": long("Order,Item,SKU", "{n},{item},9").removesuffix(",9"),
    "an odd note": long("Order,Item,Notes", "{n},{item},") + TEXTS[0],
    "json orders": json.dumps(
        [{"id": at, "items": [{"name": item} for item in each]} for at, each in enumerate(BASKETS)]
    ),
    "names as ticks": ",".join(ITEMS)
    + "".join("\n" + ",".join(item * (item in each) for item in ITEMS) for each in BASKETS),
    "unlabelled sums": ",".join(["who", *ITEMS])
    + "".join("\nAnn," + ",".join(str(int(tick)) for tick in row) for row in TICKS)
    + "\n,3,1,2,2,1",
}


def content(study):
    return data.documents(study).content.gather().to_pylist()


@pytest.mark.parametrize(
    ("saved", "expected"),
    [
        *(pytest.param(saved, TEXTS, id=name) for name, saved in WRITTEN.items()),
        *(pytest.param(saved, BASKETS, id=name) for name, saved in BOUGHT.items()),
    ],
)
def test_an_export_reads_as_a_clean_file_does(upload, saved, expected):
    guessed = data.table(upload(saved)).reading
    assert content(upload(saved)) == expected
    assert content(upload(saved, **msgspec.structs.asdict(guessed))) == expected


@pytest.mark.parametrize("header", ["", "item1,item2\n"])
def test_a_longer_basket_late_in_a_file_keeps_its_items(upload, header):
    study = upload(header + "tea,jam\njam,rice\nrice,tea\n" * 100 + "eggs,jam,rice,tea\n")
    assert content(study)[-1] == ["eggs", "jam", "rice", "tea"]
    assert data.warnings(study) == ()


@pytest.mark.parametrize(
    "text",
    [
        "milk,bread",
        "milk,bread\neggs,jam",
        "tea,scone\nsoap,mop\njam\nrice",
        "Milk, Bread\nEggs, Jam, Tea\nSoap, Rice",
        "book,pen\nbook,note,pen\nink,pen",
        "1,2,3\n2,4\n1,5",
    ],
)
def test_a_few_baskets_are_baskets(upload, text):
    baskets = [sorted(map(str.strip, line.split(","))) for line in text.split("\n")]
    assert content(upload(text, "Pasted text")) == baskets


def test_a_customer_can_be_the_basket_instead_of_a_visit(upload):
    assert len(content(upload(BOUGHT["members and dates"], transaction="Member_number"))) == 2


def test_items_named_like_columns_are_still_one_hot(upload):
    study = upload("cart,dairy products,tea\n" + "TRUE,FALSE,TRUE\n" * 3 + "FALSE,TRUE,TRUE\n")
    assert content(study)[2:] == [["cart", "tea"], ["dairy products", "tea"]]


def test_a_long_table_of_contents_does_not_hide_paragraphs(upload):
    paragraph = "It was a long line of a plain book, wrapped by hand at about seventy\nletters."
    text = "Chapter\n" * 300 + f"\n{paragraph}\n" * 300
    assert content(upload(text, "book.txt"))[1:] == [paragraph] * 300


def test_odd_spaces_do_not_part_a_group(upload):
    names = ["New York", "\u00a0New\u00a0York", "New\u202fYork\u2003", "New \u00a0York\u200b"]
    study = upload("city,comment\n" + "".join(f"{name},fine\n" for name in names))
    assert data.labels(study, "city").names == ("New York",)


def test_digits_are_words_only_when_numbers_are_kept(upload):
    study = upload("id,text\n1,404\n2,500\n3,404\n")
    plain = study.changed({"words.preset": "plain"})
    assert words.term_table(plain).values("term").tolist() == ["404", "500"]
    with pytest.raises(InputError, match="only numbers"):
        words.term_counts(study)
