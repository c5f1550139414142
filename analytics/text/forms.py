"""The form under which each word is counted: as written, its lemma, or its stem."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from wordbasket.analytics.arrays import Ints, Mask
from wordbasket.analytics.progress import report
from wordbasket.analytics.settings.words import Words
from wordbasket.analytics.strings import among, fold, folded, matching, replaced, strings, unify
from wordbasket.analytics.text.capitals import Capitals
from wordbasket.analytics.text.language import Language, inverted, language_of

_BATCH = 50_000
_NOT_ONE_WORD = "[ .-]"
_ABBREVIATION = r"^..?s$|^\d"  # "pls" is no plural, and "4th" needs no spelling out
_NAME_EVIDENCE = 3  # capitals in mid-sentence that spare a word from lemmas and stems


@dataclass(frozen=True, eq=False)
class Forms:
    """The distinct forms of a corpus's words."""

    words: pa.Array
    names: pa.Array
    of_word: Ints  # for each word, an index into names
    roots: pa.Array  # for each word, its lemma or stem
    settings: Words

    def of(self, words: Iterable[str]) -> dict[str, str]:
        """The form of each folded word, whether the corpus holds it or not."""
        typed = strings(dict.fromkeys(words))
        forms = self._by(self.words, typed)
        if len(forms) < len(typed):
            alone = word_forms(typed, self.settings, Capitals(*np.zeros((3, len(typed)), np.int64)))
            relatives = self._by(self.roots, alone.roots)
            own = alone.names.take(alone.of_word)
            for word, root, form in zip(
                *(x.to_pylist() for x in (typed, alone.roots, own)), strict=True
            ):
                forms.setdefault(word, relatives.get(root, form))
        return forms

    def _by(self, keys: pa.Array, wanted: pa.Array) -> dict[str, str]:
        """The forms of the words whose key is wanted, by that key."""
        found = np.flatnonzero(among(keys, wanted.to_pylist()))
        forms = self.names.take(self.of_word[found])
        return dict(zip(keys.take(found).to_pylist(), forms.to_pylist(), strict=True))


def as_written(words: pa.Array, settings: Words) -> Forms:
    return Forms(words, words, np.arange(len(words), dtype=np.int32), words, settings)


def word_forms(words: pa.Array, settings: Words, capitals: Capitals) -> Forms:
    """Stop words and negators are never reduced, so that each is listed as it was written."""
    language = language_of(settings.language)
    bare = without_elisions(words, settings)
    roots = shown = bare
    if settings.forms != "written":
        fixed = pa.array(on_stop_list(bare, settings) | among(bare, language.prefixes))
        reduced = _reduced(bare, settings, capitals)
        if settings.stopwords == "default":  # "cans" must not vanish with "can"
            reduced = pc.if_else(on_stop_list(reduced, settings), bare, reduced)
        roots = shown = pc.if_else(fixed, bare, reduced)
        if settings.forms == "stems":
            shown = pc.if_else(fixed, bare, _commonest(roots, bare, capitals.total))
    if settings.negation:
        shown = replaced(bare, _plain_negators(language), otherwise=shown)
    names, (of_word,) = unify([shown])
    return Forms(words, names, of_word, roots, settings)


def on_stop_list(words: pa.Array, settings: Words) -> Mask:
    """Which folded words the stop list names, restored or not."""
    if settings.stopwords == "default":
        return is_function_word(words, language_of(settings.language))
    return among(words, typed_words(settings.stopwords))


def is_stop_word(words: pa.Array, settings: Words) -> Mask:
    return on_stop_list(words, settings) & ~among(words, typed_words(settings.restore))


def is_function_word(words: pa.Array, language: Language) -> Mask:
    spared = among(words, [*language.not_function_words.split(), *language.prefixes])
    return among(words, language.stop_words) | matching(words, language.function_pattern) & ~spared


def typed_words(typed: tuple[str, ...] | str | None) -> list[str]:
    return [fold(word.strip()) for word in typed] if isinstance(typed, tuple) else []


def without_elisions(words: pa.Array, settings: Words) -> pa.Array:
    """French "l'eau" as "eau", if any setting asks for more than words as written."""
    elisions = language_of(settings.language).elisions.split()
    wanted = settings.stopwords == "default" or settings.forms != "written" or settings.negation
    if not (elisions and wanted):
        return words
    return pc.replace_substring_regex(words, f"^(?:(?:{'|'.join(elisions)})')+(.)", r"\1")


def _plain_negators(language: Language) -> dict[str, str]:
    unsure = language.needs_opener.split()
    return {word: prefix for word, prefix in language.prefixes.items() if word not in unsure}


def _reduced(words: pa.Array, settings: Words, capitals: Capitals) -> pa.Array:
    language = language_of(settings.language)
    if language.possessive:
        words = pc.replace_substring_regex(words, f"(.){language.possessive}$", r"\1")
    if settings.forms == "stems":
        reduced = _stems(words, language)
    else:
        reduced = _lemmas(words, settings, capitals.capital * 2 > capitals.inside)
    if language.capital_nouns:
        return reduced
    return pc.if_else(capitals.names(_NAME_EVIDENCE), words, reduced)


def _stems(words: pa.Array, language: Language) -> pa.Array:
    if not language.stemmer:
        return words
    import Stemmer

    stemmer = Stemmer.Stemmer(language.stemmer, maxCacheSize=0)
    stems: list[str] = []
    for start in range(0, len(words), _BATCH):
        report("Finding stems", start / len(words))
        stems += stemmer.stemWords(words[start : start + _BATCH].to_pylist())
    return strings(stems)


def _lemmas(words: pa.Array, settings: Words, capitalised: Mask) -> pa.Array:
    """Dictionary lemmas only: guessing from a word's ending mangles names and misspellings."""
    language = language_of(settings.language)
    if not language.has_lemmas:
        return words
    from simplemma.strategies import DEFAULT_DICTIONARY_FACTORY

    lemma = DEFAULT_DICTIONARY_FACTORY.get_dictionary(str(settings.language)).get
    found: list[str | None] = []
    for start in range(0, len(words), _BATCH):
        report("Finding lemmas", start / len(words))
        batch = words[start : start + _BATCH].to_pylist()
        if language.capital_nouns:
            found += [
                lemma(word.capitalize()) if noun else lemma(word) or lemma(word.capitalize())
                for word, noun in zip(batch, capitalised[start : start + _BATCH], strict=True)
            ]
        else:
            found += map(lemma, batch)
    lemmas = folded(pc.coalesce(pa.array(found, words.type), words))
    kept = among(words, language.keep.split()) | matching(words, language.keep_pattern)
    kept |= matching(lemmas, _NOT_ONE_WORD) | matching(words, _ABBREVIATION)
    lemmas = pc.if_else(kept, words, lemmas)
    return replaced(words, inverted(language.lemmas), otherwise=lemmas)


def _commonest(stems: pa.Array, words: pa.Array, counts: Ints) -> pa.Array:
    """For each word, the commonest word with the same stem."""
    groups = stems.dictionary_encode().indices.to_numpy()
    order = np.argsort(-counts, kind="stable")
    _, firsts = np.unique(groups[order], return_index=True)
    return words.take(order[firsts][groups])
