"""From documents to terms. `model.TextModel` is the way in: fit it once, then transform any batch.

Splitting text, which learns nothing:  markup, sentences, chunks, tokens.
Learning and applying the model:       language, forms, phrases, negation, edits, terms, model.
Showing what was counted:              vocabulary, lookup, passages, summary.
The words as written, for n-grams:     word_sequence.
"""
