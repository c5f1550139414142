"""The language files, and the guess."""

import pytest

from tests.helpers import column_of, study_of
from wordbasket.analytics.errors import InputError
from wordbasket.analytics.strings import fold
from wordbasket.analytics.text import language as language_module
from wordbasket.analytics.text.language import (
    guess_language,
    inverted,
    language_code,
    language_names,
    language_of,
)
from wordbasket.cli import main
from wordbasket.components.report.methods import methods
from wordbasket.views.language import language_label, language_notices
from wordbasket.views.words import term_counts

LANGUAGES = language_names()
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
    ("pl", "Pokoje nie były czyste, a łóżka są najgorsze", "pokój nie_czysty łóżko najgorszy"),
    ("tr", "Ürün hiç iyi değil ve odaları beğenmedim", "ürün değil_iyi oda beğenmedim"),
    (
        "id",
        "Kamar ini tidak bersih dan pelayanan di sini ramah",
        "kamar tidak_bersih pelayanan ramah",
    ),
    ("ms", "Bilik ini tidak bersih kerana pekerja sahaja", "bilik tidak_bersih pekerja"),
    ("th", "ห้องไม่ค่อยสะอาดแต่กาแฟก็ดีค่ะ", "ห้อง ไม่_สะอาด กาแฟ ดี"),
    ("vi", "Máy này không tốt và pin thì rất chậm", "máy không_tốt pin chậm"),
    ("el", "Τα δωμάτια δεν ήταν καθαρά", "δωμάτιο δεν_καθαρός"),
    ("hu", "A szobák nem voltak tiszták, és parkoló nincs", "szoba nem_tiszta nincs_parkoló"),
    ("sv", "Rummen var inte rena och duschen fungerar inte", "rum inte_ren dusch inte_fungera"),
    (
        "da",
        "Værelserne var ikke rene og bruseren virker ikke",
        "værelse ikke_ren bruser ikke_virke",
    ),
    ("nb", "Rommene var ikke rene og dusjen virker ikke", "rom ikke_ren dusj ikke_virke"),
    ("fi", "Huoneet eivät olleet siistejä ja suihku ei toimi", "huone ei_siisti suihku ei_toimia"),
    (
        "is",
        "Herbergin voru ekki hrein og sturtan virkar ekki",
        "herbergi ekki_hreinn sturta ekki_virka",
    ),
    ("cs", "Pokoje nebyly čisté a sprcha nefunguje", "pokoj ne_čistý sprcha nefunguje"),
    ("sk", "Izby nie sú čisté, lebo sprcha nefunguje", "izba nie_čistý sprcha nefunguje"),
    ("hr", "Soba nije bila čista i tuš uopće ne radi", "soba ne_čista tuš uopće ne_radi"),
    ("ro", "Camerele nu sunt curate și dușul nu funcționează", "cameră nu_curat duș nu_funcționa"),
    ("uk", "Кімнати не були чистими і душ не працює", "кімната не_чистий душ не_працювати"),
    ("bg", "Стаите не бяха чисти и душът не работи", "стая не_чист душ не_работя"),
    ("he", "החדר לא היה נקי אבל הצוות מאוד נחמד", "החדר לא_נקי הצוות נחמד"),
    ("ca", "Les habitacions no són netes i l'esmorzar és molt bo", "habitació no_net esmorzar bo"),
]

ENGLISH = ["The room was clean and the staff were kind", "We liked the view from the terrace"]
SPANISH = ["La habitación es pequeña y el baño no estaba limpio", "El desayuno de la casa es bueno"]
GERMAN = ["Die Lage war gut und die Betten sind weich", "Die Dusche war leider nicht sauber"]
SWAHILI = [
    "Chumba kilikuwa safi na wafanyakazi walikuwa wazuri",
    "Chakula ni kitamu lakini bei ni kubwa sana",
]


