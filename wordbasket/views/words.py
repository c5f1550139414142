"""From documents to terms. Each stage is cached by only the settings that it reads."""

import pyarrow as pa
from msgspec.structs import replace

from wordbasket.analytics.errors import Fix, InputError
from wordbasket.analytics.matrix.counts import Counts
from wordbasket.analytics.settings.words import PRESETS, Preset, Words
from wordbasket.analytics.tables.lazy_table import LazyTable
from wordbasket.analytics.text.capitals import Capitals, count_capitals
from wordbasket.analytics.text.chunks import Chunks, split
from wordbasket.analytics.text.coding import Coding, code_tokens
from wordbasket.analytics.text.forms import Forms, as_written, word_forms
from wordbasket.analytics.text.joining import Joined, join_words
from wordbasket.analytics.text.language import OTHER, language_code, language_of
from wordbasket.analytics.text.lexicon import Lexicon, read_chunks
from wordbasket.analytics.text.names import find_names
from wordbasket.analytics.text.switches import for_texts, guess_language, preset_name, with_preset
from wordbasket.analytics.text.terms import count_terms
from wordbasket.analytics.text.tokens import Tokens, basket_tokens, text_tokens
from wordbasket.analytics.text.vocabulary import term_listing
from wordbasket.analytics.text.word_sequence import WordSequence, sequence_of
from wordbasket.study import DOCUMENTS, TERMS, Study, view
from wordbasket.views.data import documents


@view(*TERMS)
def word_settings(study: Study) -> Words:
    """The word settings with nothing left to the preset or the data; the language is a code."""
    found, words = documents(study), study.settings.words
    if found.is_text:
        return for_texts(replace(words, language=words.language or _language(study)), found.content)
    return replace(
        with_preset(words, is_text=False), language=language_code(words.language or OTHER)
    )


def preset(study: Study) -> Preset:
    return PRESETS[preset_name(study.settings.words, is_text=documents(study).is_text)]


@view(*TERMS)
def term_counts(study: Study) -> Counts:
    return count_terms(coding(study), word_settings(study))


@view(*TERMS)
def term_table(study: Study) -> LazyTable:
    """Every counted term, commonest first."""
    return term_listing(term_counts(study))


def word_sequence(study: Study) -> WordSequence:
    if not documents(study).is_text:
        raise InputError("This needs running text, and the items of a basket have no order.")
    wanted = "language", "stopwords", "forms", "negation", "clean", "cross_sentences", "restore"
    return _running(study, _only(word_settings(study), *wanted))


@view(*TERMS)
def probable_names(study: Study) -> pa.Array:
    """Lower-cased words and terms that nearly always have a capital in mid-sentence."""
    settings = word_settings(study)
    if not documents(study).is_text or language_of(settings.language).capital_nouns:
        return pa.array([], pa.string())
    return find_names(coding(study), _capitals(study, bool(settings.clean)), settings)


def coding(study: Study) -> Coding:
    return _coding(study, replace(word_settings(study), min_documents=1, max_share=1.0))


def forms(study: Study) -> Forms:
    wanted = "language", "stopwords", "forms", "negation", "clean"
    return _forms(study, _only(word_settings(study), *wanted))


@view(*DOCUMENTS)
def chunks(study: Study) -> Chunks:
    return split(documents(study).content)


@view(*DOCUMENTS)
def lexicon(study: Study, clean: bool) -> Lexicon:
    return read_chunks(chunks(study).names, clean=clean)


@view(*DOCUMENTS)
def _language(study: Study) -> str:
    return guess_language(documents(study).content)


@view(*DOCUMENTS)
def _tokens(study: Study, clean: bool) -> Tokens:
    found = documents(study)
    if not found.is_text:
        return basket_tokens(found.content)
    tokens = text_tokens(chunks(study), lexicon(study, clean))
    if not len(tokens.ids):
        raise _no_words(study, clean)
    return tokens


@view(*DOCUMENTS)
def _capitals(study: Study, clean: bool) -> Capitals:
    return count_capitals(_tokens(study, clean))


@view(*DOCUMENTS)
def _running(study: Study, settings: Words) -> WordSequence:
    return sequence_of(_tokens(study, bool(settings.clean)), settings)


@view(*DOCUMENTS)
def _forms(study: Study, settings: Words) -> Forms:
    clean = bool(settings.clean)
    words = _tokens(study, clean).words
    if settings.forms == "written" and settings.stopwords != "default" and not settings.negation:
        return as_written(words, settings)
    return word_forms(words, settings, _capitals(study, clean))


@view(*DOCUMENTS)
def _joined(study: Study, settings: Words) -> Joined:
    return join_words(_tokens(study, bool(settings.clean)), forms(study), settings)


@view(*DOCUMENTS)
def _coding(study: Study, settings: Words) -> Coding:
    tokens = _tokens(study, bool(settings.clean))
    joined = _joined(study, replace(settings, drop=(), restore=(), merge=()))
    return code_tokens(tokens, forms(study), joined, settings, is_text=documents(study).is_text)


def _only(settings: Words, *names: str) -> Words:
    return Words(**{name: getattr(settings, name) for name in names})


def _no_words(study: Study, clean: bool) -> InputError:
    columns = " and ".join(f'"{name}"' for name in documents(study).table.reading.text)
    if clean and len(lexicon(study, False).words):
        return InputError(
            f"There are no words in {columns}, only numbers, links or markup. "
            "Choose another text column, or turn clean off to count those.",
            Fix("Count numbers and links", {"words.clean": False}),
        )
    return InputError(f"There are no words in {columns}. Choose another text column.")
