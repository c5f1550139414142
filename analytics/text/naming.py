"""From what a user types to the name of a term, and the user's merges."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import compress

import pyarrow as pa

from wordbasket.analytics.errors import InputError
from wordbasket.analytics.strings import among, fold, strings
from wordbasket.analytics.text.forms import Forms
from wordbasket.analytics.text.joining import JOINER, Joined, typed_tokens
from wordbasket.analytics.text.negation import CONTENT, grammar_of


@dataclass(frozen=True, eq=False)
class Namer:
    """Names terms as they are before any merge. A term's own name always means that term."""

    names: pa.Array
    keys: pa.Array  # the names, folded
    forms: Forms
    joined: Joined
    is_text: bool

    def __call__(self, typed: Iterable[str]) -> dict[str, str]:
        """The name for each typed text."""
        words = {text: typed_tokens(text) if self.is_text else [] for text in typed}
        spellings = {text: (fold(text.strip()), JOINER.join(words[text])) for text in words}
        known = self.known(each for both in spellings.values() for each in both)
        names = {
            text: known.get(exact) or known.get(joined, "")
            for text, (exact, joined) in spellings.items()
        }
        if not self.is_text:
            return {text: name or text.strip() for text, name in names.items()}
        form_of = self.forms.of(word for text in words if not names[text] for word in words[text])
        return {text: name or self._reduced(words[text], form_of) for text, name in names.items()}

    def known(self, keys: Iterable[str]) -> dict[str, str]:
        """The names that the corpus has, by their folded spelling."""
        found = among(self.keys, keys)
        pairs = zip(
            self.keys.filter(found).to_pylist(), self.names.filter(found).to_pylist(), strict=True
        )
        return dict(pairs)

    def renamed(self, name: str, names: Mapping[str, str]) -> str:
        """A new name also applies after a negator."""
        prefix, _, rest = name.partition(JOINER)
        if prefix in self.joined.prefixes and rest in names:
            name = prefix + JOINER + names[rest]
        return names.get(name, name)

    def _reduced(self, words: list[str], form_of: Mapping[str, str]) -> str:
        """A phrase as it stands, or else a negation less its filler: "was not very helpful"."""
        forms = [form_of[word] for word in words]
        whole = JOINER.join(forms)
        settings, aliases = self.forms.settings, self.joined.aliases
        if len(words) < 2 or whole in aliases or not settings.negation:
            return aliases.get(whole, whole)
        grammar = grammar_of(strings(words), settings)
        prefixes = [grammar.prefixes[number] for number in grammar.prefix if number >= 0]
        content = compress(forms, grammar.roles == CONTENT)
        return self.renamed(JOINER.join([prefixes[0], *content]), aliases) if prefixes else whole


def read_merges(entries: tuple[str, ...], namer: Namer) -> dict[str, str]:
    """Each merged term's last name: with a=b and b=c, a is counted as c."""
    sides = [_sides(entry, namer) for entry in entries]
    names = namer(side for both in sides for side in both)
    known = set(namer.known(map(fold, names.values())).values())
    coined: dict[str, str] = {}  # names that are not in the corpus, by their folded spelling
    for side, name in names.items():
        if name not in known:
            names[side] = coined.setdefault(fold(side), fold(side) if namer.is_text else side)
    merges: dict[str, str] = {}
    for both in sides:
        term, target = (names[side] for side in both)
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
    return next((way for way in ways[1:] if namer.known([fold(way[0])])), ways[0])
