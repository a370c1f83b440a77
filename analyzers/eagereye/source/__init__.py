"""Files, notebooks, positions, settings, finding modules, and the target release."""
