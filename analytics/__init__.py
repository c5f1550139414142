"""Reading, words, counts, mining and measures. No Dash and no global state."""
