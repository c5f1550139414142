"""Read the user's edits: from what was typed to the phrases, merges and drops that it means."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import compress
from typing import NamedTuple

from wordbasket.analytics.errors import InputError
from wordbasket.analytics.settings.words import Words
from wordbasket.analytics.strings import fold, fold_each, is_in, strings
from wordbasket.analytics.text.forms import WordForms, folded_list, tokenizer_for
from wordbasket.analytics.text.language import Language, language_of
from wordbasket.analytics.text.negation import CONTENT, word_classes
from wordbasket.analytics.text.phrases import JOINER, Phrase, phrase_of


def typed_words(typed: str, settings: Words) -> list[str]:
    """The words of what a user typed, where an underscore is a space."""
    return tokenizer_for(settings).typed_words(typed.replace(JOINER, " "))


def phrase_words(typed: str, settings: Words) -> list[str]:
    """The words of an added phrase. It is an error if there are fewer than two."""
    if len(words := typed_words(typed, settings)) < 2:
        raise InputError(f'The added phrase "{typed}" needs at least two words.')
    return words


def phrase_forms(typed: str, forms: WordForms) -> tuple[str, ...]:
    """The forms of a typed phrase's words: the same for "office hours" and office_hour."""
    form_of = _forms_of([typed], forms)
    return tuple(form_of[word] for word in typed_words(typed, forms.settings))


def edit_phrases(found: Sequence[Phrase], forms: WordForms, settings: Words) -> tuple[Phrase, ...]:
    """The added phrases, longest first, and then the found ones, less those that are split."""
    form_of = _forms_of([*settings.add_phrase, *settings.split_phrase], forms)
    phrases = {}
    for typed in sorted(settings.add_phrase, key=lambda typed: -len(typed_words(typed, settings))):
        words = phrase_words(typed, settings)
        phrase = phrase_of(strings(words), [form_of[word] for word in words], forms, added=True)
        phrases[phrase.forms] = phrase
    phrases |= {phrase.forms: phrase for phrase in found if phrase.forms not in phrases}
    split = set(folded_list(settings.split_phrase, settings))
    for words in (typed_words(typed, settings) for typed in settings.split_phrase):
        split |= {JOINER.join(words), JOINER.join(form_of[word] for word in words)}
    return tuple(p for p in phrases.values() if split.isdisjoint([p.name, JOINER.join(p.forms)]))


def _forms_of(typed: Iterable[str], forms: WordForms) -> dict[str, str]:
    words = [word for text in typed for word in typed_words(text, forms.settings)]
    if not words:
        return {}
    return dict(zip(words, forms.transform(strings(words)).to_pylist(), strict=True))


class TermNamer(NamedTuple):
    """Gives the term that a typed word, phrase or item is counted as, before any merge."""

    forms: WordForms
    phrases: tuple[Phrase, ...]
    is_text: bool

    @property
    def settings(self) -> Words:
        """The settings that the forms were fitted with. They have no edits."""
        return self.forms.settings

    @property
    def language(self) -> Language:
        return language_of(self.settings.language)

    @property
    def prefixes(self) -> list[str]:
        """What a negated term can start with."""
        return list(self.language.negators) if self.settings.negation else []

    def fold(self, typed: str) -> str:
        return tokenizer_for(self.settings).fold(typed)

    def names(self, typed: Sequence[str]) -> dict[str, str]:
        """The term for each typed text. A term's own name always means that term."""
        keys = {text: self.fold(text.strip()) for text in typed}
        known = self.known(list(keys.values()))
        if not self.is_text:
            return {text: known.get(key, text.strip()) for text, key in keys.items()}
        form_of = _forms_of((text for text, key in keys.items() if key not in known), self.forms)
        return {text: known.get(key) or self._name(text, form_of) for text, key in keys.items()}

    def known(self, keys: Sequence[str]) -> dict[str, str]:
        """Those keys that are a folded form, phrase or negation of one, each with its term."""
        if not keys:
            return {}
        bases = {key: self.split_negation(key)[1] for key in keys}
        forms = self.forms.forms.dictionary
        present = is_in(forms if self.is_text else fold_each(forms), [*bases, *bases.values()])
        terms = [*forms.filter(present).to_pylist(), *(phrase.name for phrase in self.phrases)]
        known = {fold(term): term for term in terms}
        return {key: known.get(key, key) for key in keys if key in known or bases[key] in known}

    def split_negation(self, name: str) -> tuple[str, str]:
        """The term not_clear as "not_" and "clear". Any other has an empty first part."""
        prefix, _, base = name.partition(JOINER)
        return (prefix + JOINER, base) if base and prefix in self.prefixes else ("", name)

    def renamed(self, name: str, new_names: Mapping[str, str]) -> str:
        """The term's new name, if it has one. A new name also applies after a negator."""
        prefix, base = self.split_negation(name)
        name = prefix + new_names.get(base, base) if prefix else name
        return new_names.get(name, name)

    def _name(self, typed: str, form_of: Mapping[str, str]) -> str:
        """The term for a typed phrase or negation: "was not very helpful" gives not_helpful."""
        words = typed_words(typed, self.settings)
        forms = [form_of[word] for word in words]
        whole = JOINER.join(forms)
        phrases = {JOINER.join(phrase.forms): phrase.name for phrase in self.phrases}
        is_phrase = whole in phrases or self.split_negation(whole)[1] in phrases
        if len(words) < 2 or is_phrase:
            return phrases.get(whole) or self.renamed(whole, phrases)
        classes = word_classes(strings(words), self.settings)
        content = list(compress(forms, classes.roles == CONTENT))
        negators = classes.prefix[classes.prefix >= 0]
        if len(negators) and self.prefixes:
            return self.renamed(JOINER.join([self.prefixes[negators[0]], *content]), phrases)
        has_particle = len(content) == 1 and not len(negators) and " " not in typed.strip()
        is_analysed = tokenizer_for(self.settings).dictionary_forms
        return content[0] if has_particle and is_analysed else whole


