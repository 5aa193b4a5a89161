"""Drives pytest for `torch-parity run`, apart from the user's own pytest settings and plugins."""

import os
import shutil
import signal
import tempfile
from collections.abc import Sequence
from pathlib import Path

import pytest
import torch

from torch_parity.support import files
from torch_parity.support.memory import collect_garbage_seldom
from torch_parity.run.session.session import Controller
from torch_parity.run.settings import Settings


def run_with_pytest(settings: Settings, workers: str | None, places: Sequence[str] = ()) -> int:
    # A CI job that is cancelled gets SIGTERM, and should still write its results.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    torch.set_num_threads(1)
    with tempfile.TemporaryDirectory(prefix="torch-parity-") as name:
        folder = Path(name)
        controller = Controller(settings, folder)
        collect_garbage_seldom()
        if not settings.specs:
            shutil.copy(files.PARITY_TESTS / "test_surface.py", folder)
        (folder / "pytest.ini").write_text("[pytest]\n")
        os.environ["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1"
        for inherited in ("PYTEST_ADDOPTS", "PYTEST_PLUGINS"):
            os.environ.pop(inherited, None)
        arguments = ["--noconftest", "--assert=plain"]
        arguments += ["-q", "-rN", "--import-mode=importlib", "-p", "torch_parity.plugin"]
        for unused in ("cacheprovider", "logging", "threadexception", "unraisableexception"):
            arguments += ["-p", f"no:{unused}"]
        here = [name, "-c", str(folder / "pytest.ini")]
        xdist = ["-p", "xdist.plugin"]
        if places:
            # Other machines parse these too, so they name no file. Each worker is sent the tests.
            arguments = [f"--config-file={os.devnull}", *arguments, *xdist, "--dist=load"]
            arguments.append("--max-worker-restart=0")  # xdist would retry a broken one forever.
            for place in places:
                arguments.append(f"--tx={place}//env:PYTEST_DISABLE_PLUGIN_AUTOLOAD=1")
        elif workers not in (None, "0", "1"):
            arguments += [*here, *xdist, "-n", str(workers)]
        else:
            arguments += here
        status = int(pytest.main(arguments, plugins=[controller, controller.checks]))
    return status if status in (0, 1) else 2
