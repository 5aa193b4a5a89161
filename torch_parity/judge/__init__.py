"""Gives each case its status, and the run its verdict."""
