"""Words in sequence: n-grams, prediction and generation."""
