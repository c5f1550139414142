"""From documents to terms. `model.TextModel` is the way in: fit it once, then transform any batch.

The modules, in reading order:
- splitting text, which learns nothing: markup, sentences, analysers, tokenizer, tokens;
- the model: language, forms, negation, phrases, edits, terms, model;
- what was counted: vocabulary, passages, summary; and word_sequence, the words as written.
"""
