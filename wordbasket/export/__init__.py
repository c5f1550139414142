"""Results as files, and the record of how they were made."""
