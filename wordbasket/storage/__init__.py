"""Projects, settings files and samples, and the edits that change a project."""
