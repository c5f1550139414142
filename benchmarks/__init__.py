"""Timings against peers and through each interface."""
