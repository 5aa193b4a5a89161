"""The kinds of API."""
