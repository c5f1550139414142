"""The cache of results, and jobs that run on threads."""
