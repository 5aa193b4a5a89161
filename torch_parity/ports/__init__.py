"""Checks a user's Python model against its hand-written C++ twin, layer by layer."""
