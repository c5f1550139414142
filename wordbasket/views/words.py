"""From documents to terms. Each stage is cached by only the settings that it reads."""

from collections.abc import Sequence

import numpy as np
import pyarrow as pa
from msgspec.structs import replace

from wordbasket.analytics.arrays import Mask
from wordbasket.analytics.errors import Fix, InputError
from wordbasket.analytics.matrix.copies import is_copy
from wordbasket.analytics.matrix.counts import Counts
from wordbasket.analytics.matrix.doc_term import DocTermMatrix, doc_term_matrix
from wordbasket.analytics.settings.words import PRESETS, Preset, Words
from wordbasket.analytics.strings import strings
from wordbasket.analytics.tables.lazy_table import LazyTable
from wordbasket.analytics.text import edits, model
from wordbasket.analytics.text.forms import is_stop_word, tokenizer_for, word_counts
from wordbasket.analytics.text.language import guess_language, language_of
from wordbasket.analytics.text.terms import JoinedTokens, TermTokens
from wordbasket.analytics.text.tokenizer import Tokenizer
from wordbasket.analytics.text.tokens import (
    Chunks,
    ChunkWords,
    Tokens,
    find_words,
    split_chunks,
    text_tokens,
    tokenize,
)
from wordbasket.analytics.text.unusable_edits import (
    UnusableEdit,
    hiding_merge,
    malformed_edits,
    removal_of,
)
from wordbasket.analytics.text.vocabulary import find_names, tabulate_terms
from wordbasket.analytics.text.word_sequence import WordSequence, to_sequence
from wordbasket.study import DOCUMENTS, TERMS, Study, view
from wordbasket.views.data import documents


@view(*TERMS)
def word_settings(study: Study) -> Words:
    """The word settings with nothing left to the preset or the data; the language is a code."""
    settings = study.settings.words
    if documents(study).is_text and not settings.language:
        settings = replace(settings, language=_language(study))
    return model.resolve_settings(settings, documents(study).content)


def preset(study: Study) -> Preset:
    return PRESETS[model.preset_name(study.settings.words, is_text=documents(study).is_text)]


@view(*TERMS)
def text_model(study: Study) -> model.TextModel:
    """The model of all the documents. The user's edits do not fit it again."""
    return _model_without(study, unusable_edits(study))


@view(*TERMS)
def unusable_edits(study: Study) -> tuple[UnusableEdit, ...]:
    """The merges and added phrases that are passed over. Only a stored project can hold any."""
    if not (study.settings.words.merge or study.settings.words.add_phrase):
        return ()
    settings = word_settings(study)
    found = [*malformed_edits(settings)]
    if settings.merge:
        edited = _model_without(study, found)
        hiding = edits.merges_that_hide(
            edited.settings.merge,
            edits.TermNamer(edited.forms, edited.phrases, edited.is_text),
            lambda name: bool(is_stop_word(strings([name]), settings)[0]),
        )
        found += [hiding_merge(entry, *names, "a stop word") for entry, names in hiding.items()]
    return tuple(found)


def _model_without(study: Study, unusable: Sequence[UnusableEdit]) -> model.TextModel:
    settings = word_settings(study.changed(removal_of(unusable)))
    return _fitted(study, model.fit_settings(settings)).with_edits(settings)


def term_tokens(study: Study) -> TermTokens:
    """The term of every token of the corpus."""
    return _transformed(_without(study, "min_documents", "max_share"))


@view(*TERMS)
def term_counts(study: Study) -> Counts:
    """The documents by the counted terms, after every word setting."""
    return text_model(study).trim(term_tokens(study).count())


@view(*TERMS)
def term_matrix(study: Study) -> DocTermMatrix:
    """The terms of each document."""
    counts = term_counts(study)
    return doc_term_matrix(counts.names, counts.matrix)


@view(*TERMS)
def copies(study: Study) -> Mask:
    """Which documents repeat an earlier text of some length. Equal baskets are no copies."""
    words = np.diff(term_tokens(study).tokens.offsets)
    return is_copy(term_counts(study), words) & documents(study).is_text


@view(*TERMS)
def term_table(study: Study) -> LazyTable:
    """Every counted term, commonest first."""
    return tabulate_terms(term_counts(study))


def word_sequence(study: Study) -> WordSequence:
    """The words of the text in their written order. It is an error for baskets."""
    if not documents(study).is_text:
        raise InputError("This needs running text, and the items of a basket have no order.")
    wanted = "language", "stopwords", "forms", "negation", "clean", "cross_sentences", "restore"
    return _sequence(study, model.only(word_settings(study), *wanted))


@view(*TERMS)
def probable_names(study: Study) -> pa.Array:
    """Lower-cased words and terms that nearly always have a capital in mid-sentence."""
    settings = word_settings(study)
    if not documents(study).is_text or language_of(settings.language).capital_nouns:
        return pa.array([], pa.string())
    return find_names(term_tokens(study), word_counts(term_tokens(study).tokens), settings)


@view(*DOCUMENTS)
def chunks(study: Study) -> Chunks:
    return split_chunks(documents(study).content)


@view(*DOCUMENTS)
def chunk_words(study: Study, tokenizer: Tokenizer) -> ChunkWords:
    return find_words(chunks(study).texts, tokenizer)


@view(*DOCUMENTS)
def _language(study: Study) -> str:
    return guess_language(documents(study).content)


@view(*DOCUMENTS)
def _tokens(study: Study, tokenizer: Tokenizer) -> Tokens:
    if not documents(study).is_text:
        return tokenize(documents(study).content, tokenizer)
    if len(chunk_words(study, tokenizer).words):
        return text_tokens(chunks(study), chunk_words(study, tokenizer))
    columns = " and ".join(f'"{name}"' for name in documents(study).table.reading.text)
    if tokenizer.clean and len(chunk_words(study, Tokenizer()).words):
        raise InputError(
            f"There are no words in {columns}, only numbers, links or markup. "
            "Choose another text column, or turn clean off to count those.",
            Fix("Count numbers and links", {"words.clean": False}),
        )
    raise InputError(f"There are no words in {columns}. Choose another text column.")


@view(*DOCUMENTS)
def _sequence(study: Study, settings: Words) -> WordSequence:
    return to_sequence(_tokens(study, tokenizer_for(settings, as_written=True)), settings)


@view(*DOCUMENTS)
def _fitted(study: Study, settings: Words) -> model.TextModel:
    tokens = _tokens(study, tokenizer_for(settings))
    return model.TextModel.fit(documents(study).content, settings, [tokens])


@view(*TERMS)
def _joined(study: Study) -> JoinedTokens:
    return text_model(study).join(_tokens(study, tokenizer_for(word_settings(study))))


@view(*TERMS)
def _transformed(study: Study) -> TermTokens:
    return text_model(study).transform(_joined(_without(study, "drop", "restore", "merge")))


def _without(study: Study, *names: str) -> Study:
    """These word settings at their defaults, so that a stage that ignores them is not redone."""
    if study.settings.rows.in_theme:  # then they decide which documents there are
        return study
    return study.changed({f"words.{name}": None for name in names})
