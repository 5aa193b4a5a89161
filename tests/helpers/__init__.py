"""What several test files share. pyproject.toml puts tests/ on the import path."""
