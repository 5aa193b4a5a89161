"""Finds the differences between two observations."""
