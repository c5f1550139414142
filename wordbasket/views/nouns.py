"""What to call a study's documents and words."""

from wordbasket.analytics.wording import Nouns as Nouns
from wordbasket.views.data import nouns as nouns
