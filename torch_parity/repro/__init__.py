"""Turns a case into two standalone programs and a bug report."""
