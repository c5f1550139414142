"""Plotly figures and drawings of graphs, built from finished results."""
