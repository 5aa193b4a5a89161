"""Writes a case as a standalone program in each language, for the `repro` command."""
