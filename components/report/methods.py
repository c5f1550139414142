"""A methods paragraph that can be pasted into a paper."""

import platform
from collections.abc import Collection, Iterator
from importlib.metadata import version

from wordbasket.analytics.settings.options import value_at
from wordbasket.analytics.text.forms import tokenizer_for
from wordbasket.analytics.text.language import language_of, languages_in
from wordbasket.analytics.themes.codebook import join_entries
from wordbasket.analytics.wording import counted, listed
from wordbasket.commands import options_of
from wordbasket.components.report.groups import draws_keyness
from wordbasket.components.report.section import as_handed_on
from wordbasket.export.provenance import fingerprint
from wordbasket.study import Study
from wordbasket.views import data
from wordbasket.views.codebook import codebook
from wordbasket.views.data import nouns
from wordbasket.views.effective_settings import effective_value
from wordbasket.views.long_rows import split_sentence, with_passages
from wordbasket.views.matrix import counts_themes
from wordbasket.views.mining import thresholds
from wordbasket.views.network import pair_thresholds
from wordbasket.views.rules import rule_miner
from wordbasket.views.words import word_settings

_LIBRARIES = ("mlxtend", "pandas", "scipy", "networkx", "icu4py", "simplemma")
_OTHER_SECTIONS = {
    "rules": ("outcome", "rules"),
    "the network": ("pairs", "network"),
    "groups": ("grouping.group_cuts", "scoring.bigrams"),
}
_ALREADY_STATED = (
    "rules.confidence",
    "rules.hide_redundant",
    "pairs.phi",
    "pairs.min_count",
    "pairs.significant",
)
_MINERS = {"apriori": "mlxtend's Apriori", "eclat": "Eclat"}


def methods(study: Study, sections: Collection[str] = ()) -> str:
    """`sections` are those that the report has."""
    split = with_passages(study)
    parts = (
        _corpus(study),
        _words(split),
        _themes(split),
        _theme_methods(split, sections),
        _measures(split),
        _groups(study) if "groups" in sections else (),
        _software(study),
    )
    return " ".join(sentence for part in parts for sentence in part)


def _corpus(study: Study) -> Iterator[str]:
    rows, total = study.settings.rows, len(data.documents(study))
    read = counted(data.ledger(study)["read"], "rows")
    steps = [f"keeping rows with {listed(rows.where)}"] if rows.where else []
    steps += [f"keeping those with the theme {' or '.join(rows.in_theme)}"] * bool(rows.in_theme)
    steps += ["removing duplicates"] * rows.drop_duplicates
    unit = f"runs of {rows.split_words} words" if rows.split == "words" else rows.split
    steps += [f"splitting rows into {unit}"] * rows.is_split
    after = f", after {listed(steps)}" if steps else ""
    yield f"The {read} of {study.source.name} gave {counted(total, nouns(study).documents)}{after}."
    yield from (as_handed_on(study, sentence) for sentence, _ in data.omissions(study).values())
    if sentence := split_sentence(study):
        yield f"{sentence} Groups were compared by whole rows."


def _themes(study: Study) -> Iterator[str]:
    if counts_themes(study) or study.settings.rows.in_theme:
        themes = (f"{name} ({join_entries(each)})" for name, each in codebook(study).themes.items())
        yield f"The themes were: {'; '.join(themes)}."


def _theme_methods(study: Study, sections: Collection[str]) -> Iterator[str]:
    noun = nouns(study)
    if "themes" in sections and not study.settings.themes.theme:
        yield f"Themes were suggested from Louvain communities of {noun.words} linked by phi."
    compared = {"drivers": "poor scores", "trends": "changes over time"}
    if named := [what for section, what in compared.items() if section in sections]:
        yield (
            f"{listed(named).capitalize()} were judged by the Cochran-Mantel-Haenszel test, among "
            f"{noun.documents} of a similar length."
        )


