"""Times eagereye beside ty, ruff and Pyright. docs/performance.md has the method."""
