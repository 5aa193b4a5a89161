"""Reads and validates specs and known entries. Nothing here imports torch."""
