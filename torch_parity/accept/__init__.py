"""Brings a list of known entries up to date with a run's results."""
