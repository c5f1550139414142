"""From documents to terms. `model.TextModel` is the way in: it is fitted once for all the shards.

The modules, in reading order:
- splitting text, which learns nothing: markup, sentences, analysers, tokenizer, tokens;
- the model: corpus_tokens, language, forms, negation, phrases, edits, joins, terms, model;
- checking what the user typed: unusable_edits;
- what was counted: vocabulary, passages, concordance, wordings, summary;
- the words as written: word_sequence.
"""
