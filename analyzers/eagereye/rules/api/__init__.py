"""Imports, names and arguments that differ between releases, and runtime set-up."""
