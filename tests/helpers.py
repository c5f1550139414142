"""Small corpora for tests."""

import pandas as pd

from wordbasket.analytics.reading.table import Source
from wordbasket.study import Study


def study_of(content, changes=None):
    """A study of a path, a list of texts, or a dict of columns, with settings changed by path."""
    if isinstance(content, list):
        content = {"text": content}
    if isinstance(content, dict):
        roles = {"reading.shape": "text", "reading.text": "text"} if "text" in content else {}
        return Study(Source(pd.DataFrame(content), "data")).changed(roles | (changes or {}))
    return Study(Source(content, content.name)).changed(changes or {})
