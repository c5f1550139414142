"""The evidence panel and the dialogs."""
