"""Fill in the word settings that the user left to the preset or to the data."""

from collections import Counter

import pyarrow as pa
from msgspec.structs import replace

from wordbasket.analytics.arrays import evenly_spaced
from wordbasket.analytics.settings.words import PRESETS, Preset, PresetName, Words
from wordbasket.analytics.text.language import ENGLISH, LANGUAGES, OTHER, language_code, language_of
from wordbasket.analytics.text.lexicon import words_in

_SAMPLE_DOCUMENTS = 200
_SAMPLE_CHARACTERS = 20_000
_FUNCTION_SHARE = 0.15  # prose has about 0.4 in its own language, and under 0.1 in another
_OWN_SCRIPT_SHARE = 0.04  # enough for a language whose words are never ASCII
_ACCENTED_SHARE = 0.1  # above this, text is not English


def preset_name(words: Words, *, is_text: bool) -> PresetName:
    return words.preset or ("comments" if is_text else "plain")


def with_preset(words: Words, *, is_text: bool) -> Words:
    """Every switch set. Baskets have no words to change, so only a user's stop list is left on."""
    name = preset_name(words, is_text=is_text)
    switches = [switch for switch in Preset._fields if hasattr(words, switch)]
    if not is_text:
        own_list = words.stopwords if isinstance(words.stopwords, tuple) else None
        cleared = replace(words, **dict.fromkeys(switches) | {"stopwords": own_list}, add_phrase=())
        return replace(with_preset(replace(cleared, preset="plain"), is_text=True), preset=name)
    unset = [switch for switch in switches if getattr(words, switch) is None]
    return replace(words, preset=name, **{each: getattr(PRESETS[name], each) for each in unset})


def for_texts(words: Words, texts: pa.Array | pa.ChunkedArray) -> Words:
    """Every setting filled in, with the language as its code."""
    code = language_code(words.language) if words.language else guess_language(texts)
    return replace(with_preset(words, is_text=True), language=code)


def guess_language(texts: pa.Array | pa.ChunkedArray) -> str:
    """The language whose function words are commonest in a sample; English if there is no sign."""
    counts = _sample_words(texts)
    found = {code: counts.keys() & _telling_words(code) for code in (ENGLISH, *LANGUAGES)}
    hits = {code: sum(counts[word] for word in words) for code, words in found.items()}
    best = max(hits, key=hits.__getitem__)
    if any(word.isascii() for word in found[best]):
        convincing = len(found[best]) > 1 and hits[best] >= _FUNCTION_SHARE * counts.total()
    else:
        convincing = hits[best] > _OWN_SCRIPT_SHARE * counts.total()
    if convincing:
        return best
    accented = sum(count for word, count in counts.items() if not word.isascii())
    return OTHER if accented > max(_ACCENTED_SHARE * counts.total(), 10) else ENGLISH


def _telling_words(code: str) -> frozenset[str]:
    language = language_of(code)
    return language.stop_words.union(language.prefixes)


def _sample_words(texts: pa.Array | pa.ChunkedArray) -> Counter[str]:
    rows = evenly_spaced(len(texts), _SAMPLE_DOCUMENTS).tolist()
    each = _SAMPLE_CHARACTERS // max(len(rows), 1)
    sample = "\n".join((texts[row].as_py() or "")[:each] for row in rows)
    return Counter(word for word in words_in(sample) if word[0].isalpha())
