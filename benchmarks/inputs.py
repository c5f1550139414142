"""What Wordbasket makes of a corpus, so that every entrant gets the same input."""

from pathlib import Path

import pandas as pd

from benchmarks.cases import Case, UnsuitedError
from wordbasket.analytics.text.language import language_of
from wordbasket.runner import configured, open_study, word_list
from wordbasket.study import Study
from wordbasket.views import data
from wordbasket.views.words import word_settings


def plain(case: Case) -> Study:
    """Words as written, less the stop list."""
    options = {"preset": "plain", "stopwords": stop_words(case)}
    return configured(open_study(case.path), options, ["words"])


def stop_words(case: Case) -> tuple[str, ...]:
    if case.stop_list:
        return word_list(case.stop_list.read_bytes())
    study = open_study(case.path)
    if not data.documents(study).is_text:
        return ()
    return tuple(sorted(language_of(word_settings(study).language).stop_words))


def texts(path: Path) -> pd.DataFrame:
    """The documents, in the columns `text` and `group`."""
    study = open_study(path)
    documents, groups = data.documents(study), data.groups(study)
    if not documents.is_text or groups is None:
        raise UnsuitedError(f"It needs text with a column of groups, unlike {path.name}.")
    names = pd.Series(groups.names).take(groups.codes).to_numpy()
    return pd.DataFrame({"text": documents.content.gather().to_pandas(), "group": names})
