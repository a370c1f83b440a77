"""Building and applying minimal edits."""
