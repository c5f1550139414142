"""Whatever a file's encoding or damage, its words are those of a clean one."""

import pyarrow as pa
import pytest

import wordbasket as wb
from tests.helpers import study_of
from wordbasket.analytics.reading.repair import repair
from wordbasket.views.data import documents

SENTENCES = {
    "french": ("cp1252", "Le café était très bon à côté de la crêperie", "Où est la forêt"),
    "english": ("cp1252", "I didn’t like the “soup”", "It cost £5 – too much"),
    "naive": ("cp1252", "The plot is naïve and slow", "A slow start"),
    "capitals": ("cp1252", "PÂTÉ AND BREAD", "MILK AND TEA BAGS"),
    "polish": ("cp1250", "Zajęcia były bardzo ciekawe", "Przesyłka dotarła za późno"),
    "russian": ("cp1251", "Очень хороший преподаватель", "Доставка была быстрой"),
    "koi8": ("koi8-r", "Очень хороший преподаватель", "Доставка была быстрой"),
    "greek": ("cp1253", "Το δωμάτιο ήταν καθαρό", "Πολύ καλή εξυπηρέτηση"),
    "turkish": ("cp1254", "Ürün çok güzel ve sağlam", "Kargo hızlı değil kırık geldi"),
    "hebrew": ("cp1255", "השירות היה מצוין", "האוכל הגיע קר מאוד"),
    "arabic": ("cp1256", "الخدمة كانت ممتازة", "الطعام وصل باردا"),
    "thai": ("cp874", "อาหารอร่อยมาก", "บริการดีและรวดเร็ว"),
    "chinese": ("gb18030", "这家酒店的服务很好", "房间干净，位置方便"),
    "big5": ("big5", "這家酒店的服務很好", "房間乾淨，位置方便"),
    "japanese": ("cp932", "スープはおいしかったです", "店員の対応が遅い"),
    "korean": ("cp949", "배송이 빨라요", "가격이 좀 비싸요"),
}


def texts_in(path, data, **options):
    path.write_bytes(data)
    changes = {f"reading.{name}": value for name, value in options.items()}
    return (
        documents(study_of(path, {"reading.text": "comment", **changes}))
        .content.gather()
        .to_pylist()
    )


def as_csv(rows):
    return "id,comment\n" + "".join(f"{number},{row}\n" for number, row in enumerate(rows))


@pytest.mark.parametrize("copies", [2, 1500])
@pytest.mark.parametrize("name", SENTENCES)
def test_legacy_encodings_and_a_stray_byte_change_no_text(tmp_path, name, copies):
    encoding, *rows = SENTENCES[name]
    rows, path = rows * copies, tmp_path / "survey.csv"
    for saved_as in (encoding, "utf-8-sig", "utf-16"):
        assert texts_in(path, as_csv(rows).encode(saved_as)) == rows
    stray = as_csv(rows).encode() + b"9,Un caf\xe9 froid\n"
    assert texts_in(path, stray)[:-1] == rows
    assert texts_in(path, stray, encoding="utf-8") == [*rows, "Un caf\ufffd froid"]


def test_pounds_are_no_polish_letter(tmp_path):
    rows = ["It cost £5 and was awful", "I paid £20 for this"]
    assert texts_in(tmp_path / "survey.csv", as_csv(rows).encode("cp1252")) == rows


def test_a_named_encoding_is_used_and_an_unknown_one_is_refused(tmp_path):
    path = tmp_path / "survey.csv"
    for encoding in ("mac-roman", "utf-32", "utf-16-le"):
        assert texts_in(path, as_csv(["café"]).encode(encoding), encoding=encoding) == ["café"]
    with pytest.raises(wb.InputError, match='no encoding "klingon"'):
        texts_in(path, b"id,comment\n1,a\n", encoding="klingon")


@pytest.mark.parametrize(
    ("saved", "meant"),
    [
        ("cafÃ© and crÃªpes, donâ€™t", "café and crêpes, don’t"),
        ("ÐŸÑ€Ð¸Ð²ÐµÑ‚", "Привет"),
        ("РџСЂРёРІРµС‚, РјРёСЂ", "Привет, мир"),
        ("caf√© cr√®me, don‚Äôt", "café crème, don’t"),
        ("袩褉懈胁械褌, 屑懈褉", "Привет, мир"),
        ("Åšniadanie", "Śniadanie"),
        ("oﬃce staﬀ ﬁle", "office staff file"),
        ("ＡＴＭ１２、ｶｰﾄﾞ，", "ATM12、カード，"),
        ("ﺟﻤﻴﻞ", "جميل"),
        ("cold_x000D_\nheater", "cold \nheater"),
        ("don<U+2019>t <U+0001F621>", "don’t 😡"),
        ("<ed><U+00A0><U+00BD><ed><U+00B8><U+008D> <f0><U+009F><U+0098><U+008A>", "😍 😊"),
        ("don<U+9225><U+6A9B> go", "don’t go"),
        ("caf<c3><a9> <U+D83D><U+DE0D>", "café 😍"),
        ("doesn t fit, CAN T say, won t-shirts", "doesn't fit, CAN'T say, won t-shirts"),
        ("don´t wasn`t didn 't CAN' T won ' t l´eau", "don't wasn't didn't CAN'T won't l'eau"),
    ],
)
def test_damage_is_mended(saved, meant):
    assert repair(pa.array([saved, None, "fine", saved])).to_pylist() == [
        meant,
        None,
        "fine",
        meant,
    ]


def test_sound_text_is_left_alone():
    texts = [
        "„Zu Fuß“, sagte er. NÃO É “BOM”",
        "½ m², 20 °C… ™ Œuvre",
        "run `ls` or a`b`c, <dd> and <U+FFFFFFFF>",
        "an 'T' shirt in 'the' box",
        "Łódź",
        "谢谢谢谢",
        "衛生很好，裝修不錯",
    ]
    assert repair(pa.array(texts)).to_pylist() == texts


def test_a_stray_byte_spoils_no_column_name(tmp_path):
    path = tmp_path / "survey.csv"
    path.write_bytes("номер,отзыв\n1,Очень хороший преподаватель\n".encode() + b"2,caf\xe9\n")
    assert wb.read(path, text="отзыв").inspect()["columns"] == ["номер", "отзыв"]


def test_plain_mends_only_the_encoding():
    texts = ["cafÃ© oﬃce don<U+2019>t"]
    mended = (documents(study_of(texts, {"words.preset": p})) for p in ("plain", "literature"))
    assert [each.content.gather()[0].as_py() for each in mended] == [
        "café oﬃce don<U+2019>t",
        "café office don’t",
    ]


@pytest.mark.parametrize("stray", [b"\xa0", b"\x96", b"\xe9", b"\xff"])
@pytest.mark.parametrize(
    "name", ["polish", "russian", "greek", "hebrew", "arabic", "thai", "chinese"]
)
def test_a_stray_byte_garbles_no_other_row(tmp_path, name, stray):
    rows = [*SENTENCES[name][1:]] * 2
    saved = as_csv(rows).encode() + b"9,cold" + stray + b" tea\n"
    assert texts_in(tmp_path / "survey.csv", saved)[:-1] == rows
