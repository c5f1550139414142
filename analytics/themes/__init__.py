"""Themes: named lists of words, how documents are coded with them, and what they go with."""
