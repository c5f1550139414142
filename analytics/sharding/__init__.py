"""A corpus as shards, which an executor holds and works on.

Whatever grows with the text is `Shards`: cells, documents, tokens and the matrix. A pass sends one
function to every shard and adds up what comes back. The caller itself holds only the vocabulary,
the results, and a few numbers for each row. A corpus that fits in memory is one shard.
"""
