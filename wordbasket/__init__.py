"""Find which words go together in a corpus.

>>> import wordbasket as wb
>>> wb.read("reviews.csv").rules(support=0.005, confidence=0.6)
"""

from pathlib import Path

# In a checkout, analytics/, assets/, components/ and sample_data/ lie beside this folder.
_folder = Path(__file__).resolve().parent
if not (_folder / "analytics").is_dir():
    __path__ = [str(_folder), str(_folder.parent)]

from wordbasket.analytics.errors import InputError  # noqa: E402
from wordbasket.api import Corpus, read  # noqa: E402

__all__ = ["Corpus", "InputError", "read"]
