"""The interpreter: Python's statements, scopes and calls in, events out."""
