"""The form under which each word is counted (as written, its lemma or its stem), and stop words."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache, partial
from typing import Self

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from wordbasket.analytics.arrays import Mask, as_mask, dictionary_encode
from wordbasket.analytics.progress import report
from wordbasket.analytics.settings.words import Words
from wordbasket.analytics.strings import (
    change_where,
    fold_each,
    is_in,
    matches_rare,
    matches_regex,
    replace_each,
    strings,
)
from wordbasket.analytics.text.analysers import ANALYSERS
from wordbasket.analytics.text.corpus_tokens import CorpusTokens, WordCounts
from wordbasket.analytics.text.language import Language, inverted, language_of, languages_in
from wordbasket.analytics.text.tokenizer import Tokenizer

_STEP = 50_000  # words between two reports of progress
_NOT_ONE_WORD = "[ .-]"
_NO_LEMMA = r"^..?s$|^\d"  # "pls" is no plural, and "4th" needs no spelling out
# Spellings that differ only in these are one word: e-mail and email, cœur and coeur.
_VARIANTS = str.maketrans({"-": "", "œ": "oe", "أ": "ا", "إ": "ا", "آ": "ا"})
_NAME_CAPITALS = 3  # capitals in mid-sentence that spare a word from lemmas and stems


def tokenizer_for(settings: Words, *, as_written: bool = False) -> Tokenizer:
    """How text is cut under these settings. The language has a say unless they are all plain."""
    if not (settings.clean or settings.negation or settings.forms == "lemmas"):
        return Tokenizer()
    tokenizer = _language_tokenizer(settings.language)
    reduces = bool(tokenizer.analysers) and settings.forms != "written" and not as_written
    return tokenizer._replace(clean=bool(settings.clean), dictionary_forms=reduces)


@cache
def _language_tokenizer(typed: str | None) -> Tokenizer:
    language = language_of(typed)
    is_turkish = language.code in ("tr", "az")
    return Tokenizer(
        strip_marks=True,
        turkish_case=is_turkish,
        dotted_words=language.listed_words if is_turkish else frozenset(),
        analysers=tuple(each.analyser for each in languages_in(typed) if each.analyser),
    )


@dataclass(frozen=True)
class WordForms:
    """The form of each word of a corpus. Names, stop words and negators are not reduced."""

    words: pa.Array  # in code-point order
    roots: pa.Array  # each word's lemma or stem, without the differences of its variants
    forms: pa.DictionaryArray  # the root's commonest lemma or, for a stem, its commonest word
    settings: Words

    @classmethod
    def fit(cls, tokens: CorpusTokens, settings: Words) -> Self:
        """Learn from the corpus's word counts."""
        words, is_counted = tokens.words, settings.forms != "written" or settings.clean
        counts = tokens.counts if is_counted else WordCounts(*np.zeros((3, len(words)), np.int64))

        def commonest(roots: pa.Array, spellings: pa.Array) -> pa.Array:
            varies = pc.is_in(roots, roots.filter(pc.not_equal(roots, spellings)))
            groups = roots.filter(varies).dictionary_encode().indices.to_numpy()
            order = np.argsort(-counts.total[as_mask(varies)], kind="stable")
            _, firsts = np.unique(groups[order], return_index=True)
            labels = spellings.filter(varies).take(order[firsts][groups])
            return pc.replace_with_mask(spellings, varies, labels)

        roots, forms = _roots_and_forms(words, counts, settings, commonest)
        names, ids = (
            (words, np.arange(len(words), dtype=np.int32))
            if forms is words
            else dictionary_encode(forms)
        )
        return cls(words, roots, pa.DictionaryArray.from_arrays(ids, names), settings)

    def transform(self, words: pa.Array) -> pa.DictionaryArray:
        """The form of each folded word. A new word with a new stem is shown as that stem."""
        if words.equals(self.words):
            return self.forms
        forms = self._forms_by(self.words, words)
        if forms.null_count:
            new = words.filter(forms.is_null())
            counts = WordCounts(*np.zeros((3, len(new)), np.int64))
            _, new_forms = _roots_and_forms(new, counts, self.settings, self._fitted_labels)
            forms = pc.replace_with_mask(forms, forms.is_null(), new_forms)
        return forms.dictionary_encode()

    def _fitted_labels(self, roots: pa.Array, spellings: pa.Array) -> pa.Array:
        unseen = roots if self.settings.forms == "stems" else spellings
        return pc.coalesce(self._forms_by(self.roots, roots), unseen)

    def _forms_by(self, keys: pa.Array, wanted: pa.Array) -> pa.Array:
        """The form of the first word with each wanted key, or null."""
        present = pc.is_in(keys, wanted)  # spares hashing every key for the sake of a few
        rows = pc.index_in(wanted, keys.filter(present))
        return self.forms.filter(present).take(rows).dictionary_decode()


def on_stop_list(words: pa.Array, settings: Words) -> Mask:
    """Which folded words the stop list names, restored or not."""
    if settings.stopwords == "default":
        return language_of(settings.language).is_function_word(words)
    return is_in(words, folded_list(settings.stopwords, settings))


def is_stop_word(words: pa.Array, settings: Words) -> Mask:
    return on_stop_list(words, settings) & ~is_in(words, folded_list(settings.restore, settings))


def folded_list(setting: tuple[str, ...] | str | None, settings: Words) -> list[str]:
    """The entries of a setting, folded; none if it is not a list."""
    fold = tokenizer_for(settings).fold
    return [fold(word.strip()) for word in setting] if isinstance(setting, tuple) else []


