"""Plain text as paragraphs."""

from wordbasket.analytics.strings import PARAGRAPH_BREAK as PARAGRAPH_BREAK
