"""What the user should know about the corpus's languages: a mix of them, or one with no list."""

from typing import NamedTuple

from wordbasket.analytics.errors import Fix
from wordbasket.analytics.text.language import OTHER_LANGUAGE, Language, homographs_in, languages_in
from wordbasket.analytics.wording import listed
from wordbasket.study import TERMS, Study, view
from wordbasket.views.data import nouns
from wordbasket.views.words import word_settings


class LanguageNotice(NamedTuple):
    title: str  # a few words, for the header
    message: str
    fixes: tuple[Fix, ...] = ()


def language_label(code: str | None) -> str:
    """A language setting in words, such as "English and Spanish"."""
    return listed(language.name for language in languages_in(code))


@view(*TERMS)
def language_notices(study: Study) -> tuple[LanguageNotice, ...]:
    """The notices that apply while a language's own stop words are in use. It counts no term."""
    settings = word_settings(study)
    if not nouns(study).is_text or settings.stopwords != "default":
        return ()
    languages, chosen = languages_in(settings.language), study.settings.words.language
    if chosen and settings.language == OTHER_LANGUAGE:
        return ()
    notices = [_mixed(study, languages)] if len(languages) > 1 and not chosen else []
    opening = "This" if len(languages) == 1 else "Some of this"
    opening += " is" if chosen else " looks like"
    notices += [_no_list(opening, each) for each in languages if not each.has_stop_words]
    return tuple(notices)


def _mixed(study: Study, languages: list[Language]) -> LanguageNotice:
    main, *others = languages
    message = (
        f"The {nouns(study).documents} are in {listed(each.name for each in languages)}. "
        f"Word forms follow {main.name}, the commonest."
    )
    if with_lists := [other.name for other in others if other.has_stop_words]:
        message += f" The function words of {listed(with_lists)} are left out too."
    if homographs := homographs_in(word_settings(study).language):
        quoted = listed(f'"{word}"' for word in homographs)
        message += f" That includes {quoted}, here seldom {main.name}."
    only_main = Fix(f"Treat all as {main.name}", {"words.language": main.code})
    return LanguageNotice("Mixed languages", message, (only_main,))


def _no_list(opening: str, language: Language) -> LanguageNotice:
    name = "a language" if language.code == OTHER_LANGUAGE else f"{language.name},"
    return LanguageNotice(
        "No stop words" if language.code == OTHER_LANGUAGE else f"No {language.name} stop words",
        f"{opening} {name} which has no list of stop words, so its function words are counted "
        "and its negations are not joined. Give your own stop words, in a file with one word a "
        "line, or choose another language.",
    )
