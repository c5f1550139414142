"""Which rows are a header: none, one, or the several that survey tools write."""

import random

import pytest

from tests.reading.test_containers import zipped
from tests.reading.test_delimited import content, written
from tests.reading.test_exports import TEXTS
from wordbasket.views import data


@pytest.mark.parametrize("separator", [" ", ",", "\t"])
@pytest.mark.parametrize("items", [12, 1000, 100_000])
@pytest.mark.parametrize("seed", range(8))
def test_a_first_basket_of_numbers_is_no_header(upload, seed, items, separator):
    rng = random.Random(seed)
    baskets = [sorted(rng.sample(range(items), rng.randint(2, 11))) for _ in range(100)]
    baskets[0] = [baskets[0], range(1, 6), [21, 48, 160, 233], range(30)][seed % 4]
    study = upload(written(baskets, delimiter=separator), "shop.dat")
    assert content(study) == [sorted(map(str, basket)) for basket in baskets]


@pytest.mark.parametrize(
    "question",
    [
        "Please tell us what you thought of the course",
        "What could we do to improve the course next year",
        "Describe your experience of the course in a few words.",
        "Is there anything else you would like to add",
        "Any other comments or suggestions about the course",
        "What did you like most about the course? (optional)",
        "Q7 The best part of the whole course",
        "Was können wir beim nächsten Mal besser machen",
        "Que pensez-vous de la qualité du cours",
        "Describa su experiencia con el curso de verano",
    ],
)
def test_a_question_heads_one_column_without_a_question_mark(upload, question):
    assert content(upload(written(zip([question, *TEXTS])))) == TEXTS


@pytest.mark.parametrize(
    "answer",
    [
        "What a fine course you have made",
        "Please add more worked examples",
        "What I liked was your patience",
        "What we learned was very useful",
        "Thank you for the course",
    ],
)
def test_a_first_answer_is_no_question(upload, answer):
    assert content(upload(written(zip([answer, *TEXTS])))) == [answer, *TEXTS]


CODES = ["StartDate", "Progress", "Q1", "Q2"]
IMPORT_IDS = [['{"ImportId":"QID1"}'] * 4]
ANSWERS = [[f"2024-03-1{at} 10:05:00", 100, at + 1, text] for at, text in enumerate(TEXTS)]


@pytest.mark.parametrize("third_row", [[], IMPORT_IDS])
@pytest.mark.parametrize(
    "questions",
    [
        ["Start Date", "Progress", "Rate us", "Tell us why"],
        ["Startdatum", "Fortschritt", "Wie zufrieden sind Sie?", "Was können wir besser machen?"],
        ["開始日", "進捗", "満足度", "ご意見"],
    ],
)
def test_qualtrics_columns_are_named_by_their_questions(upload, questions, third_row):
    saved = written([CODES, questions, *third_row, *ANSWERS])
    for reading in ({}, {"text": questions[-1]}):
        study = upload(saved, **reading)
        assert content(study) == TEXTS
        assert data.table(study).cells.column_names == questions
        assert ["header row" in warning for warning in data.warnings(study)] == [True]


def test_a_code_still_finds_its_column(upload):
    saved = written([CODES, ["Start", "Done", "Rate us", "Tell us why"], *ANSWERS])
    study = upload(saved, text="q2").changed({"rows.where": ["Q1>=2"], "grouping.group": "Q1"})
    assert content(study) == TEXTS[1:]
    assert data.group_column(study) == "Rate us"


def test_surveys_with_the_same_codes_are_stacked(upload):
    files = {
        f"{why}.csv": written([CODES, ["Start", "Done", "Rate us", why], *ANSWERS])
        for why in ("Why", "Warum")
    }
    assert content(upload(zipped(files), "waves.zip", text="Q2")) == TEXTS * 2


