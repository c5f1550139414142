"""Find the documents, and the stretches of text, that the entries of a theme match."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property, reduce
from itertools import filterfalse
from typing import NamedTuple

import numpy as np

from wordbasket.analytics.arrays import Ints, Mask, intersect_sorted, rows_at
from wordbasket.analytics.sharding.column import ShardedColumn
from wordbasket.analytics.strings import name_key
from wordbasket.analytics.text.passages import CharacterRange, Excerpt
from wordbasket.analytics.text.terms import CorpusTerms
from wordbasket.analytics.themes.codebook import is_exclusion
from wordbasket.analytics.themes.literals import literal_documents, literal_marks
from wordbasket.analytics.themes.patterns import PartReader
from wordbasket.analytics.themes.search import Search, Stretches

_PLUS = re.compile(r"\s\+\s|(?<=[^\W_])\+(?=[^\W_])")


class Entry(NamedTuple):
    parts: tuple[str, ...]  # the words or phrases that must all occur
    excludes: bool
    absent: tuple[str, ...] = ()  # those that must not: wait + -room


@dataclass(frozen=True, eq=False)
class Matcher:
    """Matches entries in one corpus. It remembers each word, so an edit pays only for new ones."""

    terms: CorpusTerms
    texts: ShardedColumn
    _entries: dict[str, Entry] = field(default_factory=dict, init=False)
    _documents: dict[str, Ints] = field(default_factory=dict, init=False)

    @cached_property
    def reader(self) -> PartReader:
        return PartReader(self.terms)

    def parse(self, entry: str) -> Entry:
        if entry not in self._entries:
            self._entries[entry] = self._parse(entry)
        return self._entries[entry]

    def _parse(self, entry: str) -> Entry:
        """An item of a basket is meant as it stands, even if it has a sign in its name."""
        is_text = self.terms.namer.is_text
        if not is_text and self.terms.find(entry) is not None:
            return Entry((entry,), excludes=False)
        text = entry[1:].strip() if is_exclusion(entry) else entry
        parts = _PLUS.split(text) if is_text or self.terms.find(text) is None else [text]
        first, *others = map(str.strip, parts)
        absent = tuple(part[1:].strip() for part in others if is_exclusion(part))
        return Entry((first, *filterfalse(is_exclusion, others)), is_exclusion(entry), absent)

    def including(self, entries: Iterable[str]) -> list[str]:
        """The entries that bring documents in, without those that rule documents out."""
        return [entry for entry in entries if not self.parse(entry).excludes]

    def prepare(self, entries: Iterable[str]) -> None:
        """Look for all these entries in one pass, which is quicker than one at a time."""
        parts = {part for each in map(self.parse, entries) for part in each.parts + each.absent}
        parts = {part for part in parts if part not in self._documents}
        for part in filter(self.reader.is_literal, parts):
            self._documents[part] = literal_documents(self.texts, part)
        if words := list(filterfalse(self.reader.is_literal, parts)):
            shards = self.terms.shards
            by_part = zip(*shards.results("Coding", self._search(words).documents), strict=True)
            self._documents.update(zip(words, map(shards.renumbered, by_part), strict=True))

    def _search(self, parts: Iterable[str]) -> Search:
        patterns = {part: self.reader.patterns_of(part) for part in parts}
        return Search(patterns, bool(self.terms.merges))

    def entry_documents(self, entry: str) -> Ints:
        """The documents that have all of the entry's parts, in order."""
        self.prepare([entry])
        parts, _, absent = self.parse(entry)
        found = reduce(intersect_sorted, (self._documents[part] for part in parts))
        for part in absent:
            found = np.setdiff1d(found, self._documents[part], assume_unique=True)
        return found

    def has_any(self, entries: Sequence[str], *, excluding: bool = False) -> Mask:
        """Which documents match one of the entries that do not exclude, or of those that do."""
        self.prepare(entries)
        found = np.zeros(len(self.terms.tokens), bool)
        for entry in entries:
            if self.parse(entry).excludes == excluding:
                found[self.entry_documents(entry)] = True
        return found

    def has_theme(self, entries: Sequence[str]) -> Mask:
        return self.has_any(entries) & ~self.has_any(entries, excluding=True)

    def stretches(self, entries: Sequence[str], documents: Ints, excerpt: Excerpt) -> Stretches:
        """Where the entries' words stand in an excerpt of some documents, which are in order."""
        self.prepare(entries)
        parts = {part for entry in entries for part in self.parse(entry).parts}
        uses = dict(self._search(parts).uses(excerpt.terms, excerpt.documents))
        found = [Stretches(documents[:0], documents[:0])]
        for entry in entries:
            matching = intersect_sorted(documents, self.entry_documents(entry))
            holders = excerpt.documents[np.searchsorted(documents, matching)]
            for start, end in map(uses.__getitem__, self.parse(entry).parts):
                kept = np.isin(rows_at(excerpt.terms.tokens.offsets, start), holders)
                found.append(Stretches(start[kept], end[kept]))
        return Stretches(*map(np.concatenate, zip(*found, strict=True)))

    def literal_marks(
        self, entries: Sequence[str], document: int, text: str
    ) -> Iterator[CharacterRange]:
        """Where a document has those parts of its entries that `stretches` cannot find."""
        for entry in entries:
            for part in filter(self.reader.is_literal, self.parse(entry).parts):
                if document in self.entry_documents(entry):
                    yield from literal_marks(text, part)

    def implies(self, entry: str, other: str) -> bool:
        """Whether the words of one entry are enough for a match of the other."""
        own, wanted = self.parse(entry), self.parse(other)
        if wanted.absent:
            return name_key(entry) == name_key(other)
        return all(
            any(self.reader.contains(mine, part) for mine in own.parts) for part in wanted.parts
        )

    def term_names(self, entries: Iterable[str]) -> set[str]:
        """The terms that the entries are made of."""
        parts = (part for entry in entries for part in self.parse(entry).parts)
        return {name for part in parts for name in self.reader.term_names(part)}
