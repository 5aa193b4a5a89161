"""The pytest plugin. It does and imports nothing unless parity tests are asked for."""

import sys
from collections.abc import Generator
from contextlib import suppress
from pathlib import Path

import pytest

from torch_parity.run.session.options import (
    HAS_A_RUN,
    find_pyproject,
    given_options,
    read_settings,
    read_table,
    refusing,
    withdraw_earlier_pass,
)
from torch_parity.support.errors import ParityError

_CHECKOUT = Path(__file__).resolve().parents[1]
_REPEATABLE = {
    "select": "an API, its last part, a case id or a glob",
    "specs": "run this spec file or folder instead of the bundled specs",
    "known": "a further list of known divergences",
    "sample-dtype": "take PyTorch's samples in this dtype, in place of float32",
}
_SINGLE = {
    "libtorch": "a libtorch folder other than the installed torch's",
    "device": "cpu (the default), cuda or cuda:N",
    "shard": "I/N: run the I-th of N parts",
    "baseline": "results whose failures are excused",
    "json": "write the results to this file",
    "timeout": "seconds that one side may take for one case",
}


@pytest.hookimpl(wrapper=True)
def pytest_cmdline_main() -> Generator[None, int, int]:
    try:
        return (yield)
    except pytest.UsageError as refusal:
        if not isinstance(refusal.__cause__, ParityError):
            raise
        print(f"error: {refusal}", file=sys.stderr)
        return 2


@pytest.hookimpl(wrapper=True)
def pytest_load_initial_conftests(
    early_config: pytest.Config, args: list[str]
) -> Generator[None, None, None]:
    """A misspelt option or a broken conftest.py ends pytest before any plugin is configured."""
    may_end_early = True
    try:
        yield
        may_end_early = any(arg.startswith("--parity-") for arg in args)
    finally:
        if may_end_early and {"-h", "--help", "--version"}.isdisjoint(args):
            with suppress(ParityError):  # It is reported once pytest is configured.
                withdraw_earlier_pass(early_config, find_pyproject(early_config))


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup("torch-parity")
    for name, description in _REPEATABLE.items():
        group.addoption(
            f"--parity-{name}", action="append", default=[], help=f"{description}; repeatable"
        )
    for name, description in _SINGLE.items():
        kind = float if name == "timeout" else str
        group.addoption(f"--parity-{name}", dest=f"parity_{name}", type=kind, help=description)
    group.addoption("--parity-variants", action="store_true", help="derive the cases' variants")
    group.addoption("--parity-strict", action="store_true", help="fail on known findings too")
    group.addoption("--parity-samples", action="store_true", help="add PyTorch's own test samples")


def pytest_configure(config: pytest.Config) -> None:
    if config.option.help or config.option.version or HAS_A_RUN in config.stash:
        return
    with refusing():
        for plugin in _plugins(config):
            config.pluginmanager.register(plugin)


def _plugins(config: pytest.Config) -> list[object]:
    if sent := getattr(config, "workerinput", {}).get("torch_parity"):
        from torch_parity.run.session.fixture import ParityFixture
        from torch_parity.run.session.worker import worker_checks

        return [checks := worker_checks(config, sent), ParityFixture(checks)]
    if _asks_for_the_bundled_tests(config):
        withdraw_earlier_pass(config)
        settings = read_settings(config)
        from torch_parity.run.session.emitted_run import EmittedRun

        return EmittedRun(settings, _CHECKOUT / "parity_tests").plugins
    file = find_pyproject(config)
    try:
        table = read_table(file)
    except ParityError:
        withdraw_earlier_pass(config, file)
        raise
    if table is None and not given_options(config):
        return []
    from torch_parity.run.session.project import Project

    return [Project(config, file, table or {})]


def _asks_for_the_bundled_tests(config: pytest.Config) -> bool:
    """Only in a checkout of torch-parity itself."""
    tests = _CHECKOUT / "parity_tests"
    asked = (config.invocation_params.dir / arg.partition("::")[0] for arg in config.args)
    overlaps = (p == _CHECKOUT or p.is_relative_to(tests) for p in map(Path.resolve, asked))
    return not hasattr(config, "workerinput") and tests.is_dir() and any(overlaps)
