"""The language files, and the guess."""

import pyarrow as pa
import pytest

from tests.helpers import study_of
from wordbasket.analytics.strings import fold
from wordbasket.analytics.text.language import LANGUAGES, guess_language, inverted, language_of
from wordbasket.views.words import term_counts

EXAMPLES = [
    ("en", "The rooms were not clean and it was the worst", "room not_clean worst"),
    (
        "de",
        "Die Zimmer waren nicht sauber und das gefällt mir nicht",
        "zimmer nicht_sauber nicht_gefallen",
    ),
    ("de", "Wir essen dort, aber die Preise sind am besten", "essen preis beste"),
    ("nl", "De kamers waren niet schoon en het werkt niet", "kamer niet_schoon niet_werken"),
    (
        "fr",
        "L'hôtel n'est pas propre et les chambres sont plus chères",
        "hôtel pas_propre chambre cher",
    ),
    (
        "fr",
        "Je ne recommande pas cet hôtel, il ne fonctionne plus",
        "pas_recommander hôtel pas_fonctionner",
    ),
    ("es", "Las habitaciones no son buenas pero es el mejor", "habitación no_bueno mejor"),
    ("it", "Le camere dell'albergo non sono buone", "camera albergo non_buono"),
    ("pt", "Os quartos não são bons e é o pior", "quarto não_bom pior"),
    ("ru", "Это были не очень хорошие книги", "не_хороший книга"),
    ("ar", "الغرفة في هذا الفندق غير نظيفة", "الغرفة الفندق غير_نظيفة"),
    ("hi", "यह खाना अच्छा नहीं है", "खाना नहीं_अच्छा"),
    ("zh", "这个酒店的房间不干净", "酒店 房间 不_干净"),
    ("ja", "公園に犬と猫がいます", "公園 犬 猫"),
]


@pytest.mark.parametrize(("code", "text", "expected"), EXAMPLES)
def test_each_language_is_guessed_and_read(code, text, expected):
    assert guess_language(pa.array([text])) == code
    assert set(term_counts(study_of([text])).names.to_pylist()) == set(expected.split())


@pytest.mark.parametrize("text", ["die hard", "no", "tough grader; lots homework", "12", "café"])
def test_english_is_the_guess_without_evidence(text):
    assert guess_language(pa.array([text])) == "en"


def test_an_unknown_language_gets_no_stop_words():
    assert guess_language(pa.array(["Το δωμάτιο ήταν καθαρό και ήσυχο"] * 3)) == "other"


@pytest.mark.parametrize("code", LANGUAGES)
def test_language_files_are_consistent(code):
    language = language_of(code)
    listed = [*language.stop_words, *language.prefixes, *inverted(language.lemmas)]
    assert [word for word in [*listed, *language.keep.split()] if fold(word) != word] == []
    assert language.stop_words & language.prefixes.keys() == set(language.needs_opener.split())
    stems = {"words.language": LANGUAGES[code], "words.forms": "stems"}
    assert term_counts(study_of(["xyz"], stems)).names.to_pylist() == ["xyz"]


def test_the_english_stop_list_holds_no_opinion_or_topic():
    telling = {"not", "no", "good", "great", "best", "help", "work", "course", "test", "well"}
    assert not telling & language_of("en").stop_words