def terms(texts, changes=None):
    return set(term_counts(study_of(texts, changes or {})).names.to_pylist())


def messages(texts, changes=None):
    return [notice.message for notice in language_notices(study_of(texts, changes or {}))]


@pytest.mark.parametrize(("code", "text", "expected"), EXAMPLES)
def test_each_language_is_guessed_and_read(code, text, expected):
    assert guess_language(column_of([text])) == code
    assert set(term_counts(study_of([text])).names.to_pylist()) == set(expected.split())


@pytest.mark.parametrize(
    ("code", "text", "expected"),
    [
        ("de", "Ich empfehle das Hotel nicht", "nicht_empfehlen hotel"),
        ("de", "Leider empfehlen wir das Hotel nicht", "leider nicht_empfehlen hotel"),
        ("de", "Das Essen schmeckt leider nicht", "essen nicht_schmecken leider"),
        ("de", "Ich finde das Hotel nicht sauber", "finden hotel nicht_sauber"),
        ("de", "Ich warte und die Dusche geht nicht", "warten dusche nicht_gehen"),
        ("nl", "Ik vertrouw deze winkel niet", "niet_vertrouwen winkel"),
        ("nl", "Het werkt niet goed", "werken niet_goed"),
        ("sv", "Jag gillar inte maten", "inte_gilla mat"),
        ("sv", "Jag gillar inte kaffe", "inte_gilla kaffe"),
        ("sv", "Personalen hjälpte inte gästerna", "personal inte_hjälpa gäst"),
        ("nb", "Jeg liker ikke kaffe", "ikke_like kaffe"),
        ("sv", "Jag rekommenderar inte detta hotell", "inte_rekommendera hotell"),
        ("sv", "Tyvärr var rummet inte rent", "tyvärr rum inte_ren"),
        ("sv", "Jag sover inte bra", "sova inte_bra"),
        ("sv", "Vi reser utan barnen", "resa utan_barn"),
        ("da", "Jeg anbefaler ikke hotellet", "ikke_anbefale hotel"),
        ("da", "Bruseren virker ikke længere", "bruser ikke_virke lang"),
        ("da", "Jeg synes ikke det er rent", "synes ikke_ren"),
        ("nb", "Jeg anbefaler ikke hotellet", "ikke_anbefale hotell"),
        ("tr", "Tavsiye etmiyorum", "etmez_tavsiye"),
    ],
)
def test_a_negator_finds_its_verb(code, text, expected):
    assert terms([text], {"words.language": code}) == set(expected.split())


@pytest.mark.parametrize(
    "text",
    [
        "die hard",
        "no",
        "tough grader; lots homework",
        "12",
        "café",
        "",
        "pasta pizza risotto",
        "aa bb cc",
        "w1 w2 xyz",
    ],
)
def test_english_is_the_guess_without_evidence(text):
    assert guess_language(column_of([text])) == "en"


def test_english_does_not_load_the_identifier():
    language_module._identifier.cache_clear()
    assert guess_language(column_of([*ENGLISH, "great service", "milk bread eggs"])) == "en"
    assert language_module._identifier.cache_info().currsize == 0


def test_loan_words_do_not_make_a_second_language():
    texts = [
        "Kopinya enak dan tempatnya nyaman, recommended for the weekend",
        "Pelayanan di sini ramah dan cepat, the best",
        "Promo buy one get one tidak bisa dipakai di toko ini",
    ]
    assert guess_language(column_of(texts)) == "id"


@pytest.mark.parametrize("size", [1, 7, 400, 3000])
def test_alternating_languages_are_found_however_the_batches_are_cut(size):
    texts = [*ENGLISH, ENGLISH[0], *SPANISH] * 400
    batches = [texts[start : start + size] for start in range(0, len(texts), size)]
    assert guess_language(column_of(*batches)) == "en+es"


