"""Order lines and tables of attributes, told apart from reviews and surveys."""

import csv
import io
import random

import pytest

from wordbasket.views import data

PRODUCTS = [
    f"{colour} {thing}"
    for colour in ("Red", "Blue", "Oak")
    for thing in ("Mug", "Tray", "Lamp", "Stool")
]
WORDS = "the parcel came late but well packed and we would buy from this shop once more"


def sentence(rng):
    return " ".join(rng.choices(WORDS.split(), k=rng.randint(7, 14))).capitalize() + "."


def export(header, row, orders, most_lines=4, separator=",", shuffled=False):
    """A file with a line for each product of each order. `row` is a template, divided by bars."""
    rng, rows = random.Random(orders), []
    for order in range(orders):
        note, customer = sentence(rng), rng.randrange(orders // 2)
        for line, at in enumerate(rng.sample(range(12), rng.randint(1, most_lines))):
            fields = {
                "order": 1000 + order,
                "customer": 500 + customer,
                "day": f"2024-03-{order % 28 + 1:02}",
                "status": ("paid", "sent", "open")[order * 3 // orders],
                "line": line + 1,
                "product": PRODUCTS[at],
                "long": f"{PRODUCTS[at]} with Padded Base, Large, Pack of {at + 2}",
                "blurb": sentence(random.Random(at)),
                "kind": PRODUCTS[at].split()[0],
                "code": 700 + at,
                "quantity": rng.randint(1, 5),
                "price": f"{at + 1}.49",
                "euros": f"{at + 1},49",
                "flag": rng.randrange(2),
                "note": note,
                "once": "" if line else note,
                "stock": rng.choice(["checked by the manager", "sold at the front till"]),
                "prose": sentence(rng),
                "phrase": sentence(rng)[:28].strip(" ."),
                "rare": sentence(rng) * (len(rows) % 5 == 0),
            }
            rows.append(row.format(**fields).split("|"))
    if shuffled:
        rng.shuffle(rows)
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows([header.split("|"), *rows])
    return text.getvalue()


# The header, with a star before the basket's column and the item's, and a row.
TILLS = {
    "shopify": (
        "*Name|Email|Status|Lineitem quantity|*Lineitem name|Lineitem sku|Note Attributes",
        "#{order}|c{customer}@example.org|{status}|{quantity}|{product}|S-{code}|{once}",
    ),
    "woocommerce": (
        "*Order Number|Order Status|Order Date|Customer Note|Item #|*Item Name|Quantity|Item Cost",
        "{order}|{status}|{day}|{note}|{line}|{product}|{quantity}|{price}",
    ),
    "square": (
        "Date|Category|*Item|Qty|Gross Sales|*Transaction ID|Notes|Details",
        "{day}|{kind}|{product}|{quantity}|${price}|x{order}|{rare}|//a.test/{order}|{customer}",
    ),
    "superstore": (
        "*Order ID|Order Date|Order Priority|Customer ID|Product ID|Category|*Product Name|Sales",
        "CA-{order}|{day}|{status}|C-{customer}|P-{code}|{kind}|{long}|{price}",
    ),
    "categories": (
        "*Order ID|Segment|Category|*Sub-Category|Quantity",
        "CA-{order}|{status}|{kind}|{product}|{quantity}",
    ),
    "online retail": (
        "*InvoiceNo|StockCode|*Description|Quantity|InvoiceDate|UnitPrice|CustomerID|Remarks",
        "{order}|{code}|{product}|{quantity}|{day}|{price}|{customer}|{prose}",
    ),
    "stock comments": ("*Receipt|*Item|Qty|Comments", "{order}|{product}|{quantity}|{stock}"),
    "catalogue": ("*Order|*Product|Product Description|Price", "{order}|{product}|{blurb}|{price}"),
    "instacart": (
        "*order_id|*product_id|add_to_cart_order|reordered",
        "{order}|{code}|{line}|{flag}",
    ),
    "german": (
        "*Bonnummer|Datum|*Artikelbezeichnung|Menge|Einzelpreis|Bemerkung",
        "{order}|{day}|{product}|{quantity}|{euros}|{prose}",
    ),
    "french": (
        "Date|*N° de ticket|*Libellé|Qté|Prix|Commentaire",
        "{day}|{order}|{product}|{quantity}|{euros}|{note}",
    ),
    "finnish": (
        "*Kuitti|Päivä|*Tuote|Määrä|Hinta|Lisätiedot",
        "{order}|{day}|{product}|{quantity}|{euros}|{once}",
    ),
    "japanese": (
        "*伝票番号|日付|*商品名|数量|単価|備考",
        "{order}|{day}|{product}|{quantity}|{code}|{rare}",
    ),
}
# The header, with a star before the text's column, and a row.
WRITINGS = {
    "reviews of each line": ("order_id|product|price|*review", "{order}|{product}|{price}|{prose}"),
    "reviews of each order": (
        "order_id|product|price|*review_comment",
        "{order}|{product}|{price}|{note}",
    ),
    "notes by customers": (
        "order_id|product|price|*Customer notes",
        "{order}|{product}|{price}|{prose}",
    ),
    "a few reviews": ("order_id|product|*feedback", "{order}|{product}|{rare}"),
    "rated comments": ("Order|Product|Stars|*Comment", "{order}|{product}|{quantity}|{note}"),
    "reasons": ("Order|Item|Qty|*Reason for return", "{order}|{product}|{quantity}|{prose}"),
    "a question": ("Order|Item|Price|*How was it?", "{order}|{product}|{price}|{note}"),
    "customers": ("customer|product|*comment", "{customer}|{product}|{prose}"),
    "tickets": ("Ticket ID|Product|*Description", "{order}|{product}|{prose}"),
    "calls": ("Ticket ID|Product|*Notes", "{order}|{product}|{prose}"),
    "expenses": ("user|amount|*description", "{customer}|{price}|{prose}"),
    "turns of a chat": ("session_id|latency|*utterance", "{order}|{price}|{phrase}"),
    "unknown names": ("Tilaus|Tuote|Hinta|*Arvostelu", "{order}|{product}|{euros}|{prose}"),
}


def starred(header):
    return {name[1:] for name in header.split("|") if name.startswith("*")}


@pytest.mark.parametrize("orders", [8, 60, 900])
@pytest.mark.parametrize("till", TILLS)
def test_order_lines_are_baskets_whatever_their_other_columns(upload, till, orders):
    header, row = TILLS[till]
    reading = data.table(upload(export(header.replace("*", ""), row, orders))).reading
    assert (reading.shape, {reading.transaction, reading.item}) == ("long", starred(header))


@pytest.mark.parametrize("till", ["woocommerce", "superstore", "online retail", "categories"])
def test_order_lines_need_not_be_sorted(upload, till):
    header, row = TILLS[till]
    study = upload(export(header.replace("*", ""), row, 900, separator=";", shuffled=True))
    assert len(data.documents(study)) == 900


@pytest.mark.parametrize(("orders", "most_lines"), [(8, 4), (60, 1), (900, 1), (900, 4)])
@pytest.mark.parametrize("kind", WRITINGS)
def test_writing_about_orders_is_text(upload, kind, orders, most_lines):
    header, row = WRITINGS[kind]
    reading = data.table(upload(export(header.replace("*", ""), row, orders, most_lines))).reading
    assert (reading.shape, set(reading.text)) == ("text", starred(header))


SCALE = ["Strongly agree", "Agree", "Neither agree nor disagree", "Disagree", "Strongly disagree"]
LEVELS = ["low", "medium", "high"]


@pytest.mark.parametrize("rows", [40, 900])
@pytest.mark.parametrize(
    "columns",
    [
        {"Smoker": LEVELS, "Sleep": LEVELS},
        {"Pace": SCALE, "Slides": SCALE, "Room": SCALE},
        {
            "Alter": ["jung", "alt"],
            "Ort": ["Stadt", "Land"],
            "Raucher": ["ja", "nein"],
            "Sport": ["ja", "nein"],
        },
        {
            "Sex": ["male", "female"],
            "Age": range(18, 80),
            "Class": [1, 2, 3],
            "Fare": [7.25, 71.28],
        },
    ],
    ids=lambda columns: next(iter(columns)),
)
@pytest.mark.parametrize("others", ["", "Nummer,Seen,Name,"])
def test_a_table_of_categories_is_attributes(upload, others, columns, rows):
    rng = random.Random(rows)
    lines = [
        f"{row},2024-03-{row % 28 + 1:02},Ann Lee {row}," * bool(others)
        + ",".join(str(rng.choice(levels)) for levels in columns.values())
        for row in range(rows)
    ]
    reading = data.table(upload("\n".join([others + ",".join(columns), *lines]))).reading
    assert (reading.shape, reading.text) == ("attributes", tuple(columns))


def test_attributes_can_be_asked_for_beside_prose(upload):
    text = export("order_id|day|colour|qty|review", "{order}|{day}|{kind}|{quantity}|{prose}", 30)
    assert data.table(upload(text, shape="attributes")).reading.text == ("colour", "qty")


def test_an_empty_row_does_not_break_up_an_order(upload):
    header, row = TILLS["shopify"]
    lines = export(header.replace("*", ""), row, 8).replace("\r\n", "\n\n")
    assert len(data.documents(upload(lines))) == 8


def test_a_few_rows_of_categories_have_a_header(upload):
    rows = ["young,low,high", "old,high,low", "young,high,low", "old,low,high"] * 2
    reading = data.table(upload("\n".join(["Age,Smoker,Sleep", *rows]))).reading
    assert (reading.shape, reading.text) == ("attributes", ("Age", "Smoker", "Sleep"))


def test_a_few_messages_make_tickets_text_when_nothing_is_sold(upload):
    def message(row):
        return "" if row % 6 else f"The printer on floor {row} has jammed once again."

    agents = ["Ann", "Bob", "Di", "Ed"]
    lines = [f"{1000 + row // 3},{agents[row % 4]},{message(row)}" for row in range(90)]
    reading = data.table(upload("\n".join(["ticket_id,agent,message", *lines]))).reading
    assert (reading.shape, reading.text) == ("text", ("message",))


@pytest.mark.parametrize("answer", ["More labs {}", "We needed far more time in lab {} this term."])
def test_a_rated_statement_about_feedback_is_not_the_text(upload, answer):
    lines = [f"{SCALE[row % 5]},{answer.format(row) * (row % 20 == 0)}" for row in range(60)]
    study = upload("\n".join(["The feedback on my work was useful,What would you change?", *lines]))
    assert data.table(study).reading.text == ("What would you change?",)