def test_survey_monkey_columns_are_named_by_both_rows(upload):
    header = ["ID de réponse", "Which do you use?", "", "", "Why?", "Rate us", ""]
    choices = ["", "Email", "Phone", "Other", "Open-Ended Response", "Speed", "Price"]
    rows = [
        [114 + at, "Email", "Phone" * (at % 2), "Fax", text, at, 2] for at, text in enumerate(TEXTS)
    ]
    study = upload(written([header, choices, [], *rows]))
    assert content(study) == TEXTS
    assert data.table(study).cells.column_names[1:] == [
        *["Email", "Phone", "Which do you use? - Other"],
        *["Why?", "Rate us - Speed", "Rate us - Price"],
    ]


@pytest.mark.parametrize("first", [["", "", "", "Good answer"], ["n/a", "n/a", "n/a", "Why not?"]])
def test_a_first_row_with_gaps_is_data(upload, first):
    study = upload(written([["day", "age", "stars", "comment"], first, *ANSWERS]))
    assert content(study) == [first[-1], *TEXTS]


@pytest.mark.parametrize(
    ("header", "first"),
    [
        ("Name,Visit,Comment,", ",,Parking is awful,really"),
        ("ID,Visit,Comment", ",,Good feedback"),
    ],
)
def test_a_sparse_first_row_is_no_row_of_choices(upload, header, first):
    rows = [f"N{at},2024-01-0{at + 1},{text}" for at, text in enumerate(TEXTS)]
    assert content(upload("\n".join([header, first, *rows]))) == [first.split(",")[2], *TEXTS]


@pytest.mark.parametrize(
    "declared",
    [
        [["discrete", "continuous", "string"], ["class", "", "meta include=True"]],
        [["a b", "c", "s"], ["", "", "m"]],
    ],
)
def test_the_types_and_roles_of_orange_are_no_rows(upload, declared):
    rows = [["Topic", "Mark", "Content"], *declared, *(["a", 3, text] for text in TEXTS)]
    assert content(upload(written(rows, delimiter="\t"), "notes.tab")) == TEXTS


CITED = "Sample A, 2001, J EXAMPLE, V{0}; Other B, 1999, SOIL WATER RES, P{0}"
BIBLIOGRAPHIES = {
    "web of science": (
        "FN Clarivate Analytics Web of Science\nVR 1.0\n",
        "PT J\nAU Lee, A\n   Ng, B\nTI Study {0}\nAB {1}\n   {2}\nCR " + CITED + "\nER\n\n",
    ),
    "tabs": ("PT\tAU\tTI\tAB\tCR\n", "J\tLee, A; Ng, B\tStudy {0}\t{1} {2}\t" + CITED + "\t\n"),
    "ris": (
        "",
        "TY  - JOUR\nAU  - Lee, A\nAU  - Ng, B\nTI  - Study {0}\nAB  - {1}\n{2}\nER  - \n\n",
    ),
    "pubmed": ("\n", "PMID- {0}\nTI  - Study {0}\nAB  - {1}\n      {2}\nPT  - Review\n\n"),
}


@pytest.mark.parametrize("form", BIBLIOGRAPHIES)
def test_a_bibliography_is_read_by_its_abstracts(upload, form):
    top, record = BIBLIOGRAPHIES[form]
    records = (record.format(at, *text.split(" ", 1)) for at, text in enumerate(TEXTS))
    assert content(upload(top + "".join(records), "savedrecs.txt")) == TEXTS


def test_a_log_of_comments_gives_way_to_the_description(upload):
    log = "1{0}/Jul/24 9:10 AM;70:0a1b;Restarted the spooler {0} times and then checked the cable"
    rows = [[f"1{at}/Jul/24 9:00 AM", text, log.format(at)] for at, text in enumerate(TEXTS)]
    study = upload(written([["Created", "Description", "Comment"], *rows]))
    assert content(study) == TEXTS


@pytest.mark.parametrize("name", ["book.txt", "book.csv"])
@pytest.mark.parametrize("copies", [20, 11_000])
@pytest.mark.parametrize(
    "prose",
    [
        "It was late when we came to the town, name, and the inn at the bridge was shut; we left. ",
        "我们到达小镇的时候已经很晚了,桥边的旅馆早就关门了,我们只好继续往前走。",
    ],
    ids=["english", "chinese"],
)
def test_prose_on_one_line_is_one_row(upload, prose, copies, name):
    assert content(upload(prose * copies, name)) == [prose * copies]