def test_a_stray_row_is_no_second_language():
    assert guess_language(column_of(ENGLISH * 30 + SPANISH)) == "en"
    assert messages(ENGLISH * 30 + SPANISH) == []


def test_a_second_language_loses_its_function_words_and_the_user_is_told():
    texts = ENGLISH * 2 + SPANISH
    assert {"room", "habitación", "no_limpio"} <= terms(texts)
    assert not {"the", "la", "el", "y", "de"} & terms(texts)
    assert messages(texts) == [
        "The documents are in English and Spanish. Word forms follow English, the commonest. "
        "The function words of Spanish are left out too."
    ]
    assert "English and Spanish function words and reduced to English lemmas" in methods(
        study_of(texts)
    )
    assert messages(texts, {"words.language": "en+es"}) == []


def test_a_homograph_is_counted_unless_it_is_mostly_the_other_languages():
    assert guess_language(column_of(ENGLISH * 2 + GERMAN)) == "en+de:die,war"
    assert not {"die", "war"} & terms(ENGLISH * 2 + GERMAN)
    assert '"die" and "war"' in messages(ENGLISH * 2 + GERMAN)[0]
    about_war = [*ENGLISH, "The war was long and the people were tired", *GERMAN]
    assert {"die", "war"} & terms(about_war) == {"war"}
    assert {"die", "war"} <= terms(GERMAN, {"words.language": "en+de"})


def test_a_compound_keeps_the_main_languages_meanings():
    assert terms(["no help"], {"words.language": "en+pt"}) == {"no_help"}
    assert terms(["no quarto"], {"words.language": "pt+en"}) == {"quarto"}
    assert terms(["iyi değil kargo"], {"words.language": "en+tr"}) == {"iyi", "değil", "kargo"}


def test_languages_are_named_by_code_or_name():
    assert language_code(" English + spanish+EN") == "en+es"
    assert language_code("en+German: War, die") == "en+de:die,war"
    assert [language_code(typed) for typed in ("no", "Norwegian", "Swahili")] == ["nb", "nb", "sw"]
    assert language_label("en+de:die") == "English and German"
    with pytest.raises(InputError, match='Did you mean "Spanish"'):
        language_code("en+Spanihs")


def test_a_language_with_no_list_is_named_and_counted_as_written():
    assert guess_language(column_of(SWAHILI)) == "sw"
    assert {"na", "ni"} <= terms(SWAHILI)
    assert messages(SWAHILI)[0].startswith("This looks like Swahili, which has no list of stop")
    assert messages(SWAHILI, {"words.stopwords": ("na", "ni")}) == []
    assert messages(ENGLISH * 2 + SWAHILI)[1].startswith("Some of this looks like Swahili")
    assert not any(step in methods(study_of(SWAHILI)) for step in ("function words", "lemmas"))


def test_a_stray_file_is_no_language(tmp_path, monkeypatch):
    for name in (".DS_Store", "._en.toml", "en.toml~", "en.toml", "names.toml"):
        (tmp_path / name).touch()
    monkeypatch.setattr(language_module, "_FOLDER", tmp_path)
    assert language_module._files.__wrapped__() == {"en"}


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


def test_the_command_line_gives_the_notices(tmp_path, capsys):
    path = tmp_path / "comments.csv"
    path.write_text("\n".join(["comment", *SWAHILI * 2, *ENGLISH]), encoding="utf-8")
    main(["terms", str(path)])
    remarks = capsys.readouterr().err
    assert "--language sw+en" in remarks
    assert "The comments are in Swahili and English." in remarks
    assert "looks like Swahili, which has no list of stop words" in remarks


def test_the_methods_name_the_analyser_that_was_used():
    texts = ["这个酒店的房间不干净", "酒店的早餐很好"]
    assert "split into words by jieba" in methods(study_of(texts))
    assert "reduced to dictionary forms" in methods(study_of(texts))
    assert "split into words by ICU" in methods(study_of(texts, {"words.preset": "plain"}))
