"""Checks a user's Python model against their hand-written C++ port of it, layer by layer."""
