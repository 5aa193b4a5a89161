"""Compares what the two sides did, and gives each case its status."""
