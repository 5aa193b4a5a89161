"""Puts specs, both frontends and a selection together into a run."""
