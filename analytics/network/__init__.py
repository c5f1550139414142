"""Pairs of terms, and the graphs drawn from them."""
