"""Renders the templates in generators/. Decisions are made here, before rendering."""
