"""Compiles the harness and its units, and caches them."""
