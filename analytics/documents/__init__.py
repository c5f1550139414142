"""From a table's rows to the documents that are counted."""
