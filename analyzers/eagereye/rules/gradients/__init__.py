"""Gradients that come back `None` or wrong, and misuse of tapes."""
