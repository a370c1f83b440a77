"""Python that does not survive being traced into a graph."""