def without_elisions(words: pa.Array, settings: Words) -> pa.Array:
    """French "l'eau" as "eau", if any setting asks for more than words as written."""
    elisions = language_of(settings.language).elisions.split()
    wanted = settings.stopwords == "default" or settings.forms != "written" or settings.negation
    if not (elisions and wanted):
        return words
    return pc.replace_substring_regex(words, f"^(?:(?:{'|'.join(elisions)})')+(.)", r"\1")


def _roots_and_forms(
    words: pa.Array,
    counts: WordCounts,
    settings: Words,
    label_roots: Callable[[pa.Array, pa.Array], pa.Array],
) -> tuple[pa.Array, pa.Array]:
    language = language_of(settings.language)
    roots = forms = words = without_elisions(words, settings)
    if settings.forms != "written" or settings.clean:
        fixed = pa.array(on_stop_list(words, settings) | is_in(words, language.prefixes))
        roots = words if settings.forms == "written" else _roots(words, counts, settings)
        if settings.stopwords == "default":  # "cans" must not vanish with "can"
            roots = pc.if_else(on_stop_list(roots, settings), words, roots)
        spellings = words if settings.forms == "stems" else pc.if_else(fixed, words, roots)
        roots = pc.if_else(fixed, words, _without_variants(roots, settings))
        forms = pc.if_else(fixed, words, label_roots(roots, spellings))
    if settings.negation:
        ambiguous = language.needs_opener.split()
        negators = {w: prefix for w, prefix in language.prefixes.items() if w not in ambiguous}
        forms = replace_each(words, negators, otherwise=forms)
    return roots, forms


def _without_variants(roots: pa.Array, settings: Words) -> pa.Array:
    """One key for all the spellings of each root."""
    tokenizer = tokenizer_for(settings)
    keys = roots
    if tokenizer.strip_marks:
        keys = change_where(keys, _holds_any(keys, "".join(map(chr, _VARIANTS))), _plain_spelling)
    for name in tokenizer.analysers:
        if tokenizer.dictionary_forms and (normalise := ANALYSERS[name].normalise):
            keys = _map("Finding lemmas", partial(map, normalise), keys)
    return pc.if_else(on_stop_list(keys, settings), roots, keys)


def _plain_spelling(word: str) -> str:
    return word.translate(_VARIANTS)


def _holds_any(words: pa.Array, characters: str) -> Mask:
    return matches_rare(words, "|".join(characters), characters)


def _roots(words: pa.Array, counts: WordCounts, settings: Words) -> pa.Array:
    language = language_of(settings.language)
    if language.possessive:
        words = pc.replace_substring_regex(words, f"(.){language.possessive}$", r"\1")
    roots = words
    if settings.forms == "stems" and language.stemmer:
        from Stemmer import Stemmer

        roots = _map("Finding stems", Stemmer(language.stemmer, maxCacheSize=0).stemWords, words)
    elif settings.forms == "lemmas" and language.has_lemmas:
        roots = _lemmas(words, counts.capital * 2 > counts.mid_sentence, language)
        roots = _variant_lemmas(words, roots, language)
    if language.capital_nouns:
        return roots
    names = counts.is_name(counts.capital, counts.mid_sentence, _NAME_CAPITALS)
    return pc.if_else(names, words, roots)


def _lemmas(words: pa.Array, capitalised: Mask, language: Language) -> pa.Array:
    """Dictionary lemmas only: guessing from a word's ending mangles names and misspellings."""
    from simplemma.strategies import DEFAULT_DICTIONARY_FACTORY

    look_up = partial(map, DEFAULT_DICTIONARY_FACTORY.get_dictionary(language.code).get)
    lemmas = _map("Finding lemmas", look_up, words)
    if language.capital_nouns:
        nouns = _map("Finding lemmas", look_up, pc.utf8_capitalize(words))
        lemmas = pc.if_else(capitalised, nouns, pc.coalesce(lemmas, nouns))
    lemmas = fold_each(pc.coalesce(lemmas, words))
    kept = is_in(words, language.keep.split()) | matches_regex(words, language.keep_pattern)
    kept |= matches_regex(lemmas, _NOT_ONE_WORD) | matches_regex(words, _NO_LEMMA)
    return replace_each(words, inverted(language.lemmas), otherwise=pc.if_else(kept, words, lemmas))


def _variant_lemmas(words: pa.Array, lemmas: pa.Array, language: Language) -> pa.Array:
    """The lemmas, with e-mailed looked up as emailed, cœurs as coeurs, and t-shirts as shirts."""
    is_variant = pa.array(_holds_any(words, "-œ"))
    variants = words.filter(is_variant).to_pylist()
    parts = [part for w in variants for part in (_plain_spelling(w), w.rpartition("-")[2])]
    reduced = _lemmas(strings(parts), np.zeros(len(parts), bool), language).to_pylist()
    lemma_of: dict[str, str] = dict(zip(parts, reduced, strict=True))

    def lemma(word: str) -> str:
        closed, (head, _, last) = _plain_spelling(word), word.rpartition("-")
        if lemma_of[last] != last and (not head or last.endswith("s")):
            return word.removesuffix(last) + lemma_of[last]
        return word if lemma_of[closed] == closed else lemma_of[closed]

    return pc.replace_with_mask(lemmas, is_variant, strings(map(lemma, variants)))


def _map(stage: str, convert: Callable[..., Iterable[str | None]], words: pa.Array) -> pa.Array:
    """`convert` on the words, as lists that are short enough to report progress between."""
    converted: list[str | None] = []
    for start in range(0, len(words), _STEP):
        report(stage, start / len(words))
        converted += convert(words[start : start + _STEP].to_pylist())
    return pa.array(converted, words.type)
