"""What counts as one word: compounds, emoji, spellings, and Chinese, Japanese and Korean."""

from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.helpers import study_of
from wordbasket.analytics.text.tokenizer import Tokenizer
from wordbasket.views.vocabulary import lookup
from wordbasket.views.words import running_text, term_counts

ALL_ANALYSERS = "jieba", "sudachi", "mecab-ko"


def counted(text, language, **switches):
    changes = {f"words.{name}": value for name, value in switches.items()}
    counts = term_counts(study_of([text], {"words.language": language, **changes}))
    return dict(zip(counts.names.to_pylist(), counts.term_frequency.tolist(), strict=True))


@pytest.mark.parametrize(
    ("language", "text", "terms"),
    [
        ("en", "Wi-Fi, wi‑fi, WiFi", "wi-fi wi-fi wi-fi"),
        ("en", "b/c w/o tea/jam 1/2, x/y/z @Jet's crew", "b/c w/o tea jam x y z crew"),
        ("en", "T-shirts, an X-ray, no e-mail", "t-shirt x-ray no_e-mail"),
        ("en", "C++ or C#, USB-C", "c++ c# usb-c"),
        ("en", "non-refundable, sugar-free", "non-refundable sugar-free"),
        ("en", "well-lit, once-a-week, it's-fine, fine-I think", "well light week fine fine think"),
        ("en", "👍🏽👍 great❤️ ❤ 🇫🇷 ★", "👍 👍 great ❤ ❤ 🇫🇷"),
        ("en", "never 😡 İstanbul istanbul", "never 😡 istanbul istanbul"),
        ("fr", "cœur cœurs coeur, l'e-mail", "cœur cœur cœur e-mail"),
        ("ar", "جَمِيل جمـــيل ـــ أفضل أفضل افضل", "جميل جميل أفضل أفضل أفضل"),
        ("tr", "İADE iade KIRIK kırık", "iade iade kırık kırık"),
        ("zh", "我不喜欢这个房间", "不_喜欢 房间"),
        ("zh", "服务不好，不是很好，很好，不错", "服务 不_好 不_好 好 不错"),
        ("zh", "房間不乾淨，没有早餐", "房間 不_乾淨 没有_早餐"),
        ("zh", "感觉不好，不想住", "感觉 不_好 不_住"),
        ("zh", "5月找不到Wi-Fi", "找不到 wi-fi"),
        ("en+zh", "not clean 我不喜欢", "not_clean 不_喜欢"),
        ("ja", "このスープはおいしくなかったです", "スープ ない_おいしい"),
        ("ja", "店員は親切ではありませんでした", "店員 ない_親切"),
        ("ja", "おいしい、おいしかった、美味しい", "おいしい おいしい おいしい"),
        ("ja", "おいしいんです", "おいしい"),
        ("ja", "駐車場がない。行かなければならない", "ない_駐車場 行く"),
        (
            "ja",
            "2頭のキリンとTシャツ。使いにくくてつまらない",
            "キリン tシャツ 使いにくい つまらない",
        ),
        ("en+ja", "not clean おいしくないスープ", "not_clean ない_おいしい スープ"),
        ("ko", "배송이 빠르고 배송은 느렸어요", "배송 배송 빠르다 느리다"),
        ("ko", "안 좋아요. 안좋아요. 좋지 않아요", "안_좋다 안_좋다 안_좋다"),
        ("ko", "못 잤어요. 친절하지 못해요 방은 깨끗해요", "못_자다 못_친절 방 깨끗하다"),
        ("ko", "추천 안 해요 가격이 비싸요", "안_추천 가격 비싸다"),
        ("ko", "방 안에 Wi-Fi가 없어요", "방 없다_wi-fi"),
    ],
)
def test_terms_under_comments(language, text, terms):
    assert counted(text, language) == Counter(terms.split())


@pytest.mark.parametrize(
    ("language", "text", "terms"),
    [
        ("en", "Wi-Fi C++ 👍 cœur coeur", "wi fi c cœur coeur"),
        ("tr", "KIRIK İade", "kirik i\u0307ade"),
        ("ar", "جَمِيل جميل", "جَمِيل جميل"),
        ("ko", "배송이 좋지 않아요", "배송이 좋지 않아요"),
    ],
)
def test_plain_keeps_icu_words(language, text, terms):
    assert counted(text, language, preset="plain") == Counter(terms.split())


@pytest.mark.parametrize(
    ("language", "text", "typed", "term"),
    [
        ("en", "the e-mail came", "Emails", "e-mail"),
        ("en", "I like C++", "c++", "c++"),
        ("tr", "kırık bardak", "KIRIK", "kırık"),
        ("ar", "فندق جميل", "جَمِيل", "جميل"),
        ("zh", "我不喜欢", "不喜欢", "不_喜欢"),
        ("ja", "おいしくなかった", "美味しくない", "ない_おいしい"),
        ("ko", "좋지 않아요", "안 좋아요", "안_좋다"),
        ("ko", "배송은 빨라요", "배송이", "배송"),
        ("ja", "おいしかった", "おいしかったです", "おいしい"),
    ],
)
def test_typed_words_are_read_as_the_text_is(language, text, typed, term):
    study = study_of([text], {"words.language": language})
    assert term_counts(study).names[lookup(study, typed).term].as_py() == term
    assert term not in counted(text, language, drop=(typed,))


def test_japanese_is_negated_as_written_too():
    terms = counted("親切ではありません。おいしいんです", "ja", forms="written")
    assert terms == {"ない_親切": 1, "おいしい": 1}


def test_an_added_phrase_may_hold_a_particle():
    assert counted("お金の無駄でした", "ja", add_phrase=("お金の無駄",)) == {"金_の_無駄": 1}


def test_running_text_keeps_endings():
    text = running_text(
        study_of(["猫が走った。배송이 빨라요"], {"words.language": "ja+ko"})
    ).shards.whole
    assert text.names.take(text.ids).to_pylist() == ["猫", "が", "走っ", "た", "배송이", "빨라요"]


@pytest.mark.parametrize("dictionary_forms", [False, True])
@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.text("不很好我々〇猫おいしくなっーゝゟヿ\u3099ン안좋지않요했이 \x85\nT1,", max_size=20))
def test_segments_add_up_to_the_text(dictionary_forms, text):
    for analysers in (ALL_ANALYSERS, ALL_ANALYSERS[1:]):
        tokenizer = Tokenizer(analysers=analysers, dictionary_forms=dictionary_forms)
        pieces, words = tokenizer.segments(text)
        assert "".join(pieces) == text
        assert len(words) == len(pieces)


def test_a_run_may_be_longer_than_an_analyser_takes():
    assert counted("猫と" * 10_000, "ja") == {"猫": 10_000}


def test_threads_may_share_the_analysers():
    tokenizer = Tokenizer(analysers=ALL_ANALYSERS, dictionary_forms=True)
    texts = [f"{n}匹の猫が走らなかった。배송이 {n}일 늦었어요。我不喜欢" for n in range(300)]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(tokenizer.segments, texts)) == list(map(tokenizer.segments, texts))
