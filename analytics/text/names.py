"""Words and terms that are probably names."""

import numpy as np
import pyarrow as pa

from wordbasket.analytics.settings.words import Words
from wordbasket.analytics.strings import unify
from wordbasket.analytics.text.capitals import Capitals
from wordbasket.analytics.text.coding import Coding
from wordbasket.analytics.text.negation import CONTENT, grammar_of


def find_names(coding: Coding, capitals: Capitals, settings: Words) -> pa.Array:
    """A joined term is a name if its first and last content words nearly always have capitals."""
    tokens, joins = coding.tokens, coding.joined.joins
    content = grammar_of(tokens.words, settings).roles == CONTENT  # English "I" is no name
    size = len(coding.names)
    alone = capitals.grouped(coding.of_word, size).names()
    alone[coding.of_word[~content]] = False
    capital = tokens.capital[joins.at] & tokens.capital[joins.end - 1] & (joins.prefix < 0)
    uses = np.bincount(coding.of_join, minlength=size)
    joined = Capitals(uses, uses, np.bincount(coding.of_join[capital], minlength=size))
    terms = coding.names.filter(alone | (joined.nearly_always() & capitals.is_telling))
    names, _ = unify([tokens.words.filter(capitals.names() & content), terms], ordered=True)
    return names.cast(pa.string())
