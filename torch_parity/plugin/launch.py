"""Drives pytest for `torch-parity run`, apart from the user's own pytest settings and plugins."""

import os
import shutil
import signal
import tempfile
from pathlib import Path

import pytest
import torch

from torch_parity import files
from torch_parity.plugin.controller import Controller
from torch_parity.settings import Settings


def run_with_pytest(settings: Settings, workers: str | None) -> int:
    # A CI job that is cancelled gets SIGTERM, and should still write its results.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    torch.set_num_threads(1)
    with tempfile.TemporaryDirectory(prefix="torch-parity-") as name:
        folder = Path(name)
        controller = Controller(settings, folder)
        if not settings.specs:
            shutil.copy(files.PARITY_TESTS / "test_surface.py", folder)
        (folder / "pytest.ini").write_text("[pytest]\n")
        os.environ["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1"
        for inherited in ("PYTEST_ADDOPTS", "PYTEST_PLUGINS"):
            os.environ.pop(inherited, None)
        arguments = [name, "-c", str(folder / "pytest.ini"), "--noconftest", "--assert=plain"]
        arguments += ["-q", "-rN", "-p", "no:cacheprovider", "--import-mode=importlib"]
        if workers not in (None, "0", "1"):
            arguments += ["-p", "xdist.plugin", "-p", "torch_parity.plugin", "-n", str(workers)]
        status = int(pytest.main(arguments, plugins=[controller, controller.checks]))
    return status if status in (0, 1) else 2
