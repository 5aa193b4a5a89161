"""Runs a suite as pytest tests."""
