"""The cache of results, jobs on threads, and the executors that run on threads or Dask."""
