"""The text model: what is learnt once from a corpus, and is then applied to any batch of it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Self

import pyarrow as pa
from msgspec.structs import replace

from wordbasket.analytics.matrix.counts import Counts
from wordbasket.analytics.settings.words import PRESETS, Preset, PresetName, Words
from wordbasket.analytics.text import edits, terms
from wordbasket.analytics.text.forms import WordForms, tokenizer_for
from wordbasket.analytics.text.language import OTHER_LANGUAGE, guess_language, language_code
from wordbasket.analytics.text.phrases import Phrase, fit_phrases
from wordbasket.analytics.text.tokens import Tokens, holds_text, tokenize


@dataclass(frozen=True)
class TextModel:
    """Turns texts or baskets into terms. It holds only settings and words, and can be pickled."""

    settings: Words  # with nothing left unset, and the language as its code
    is_text: bool
    forms: WordForms
    found_phrases: tuple[Phrase, ...]
    phrases: tuple[Phrase, ...]  # after the user's additions and splits
    merges: Mapping[str, str]
    drops: frozenset[str]

    @classmethod
    def fit(
        cls, documents: pa.ChunkedArray, settings: Words, tokens: Sequence[Tokens] = ()
    ) -> Self:
        """Learn from documents whose chunks are the batches. Give `tokens` if they are at hand."""
        settings = resolve_settings(settings, documents)
        batches = documents.chunks or [documents]
        tokens = tokens or [tokenize(batch, tokenizer_for(settings)) for batch in batches]
        forms = WordForms.fit(tokens, fit_settings(settings))
        phrases = fit_phrases(tokens, forms) if settings.phrases else ()
        model = cls(settings, holds_text(documents), forms, phrases, phrases, {}, frozenset())
        return model.with_edits(settings)

    def with_edits(self, settings: Words) -> Self:
        """The model for settings that have the same `fit_settings`. It reads no document."""
        phrases = edits.edit_phrases(self.found_phrases, self.forms, settings)
        namer = edits.TermNamer(self.forms, phrases, self.is_text)
        merges = edits.read_merges(settings.merge, namer)
        drops = frozenset(edits.read_drops(settings.drop, namer, merges))
        learnt = self.is_text, self.forms, self.found_phrases
        return type(self)(settings, *learnt, phrases, merges, drops)

    def join(self, tokens: Tokens) -> terms.JoinedTokens:
        """The slow half of `transform`, which no merge, drop or restored word changes."""
        return terms.join_tokens(tokens, self.forms, self.phrases)

    def transform(self, batch: pa.Array | terms.JoinedTokens) -> terms.TermTokens:
        """The terms of any documents, or of the result of `join`. Their `count()` gives Counts."""
        if not isinstance(batch, terms.JoinedTokens):
            batch = self.join(tokenize(batch, tokenizer_for(self.settings)))
        namer = edits.TermNamer(self.forms, self.phrases, self.is_text)
        return terms.assign_terms(batch, namer, self.merges, self.drops, self.settings)

    def trim(self, counts: Counts) -> Counts:
        """Apply `min_documents` and `max_share` to the merged counts of a whole corpus."""
        max_documents = terms.document_limit(self.settings, counts.n_documents)
        return counts.trim(self.settings.min_documents, max_documents)


def only(settings: Words, *names: str) -> Words:
    """The named settings, with every other at its default."""
    return Words(**{name: getattr(settings, name) for name in names})


def fit_settings(settings: Words) -> Words:
    """The settings that decide what is learnt from the documents."""
    return only(settings, "language", "stopwords", "forms", "negation", "phrases", "clean")


def preset_name(settings: Words, *, is_text: bool) -> PresetName:
    return settings.preset or ("comments" if is_text else "plain")


def resolve_settings(settings: Words, documents: pa.Array | pa.ChunkedArray) -> Words:
    """Fill in the language and the preset's switches. Baskets keep only a user's own stop list."""
    is_text = holds_text(documents)
    name = preset_name(settings, is_text=is_text)
    language = settings.language or (guess_language(documents) if is_text else OTHER_LANGUAGE)
    preset = PRESETS[name if is_text else "plain"]
    switches = {
        switch: getattr(preset, switch)
        for switch in Preset._fields
        if hasattr(settings, switch)
        and not isinstance(chosen := getattr(settings, switch), tuple)
        and (chosen is None or not is_text)
    }
    phrases = settings.add_phrase if is_text else ()
    code = language_code(language)
    return replace(settings, preset=name, language=code, add_phrase=phrases, **switches)
