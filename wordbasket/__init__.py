"""Find which words go together in a corpus."""
