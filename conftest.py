"""Makes a bare `pytest` or `pytest -n auto` emit, build and run the parity tests."""

import pytest

pytest_plugins = ["torch_parity.plugin"]


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.addoption("--json", dest="parity_json", help="the same as --parity-json")
