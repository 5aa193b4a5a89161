"""The pytest plugin. It does and imports nothing unless parity tests are asked for."""

from pathlib import Path

import pytest

from torch_parity import files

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
    sent = getattr(config, "workerinput", {}).get("torch_parity")
    if sent is not None:
        from torch_parity.plugin.worker import worker_checks

        config.pluginmanager.register(worker_checks(config, sent))
    elif _asks_for_parity_tests(config) and not hasattr(config, "workerinput"):
        from torch_parity.plugin.options import register_from_options

        register_from_options(config)


def _asks_for_parity_tests(config: pytest.Config) -> bool:
    if config.option.help or config.option.version:
        return False
    asked = [
        (config.invocation_params.dir / arg.partition("::")[0]).resolve() for arg in config.args
    ]
    return any(_overlaps(path, files.PARITY_TESTS) for path in asked)


def _overlaps(first: Path, second: Path) -> bool:
    return first.is_relative_to(second) or first == second.parent
