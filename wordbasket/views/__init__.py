"""Cached, pure functions of a study. The dashboard, command line and API all call these."""
