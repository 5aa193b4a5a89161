"""Drives pytest for `torch-parity run`, apart from the user's own pytest settings and plugins."""

import os
import shutil
import signal
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import pytest
import torch

from torch_parity.run.session.console import Console
from torch_parity.run.session.emitted_run import EmittedRun, files_hiding_modules
from torch_parity.run.settings import Settings
from torch_parity.support import files
from torch_parity.support.garbage import collect_garbage_seldom
from torch_parity.support.text import show_progress


def run_with_pytest(
    settings: Settings, workers: str | None, places: Sequence[str] = (), verbose: bool = False
) -> int:
    """Emits the tests and runs them, and returns the exit status."""
    # A CI job that is cancelled gets SIGTERM, and should still write its results.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    torch.set_num_threads(1)
    os.environ["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1"
    for inherited in ("PYTEST_ADDOPTS", "PYTEST_PLUGINS"):
        os.environ.pop(inherited, None)
    with _test_folder(settings) as folder:
        run = EmittedRun(settings, folder)
        collect_garbage_seldom()
        arguments = [f"--config-file={os.devnull}", "--noconftest", "--assert=plain"]
        arguments += ["--import-mode=importlib", "-p", "torch_parity.plugin"]
        for unused in ("cacheprovider", "logging", "threadexception", "unraisableexception"):
            arguments += ["-p", f"no:{unused}"]
        if places:
            # Other machines parse these too, so they name no file. Each worker is sent the tests.
            arguments += ["-p", "xdist.plugin", "--dist=load"]
            arguments.append("--max-worker-restart=0")  # xdist would retry a broken one forever.
            arguments += [f"--tx={place}//env:PYTEST_DISABLE_PLUGIN_AUTOLOAD=1" for place in places]
        else:
            arguments += [str(folder), f"--rootdir={folder}", f"--confcutdir={folder}"]
            arguments += ["-o", f"python_files={' '.join(run.file_names)}"]
            if workers not in (None, "0", "1"):
                arguments += ["-p", "xdist.plugin", "-n", str(workers)]
                _keep_workers_out_of_this_folder()
        status = int(pytest.main(arguments, plugins=[Console(run.session, verbose), *run.plugins]))
    return status if status in (0, 1) else 2


def _keep_workers_out_of_this_folder() -> None:
    """A worker is started with `python -c`, which looks for modules in the current folder first."""
    for file in files_hiding_modules():
        show_progress(
            f"workers ignore {file} in this folder: it would hide a module that they need"
        )
        os.environ["PYTHONSAFEPATH"] = "1"


@contextmanager
def _test_folder(settings: Settings) -> Iterator[Path]:
    """The bundled specs' tests stay in a checkout's parity_tests/, to be read."""
    if files.IS_CHECKOUT and not settings.specs and os.access(files.PARITY_TESTS, os.W_OK):
        yield files.PARITY_TESTS
        return
    with tempfile.TemporaryDirectory(prefix="torch-parity-") as folder:
        if not settings.specs:
            shutil.copy(files.PARITY_TESTS / "test_surface.py", folder)
        yield Path(folder)
