"""Plotly figures, built from finished results."""
