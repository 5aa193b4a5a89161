"""The pytest plugin. It does and imports nothing unless parity tests are asked for."""

import sys
from collections.abc import Generator
from pathlib import Path
from typing import NoReturn

import pytest

from torch_parity.support.errors import ParityError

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


def refuse(error: ParityError) -> NoReturn:
    """Of all errors, pytest lets only this kind through unprinted."""
    raise pytest.UsageError(str(error)) from error


@pytest.hookimpl(wrapper=True)
def pytest_cmdline_main() -> Generator[None, int, int]:
    try:
        return (yield)
    except pytest.UsageError as refusal:
        if not isinstance(refusal.__cause__, ParityError):
            raise
        print(f"error: {refusal}", file=sys.stderr)
        return 2


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup("torch-parity")
    for name, description in _REPEATABLE.items():
        group.addoption(
            f"--parity-{name}", action="append", default=[], help=f"{description}; repeatable"
        )
    for name, description in _SINGLE.items():
        kind = float if name == "timeout" else str
        group.addoption(f"--parity-{name}", dest=f"parity_{name}", type=kind, help=description)
    group.addoption(
        "--parity-variants", action="store_true", help="derive variants of --parity-specs"
    )
    group.addoption("--parity-samples", action="store_true", help="add PyTorch's own test samples")


def pytest_configure(config: pytest.Config) -> None:
    if config.option.help or config.option.version:
        return
    try:
        _register(config)
    except ParityError as error:
        refuse(error)


def _register(config: pytest.Config) -> None:
    if sent := getattr(config, "workerinput", {}).get("torch_parity"):
        from torch_parity.run.session.worker import worker_checks

        config.pluginmanager.register(worker_checks(config, sent))
    elif _asks_for_the_bundled_tests(config):
        from torch_parity.run.session.options import register_from_options

        register_from_options(config)
    else:
        _register_project(config)


def _register_project(config: pytest.Config) -> None:
    file = config.rootpath / "pyproject.toml"
    has_options = any(v for name, v in vars(config.option).items() if name.startswith("parity_"))
    if not has_options and not (file.is_file() and b"torch-parity" in file.read_bytes()):
        return
    from torch_parity.run.session.project import Project
    from torch_parity.run.session.project_settings import project_settings

    if stated := project_settings(file, config.option, config.invocation_params.dir):
        project = Project(config, stated)
        project.add_to_arguments()
        config.pluginmanager.register(project)


def _asks_for_the_bundled_tests(config: pytest.Config) -> bool:
    """Only in a checkout of torch-parity itself."""
    checkout = Path(__file__).resolve().parents[2]
    tests = checkout / "parity_tests"
    asked = (config.invocation_params.dir / arg.partition("::")[0] for arg in config.args)
    overlaps = (path == checkout or path.is_relative_to(tests) for path in map(Path.resolve, asked))
    return not hasattr(config, "workerinput") and tests.is_dir() and any(overlaps)