def _words(study: Study) -> Iterator[str]:
    words = word_settings(study)
    if nouns(study).is_text:
        languages = languages_in(words.language)
        main, with_lists = languages[0], [each.name for each in languages if each.has_stop_words]
        has_forms = {"lemmas": main.has_lemmas, "stems": bool(main.stemmer)}
        tokenizer = tokenizer_for(words)
        forms = "dictionary forms" if tokenizer.dictionary_forms else str(words.forms)
        forms = f"{main.name} {forms}" if len(languages) > 1 else forms
        own, default = isinstance(words.stopwords, tuple), words.stopwords == "default"
        steps = {
            "lower-cased": True,
            f"split into words by {tokenizer.analyser or 'ICU'}": True,
            "cleared of links, markup and bare numbers": words.clean,
            f"cleared of {listed(with_lists or [''])} function words": default and bool(with_lists),
            f"cleared of a list of {len(words.stopwords or ()):,} stop words": own,
            f"reduced to {forms}": tokenizer.dictionary_forms or has_forms.get(str(words.forms)),
        }
        yield f"Text was {listed([step for step, taken in steps.items() if taken])}."
        joins = ["negations"] * bool(words.negation and language_of(words.language).negators)
        joins += ["fixed phrases"] * bool(words.phrases)
        if joins:
            yield f"{listed(joins).capitalize()} were counted as single terms."
    edits = words.drop + words.restore + words.merge + words.add_phrase + words.split_phrase
    if edits:
        yield f"The settings below list {counted(len(edits), 'edits')} to the vocabulary."
    noun = nouns(study)
    left_out = f"{noun.words.capitalize()} found in"
    if words.min_documents > 1:
        yield f"{left_out} fewer than {counted(words.min_documents, noun.documents)} were left out."
    if words.max_share < 1:
        yield f"{left_out} over {words.max_share * 100:g}% of {noun.documents} were left out."


def _measures(study: Study) -> Iterator[str]:
    limits, (phi, min_count, tested) = thresholds(study), pair_thresholds(study)
    noun = nouns(study)._replace(counts_themes=counts_themes(study))
    redundant = ", and redundant ones were hidden" * effective_value(study, "rules.hide_redundant")
    yield (
        f"Association rules of up to {limits.max_length} {noun.words} were mined with "
        f"{_MINERS[rule_miner(study)]} at a support of {limits.support:g} "
        f"({counted(limits.min_count, noun.documents)}) and a confidence of {limits.confidence:g}"
        f"{redundant}. Two {noun.words} were linked at a phi coefficient of {phi:g} or more "
        f"over {counted(min_count, f'shared {noun.documents}')} or more."
    )
    yield (
        f"Findings{' and links' * tested} had to pass Fisher's exact test and the "
        f"Cochran-Mantel-Haenszel test over bands of {noun.document} length, at 0.05 with "
        "Bonferroni's correction for all the candidates. Significant rules that share two "
        f"{noun.words}, or one and half of their {noun.documents}, were folded into one finding."
    )
    yield from _other_settings(study)


def _groups(study: Study) -> Iterator[str]:
    noun = nouns(study)
    yield f'Groups were defined by "{data.group_column(study)}".'
    if draws_keyness(study):
        yield "Keyness is the log-likelihood ratio G² of each group against the rest."
        yield (
            "A difference was called significant where G², divided by the dispersion of its "
            f"{noun.word} between rows, passed Bonferroni's correction for all groups and terms."
        )
    else:
        yield f"tf-idf is each {noun.word}'s share of its group times ln(groups / groups with it)."
    if study.settings.scoring.hide_names:
        yield "Probable names were hidden after scoring."


def _other_settings(study: Study) -> Iterator[str]:
    """Every other setting that the user changed, by the label that it has in the dashboard."""
    for title, sections in _OTHER_SECTIONS.items():
        values = (
            (option, value_at(study.settings, option.path)) for option in options_of(sections)
        )
        named = [
            f"{option.label(nouns(study)).lower()}: {_value(value)}"
            for option, value in values
            if value != option.default and option.path not in _ALREADY_STATED
        ]
        if named:
            yield f"Further settings for {title} were {'; '.join(named)}."


def _value(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return ", ".join(value) if isinstance(value, tuple) else str(value)


def _software(study: Study) -> Iterator[str]:
    libraries = listed([f"{name} {version(name)}" for name in _LIBRARIES])
    own, python = version("wordbasket"), platform.python_version()
    yield f"The analysis used Wordbasket {own} on Python {python}, with {libraries}."
    if digest := fingerprint(study):
        yield f"The input's SHA-256 is {digest}."
