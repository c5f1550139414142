"""The document-term matrix, and the integer counts that follow from it."""
