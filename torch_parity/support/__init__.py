"""Plumbing that every other part uses: errors, files, the cache, processes and text."""
