"""The frame around a page, and the callbacks that fill it."""
