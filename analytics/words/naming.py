"""From what a user types to the name of a term, and the user's merges."""

from collections.abc import Mapping
from dataclasses import dataclass

import pyarrow as pa

from wordbasket.analytics.errors import InputError
from wordbasket.analytics.words.forms import Forms, without_elisions
from wordbasket.analytics.words.joining import JOINER, Joined, typed_tokens
from wordbasket.analytics.words.language import language_of
from wordbasket.analytics.words.strings import fold, position, strings


@dataclass(frozen=True, eq=False)
class Namer:
    """Names terms as they are before any merge. A term's own name always means that term."""

    names: pa.Array
    keys: pa.Array  # the names, folded
    forms: Forms
    joined: Joined
    is_text: bool

    def __call__(self, typed: str) -> str:
        typed = typed.strip()
        if (index := position(self.keys, fold(typed))) is not None:
            return str(self.names[index].as_py())
        if not self.is_text:
            return typed
        words = typed_tokens(typed)
        if position(self.keys, as_typed := JOINER.join(words)) is not None:
            return as_typed
        if (whole := self._reduced(words)) in self.joined.aliases:
            return self.joined.aliases[whole]
        return self.renamed(self._reduced(self._negation(words)), self.joined.aliases)

    def renamed(self, name: str, names: Mapping[str, str]) -> str:
        """A new name also applies after a negator."""
        prefix, _, rest = name.partition(JOINER)
        if prefix in self.joined.prefixes and rest in names:
            name = prefix + JOINER + names[rest]
        return names.get(name, name)

    def _reduced(self, words: list[str]) -> str:
        return JOINER.join(map(self.forms.of, words))

    def _negation(self, words: list[str]) -> list[str]:
        """The words of "was not very helpful" that make up its term."""
        settings = self.forms.settings
        language = language_of(settings.language)
        bare = without_elisions(strings(words), settings).to_pylist()
        prefixes = [language.prefixes[word] for word in bare if word in language.prefixes]
        if not (settings.negation and prefixes):
            return words
        skipped = language.stop_words.union(language.prefixes, language.degree_words.split())
        return [prefixes[0], *(word for word in bare if word not in skipped)]


def read_merges(entries: tuple[str, ...], namer: Namer) -> dict[str, str]:
    """Each merged term's last name: with a=b and b=c, a is counted as c."""
    merges: dict[str, str] = {}
    coined: dict[str, str] = {}  # names that are not in the corpus, by their folded spelling

    def name(side: str) -> str:
        if position(namer.names, known := namer(side)) is not None:
            return known
        return coined.setdefault(fold(side), fold(side) if namer.is_text else side)

    for entry in entries:
        term, target = map(name, _sides(entry, namer))
        target = merges.get(target, target)
        if term != target:
            merges = {old: target if new == term else new for old, new in merges.items()}
            merges[term] = target
    return merges


def _sides(entry: str, namer: Namer) -> tuple[str, str]:
    """The two sides of TERM=NAME. An item may itself hold "=", so a known term decides."""
    signs = [place for place, character in enumerate(entry) if character == "="]
    ways = [(entry[:place].strip(), entry[place + 1 :].strip()) for place in signs]
    ways = [way for way in ways if all(way)]
    if not ways:
        raise InputError(f'Write the merge "{entry}" as TERM=NAME, such as prof=professor.')
    return next((way for way in ways if position(namer.keys, fold(way[0])) is not None), ways[0])
