"""Checking files in bulk: what `eagereye check` and the Python API share."""
