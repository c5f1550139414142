"""The controls, tables and small pieces that pages are built from."""
