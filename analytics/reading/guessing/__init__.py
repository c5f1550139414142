"""Guess the reading options that the user left out, from samples of the file."""
