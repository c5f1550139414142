"""Helpers for columns of text."""

from wordbasket.analytics.arrays import encoded as encoded
from wordbasket.analytics.arrays import lists_of as lists_of
