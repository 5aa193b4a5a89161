"""A copy of this checkout, for tests that emit into it or edit it."""

import json
import os
import shutil
import subprocess
import sys

from torch_parity.support import files

FOLDERS = ("torch_parity", "specs", "generators", "cpp_harness", "parity_tests")


class Checkout:
    def __init__(self, root):
        self.root = root
        emitted = shutil.ignore_patterns("test_spec_*", ".emitting*")
        for name in FOLDERS:
            shutil.copytree(files.ROOT / name, root / name, ignore=emitted)
        for name in ("conftest.py", "pyproject.toml"):
            shutil.copy(files.ROOT / name, root)

    def start(self, module, *arguments, env=None):
        """Starts `python -m MODULE` here, with the copy's own package."""
        return subprocess.Popen(
            [sys.executable, "-m", module, *map(str, arguments)],
            cwd=self.root,
            env=os.environ | {"PYTHONPATH": str(self.root)} | (env or {}),
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )

    def run(self, module, *arguments, env=None):
        """Returns the exit status and the output."""
        with self.start(module, *arguments, env=env) as process:
            output = process.communicate()[0]
        return process.returncode, output

    def results(self, name="out.json"):
        return json.loads((self.root / name).read_text())
