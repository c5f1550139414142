"""Find which words go together in a corpus.

>>> import wordbasket as wb
>>> wb.read("reviews.csv").rules(support=0.005, confidence=0.6)
"""

from wordbasket.analytics.errors import InputError
from wordbasket.corpus import Corpus, read

__all__ = ["Corpus", "InputError", "read"]
