"""Pairs of terms that share documents, and the graph that they form."""
