"""Generators of batches of rows under given options. The batch size changes no result."""
