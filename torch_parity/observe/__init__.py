"""Runs a case on each side, in a process that may die, and returns what it did."""