def read_merges(entries: Sequence[str], namer: TermNamer) -> dict[str, str]:
    """Each merged term's final name: with a=b and b=c, a is counted as c."""
    pairs = [_sides(entry, namer) for entry in entries]
    names = namer.names([side for pair in pairs for side in pair])
    known = set(namer.known([fold(name) for name in names.values()]).values())
    new_names: dict[str, str] = {}  # those that are not in the corpus, by their folded spelling
    for side, name in names.items():
        if name not in known:
            key = namer.fold(side)
            names[side] = new_names.setdefault(key, key if namer.is_text else side)
    merges: dict[str, str] = {}
    for pair in pairs:
        term, target = (names[side] for side in pair)
        target = merges.get(target, target)
        if term != target:
            merges = {old: target if new == term else new for old, new in merges.items()}
            merges[term] = target
    return merges


def _sides(entry: str, namer: TermNamer) -> tuple[str, str]:
    """The two sides of TERM=NAME. An item may itself hold "=", so a known term decides."""
    ways = ways_to_read_merge(entry)
    return next((way for way in ways[1:] if namer.known([fold(way[0])])), ways[0])


def ways_to_read_merge(entry: str) -> list[tuple[str, str]]:
    """Each way to split an entry as TERM=NAME. It is an error if there is none."""
    signs = [place for place, character in enumerate(entry) if character == "="]
    ways = [(entry[:place].strip(), entry[place + 1 :].strip()) for place in signs]
    if not (ways := [way for way in ways if all(way)]):
        raise InputError(f'Write the merge "{entry}" as TERM=NAME, such as prof=professor.')
    return ways


def merges_that_hide(
    entries: Sequence[str], namer: TermNamer, is_hidden: Callable[[str], bool]
) -> dict[str, tuple[str, str]]:
    """The entries that give a term a hidden name, though its own is not, each with the two."""
    merges = read_merges(entries, namer)
    typed = {entry: _sides(entry, namer)[0] for entry in entries}
    names = namer.names(list(typed.values()))
    terms = {entry: names[side] for entry, side in typed.items() if names[side] in merges}
    return {
        entry: (term, merges[term])
        for entry, term in terms.items()
        if is_hidden(fold(merges[term])) and not is_hidden(fold(term))
    }


def read_drops(entries: tuple[str, ...], namer: TermNamer, merges: Mapping[str, str]) -> set[str]:
    """The folded names of the dropped terms. A name that a merge gave means itself."""
    given = {fold(name) for name in merges.values()}
    names = namer.names(folded_list(entries, namer.settings))
    return {
        typed if given & {typed, namer.split_negation(typed)[1]} else fold(name)
        for typed, name in names.items()
    }
