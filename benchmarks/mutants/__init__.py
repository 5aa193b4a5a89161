"""Measures how many mechanical mutants of the two frontends the gate catches: docs/mutants.md."""
