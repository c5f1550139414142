"""Styles, scripts and icons that the dashboard serves."""
