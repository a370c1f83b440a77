"""Values, contexts, events and facts: the plain data that the layers above share."""
