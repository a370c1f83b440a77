"""Runs the rules on a file's roots, then merges, supersedes and suppresses what they find."""

from eagereye.driver.analyzer import Analyzer

__all__ = ["Analyzer"]
