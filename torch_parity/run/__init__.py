"""Loads specs, selects cases and runs them."""
