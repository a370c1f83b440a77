"""Text to cached libcst chunks, with recovery from half-typed code."""
