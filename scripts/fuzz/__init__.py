"""Feeds damaged input to every reader and to the whole analysis, looking for crashes and hangs."""
