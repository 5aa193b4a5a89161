"""Emits and builds the C++ side, and runs a call on both sides in processes that may die."""
