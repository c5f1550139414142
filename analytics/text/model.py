"""The text model: what is learnt once from a corpus, and is then applied to each shard of it."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Self

import pyarrow as pa
from msgspec.structs import replace

from wordbasket.analytics.settings.words import PRESETS, Preset, PresetName, Words
from wordbasket.analytics.sharding.shards import Shards
from wordbasket.analytics.text import edits, terms
from wordbasket.analytics.text.corpus_tokens import CorpusTokens
from wordbasket.analytics.text.forms import WordForms, tokenizer_for
from wordbasket.analytics.text.joins import JoinedTokens, join_tokens
from wordbasket.analytics.text.language import OTHER_LANGUAGE, language_code
from wordbasket.analytics.text.phrases import Phrase, fit_phrases
from wordbasket.analytics.text.tokens import tokenize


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
    def fit(cls, tokens: CorpusTokens, settings: Words, *, is_text: bool) -> Self:
        """Learn from a corpus, under settings with nothing left unset."""
        forms = WordForms.fit(tokens, fit_settings(settings))
        phrases = fit_phrases(tokens, forms) if settings.phrases else ()
        return cls(settings, is_text, forms, phrases, phrases, {}, frozenset()).with_edits(settings)

    def with_edits(self, settings: Words) -> Self:
        """The model for settings that have the same `fit_settings`. It reads no document."""
        phrases = edits.edit_phrases(self.found_phrases, self.forms, settings)
        namer = edits.TermNamer(self.forms, phrases, self.is_text)
        merges = edits.read_merges(settings.merge, namer)
        drops = frozenset(edits.read_drops(settings.drop, namer, merges))
        learnt = self.is_text, self.forms, self.found_phrases
        return type(self)(settings, *learnt, phrases, merges, drops)

    def join(self, tokens: CorpusTokens) -> JoinedTokens:
        """The slow half of finding the terms, which no merge, drop or restored word changes."""
        return join_tokens(tokens, self.forms, self.phrases)

    def transform(self, joined: JoinedTokens) -> terms.CorpusTerms:
        """The terms of any corpus, from the result of `join`."""
        namer = edits.TermNamer(self.forms, self.phrases, self.is_text)
        return terms.assign_terms(joined, namer, self.merges, self.drops, self.settings)

    def terms_of(self, documents: pa.Array) -> terms.CorpusTerms:
        """The terms of a few new documents, as a corpus in memory."""
        tokens = tokenize(documents, tokenizer_for(self.settings))
        return self.transform(self.join(CorpusTokens.of(Shards.of(tokens, len(tokens)))))


def only(settings: Words, *names: str) -> Words:
    """The named settings, with every other at its default."""
    return Words(**{name: getattr(settings, name) for name in names})


def fit_settings(settings: Words) -> Words:
    """The settings that decide what is learnt from the documents."""
    return only(settings, "language", "stopwords", "forms", "negation", "phrases", "clean")


def preset_name(settings: Words, *, is_text: bool) -> PresetName:
    return settings.preset or ("comments" if is_text else "plain")


def resolve_settings(settings: Words, *, is_text: bool) -> Words:
    """Fill in the preset's switches and language code. Baskets keep only a given stop list."""
    name = preset_name(settings, is_text=is_text)
    language = settings.language or OTHER_LANGUAGE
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
