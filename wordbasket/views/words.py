"""From documents to terms. Each stage is cached by only the settings that it reads."""

from collections.abc import Sequence
from functools import partial

import numpy as np
import pyarrow as pa
from msgspec.structs import replace

from wordbasket.analytics.arrays import Mask
from wordbasket.analytics.errors import Fix, InputError
from wordbasket.analytics.matrix.copies import is_copy
from wordbasket.analytics.matrix.counts import TermCounts
from wordbasket.analytics.matrix.doc_term import DocTermMatrix, doc_term_matrix
from wordbasket.analytics.settings.words import PRESETS, Preset, Words
from wordbasket.analytics.sharding.shards import Shards
from wordbasket.analytics.strings import strings
from wordbasket.analytics.tables.lazy_table import LazyTable
from wordbasket.analytics.text import edits, model
from wordbasket.analytics.text.corpus_tokens import CorpusTokens
from wordbasket.analytics.text.forms import is_stop_word, tokenizer_for
from wordbasket.analytics.text.joins import JoinedTokens
from wordbasket.analytics.text.language import guess_language, language_of
from wordbasket.analytics.text.terms import CorpusTerms
from wordbasket.analytics.text.tokenizer import Tokenizer
from wordbasket.analytics.text.tokens import (
    Chunks,
    ChunkWords,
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
from wordbasket.analytics.text.word_sequence import RunningText
from wordbasket.study import DOCUMENTS, TERMS, Study, view
from wordbasket.views.data import documents


@view(*TERMS)
def word_settings(study: Study) -> Words:
    """The word settings with nothing left to the preset or the data; the language is a code."""
    settings = study.settings.words
    if documents(study).is_text and not settings.language:
        settings = replace(settings, language=_language(study))
    return model.resolve_settings(settings, is_text=documents(study).is_text)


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


def term_tokens(study: Study) -> CorpusTerms:
    """The term of every token of the corpus."""
    return _transformed(_without(study, "min_documents", "max_share"))


@view(*TERMS)
def term_counts(study: Study) -> TermCounts:
    """The documents by the counted terms, after every word setting."""
    return term_tokens(study).count(word_settings(study))


@view(*TERMS)
def term_matrix(study: Study) -> DocTermMatrix:
    """The terms of each document."""
    return doc_term_matrix(term_counts(study))


@view(*TERMS)
def copies(study: Study) -> Mask:
    """Which documents repeat an earlier text of some length. Equal baskets are no copies."""
    if not documents(study).is_text:
        return np.zeros(len(documents(study)), bool)
    return is_copy(term_counts(study), term_tokens(study).tokens.lengths)


@view(*TERMS)
def term_table(study: Study) -> LazyTable:
    """Every counted term, commonest first."""
    return tabulate_terms(term_counts(study))


def running_text(study: Study) -> RunningText:
    """The words of the text in their written order. It is an error for baskets."""
    if not documents(study).is_text:
        raise InputError("This needs running text, and the items of a basket have no order.")
    wanted = "language", "stopwords", "forms", "negation", "clean", "cross_sentences", "restore"
    return _running_text(study, model.only(word_settings(study), *wanted))


@view(*TERMS)
def probable_names(study: Study) -> pa.Array:
    """Lower-cased words and terms that nearly always have a capital in mid-sentence."""
    settings = word_settings(study)
    if not documents(study).is_text or language_of(settings.language).capital_nouns:
        return pa.array([], pa.string())
    return find_names(term_tokens(study), settings)


@view(*DOCUMENTS)
def chunks(study: Study) -> Shards[Chunks]:
    return documents(study).content.shards.map(split_chunks)


@view(*DOCUMENTS)
def chunk_words(study: Study, tokenizer: Tokenizer) -> Shards[ChunkWords]:
    return chunks(study).map(lambda own: find_words(own.texts, tokenizer))


@view(*DOCUMENTS)
def _language(study: Study) -> str:
    return guess_language(documents(study).content)


@view(*DOCUMENTS)
def corpus_tokens(study: Study, tokenizer: Tokenizer) -> CorpusTokens:
    if not documents(study).is_text:
        baskets = documents(study).content.shards
        return CorpusTokens.of(baskets.map(partial(tokenize, tokenizer=tokenizer)))
    tokens = CorpusTokens.of(chunks(study).map(text_tokens, chunk_words(study, tokenizer)))
    if len(tokens.words):
        return tokens
    columns = " and ".join(f'"{name}"' for name in documents(study).table.reading.text)
    plain = chunk_words(study, Tokenizer())
    if tokenizer.clean and any(plain.results("Finding words", lambda own: len(own.words))):
        raise InputError(
            f"There are no words in {columns}, only numbers, links or markup. "
            "Choose another text column, or turn clean off to count those.",
            Fix("Count numbers and links", {"words.clean": False}),
        )
    raise InputError(f"There are no words in {columns}. Choose another text column.")


@view(*DOCUMENTS)
def _running_text(study: Study, settings: Words) -> RunningText:
    return RunningText.of(corpus_tokens(study, tokenizer_for(settings, as_written=True)), settings)


@view(*DOCUMENTS)
def _fitted(study: Study, settings: Words) -> model.TextModel:
    tokens = corpus_tokens(study, tokenizer_for(settings))
    return model.TextModel.fit(tokens, settings, is_text=documents(study).is_text)


@view(*TERMS)
def _joined(study: Study) -> JoinedTokens:
    return text_model(study).join(corpus_tokens(study, tokenizer_for(word_settings(study))))


@view(*TERMS)
def _transformed(study: Study) -> CorpusTerms:
    return text_model(study).transform(_joined(_without(study, "drop", "restore", "merge")))


def _without(study: Study, *names: str) -> Study:
    """These word settings at their defaults, so that a stage that ignores them is not redone."""
    if study.settings.rows.in_theme:  # then they decide which documents there are
        return study
    return study.changed({f"words.{name}": None for name in names})
