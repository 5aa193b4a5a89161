"""Runs the real command in a process of its own."""

import multiprocessing
import os
import subprocess
import sys
import tempfile

from torch_parity import cli
from torch_parity.support import files

_SERVER = multiprocessing.get_context("forkserver")
_SERVER.set_forkserver_preload(
    ["helpers.commands", "torch_parity.run.session.launch", "torch._dynamo"]
)


def run_python(arguments, folder, env=None):
    """Starts a new interpreter, and returns its exit status and output."""
    env = os.environ | (env or {})
    env["PYTHONPATH"] = os.pathsep.join(filter(None, [str(files.ROOT), env.get("PYTHONPATH")]))
    done = subprocess.run(
        [sys.executable, *map(str, arguments)],
        cwd=folder,
        env=env,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    )
    return done.returncode, done.stdout


def run_command(arguments, folder, env=None):
    """Forks a process that has imported torch, which saves seconds. `env` needs a new one."""
    if env or sys.platform != "linux":
        return run_python(["-m", "torch_parity", *arguments], folder, env)
    with tempfile.NamedTemporaryFile("r") as output:
        words = list(map(str, arguments))
        child = _SERVER.Process(target=_main, args=(words, folder, dict(os.environ), output.name))
        child.start()
        child.join()
        return child.exitcode, output.read()


def _main(arguments, folder, environment, output):
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(environment)
    for stream in (1, 2):
        os.dup2(os.open(output, os.O_WRONLY | os.O_APPEND), stream)
    sys.argv = ["torch-parity", *arguments]
    cli.main()
