"""Searches beyond the written cases, and shrinks what it finds."""
