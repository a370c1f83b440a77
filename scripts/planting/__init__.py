"""Finds places in real code where one small change is a fault. It knows nothing of eagereye."""
