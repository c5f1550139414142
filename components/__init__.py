"""The dashboard's pages and shared widgets."""
