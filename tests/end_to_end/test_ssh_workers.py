"""Workers behind a real sshd, which is started here on loopback with keys of its own."""

import getpass
import json
import os
import shutil
import socket
import subprocess
import sys
import time
from pathlib import Path

import pytest

from torch_parity.support import files

pytestmark = pytest.mark.slow

SPEC = """
    api: torch.nn.functional.unfold
    cases:
      - {name: batched, options: {kernel_size: 2}, inputs: [{shape: [1, 2, 3, 3]}]}
      - {name: unbatched, options: {kernel_size: 2}, inputs: [{shape: [2, 3, 3]}]}
      - {name: wrong, options: {kernel_size: 1}, inputs: [{shape: [1, 1, 1, 1]}], raises: true}
"""


@pytest.fixture(scope="module")
def ssh_config(tmp_path_factory):
    """A client configuration with the hosts `worker` and `stranger`, whose key is refused."""
    sshd = shutil.which("sshd", path=f"{os.environ['PATH']}:/usr/sbin")
    if sshd is None:
        pytest.skip("needs OpenSSH's sshd")
    if os.geteuid() == 0:
        Path("/run/sshd").mkdir(exist_ok=True)  # As root, sshd insists on it.
    folder = tmp_path_factory.mktemp("ssh")
    for key in ("host", "worker", "stranger"):
        subprocess.run(["ssh-keygen", "-qt", "ed25519", "-N", "", "-f", folder / key], check=True)
    with socket.create_server(("127.0.0.1", 0)) as reserved:
        port = reserved.getsockname()[1]
    (folder / "sshd_config").write_text(
        f"ListenAddress 127.0.0.1:{port}\nHostKey {folder}/host\nPidFile none\nStrictModes no\n"
        f"AuthorizedKeysFile {folder}/worker.pub\nAuthenticationMethods publickey\nUsePAM no\n"
    )
    (folder / "known_hosts").write_text(f"[127.0.0.1]:{port} {(folder / 'host.pub').read_text()}")
    (folder / "config").write_text(
        f"HostName 127.0.0.1\nPort {port}\nUser {getpass.getuser()}\nBatchMode yes\n"
        f"IdentityFile {folder}/%n\nIdentitiesOnly yes\nIdentityAgent none\n"
        f"UserKnownHostsFile {folder}/known_hosts\n"
    )
    log = folder / "log"
    log.touch()
    with subprocess.Popen([sshd, "-D", "-f", folder / "sshd_config", "-E", log]) as server:
        try:
            while "Server listening" not in log.read_text():
                assert server.poll() is None, log.read_text()
                time.sleep(0.05)
            yield folder / "config"
        finally:
            server.terminate()


@pytest.fixture
def machine(ssh_config, tmp_path):
    """Gives a worker its own copy of torch-parity and its own cache, and returns its --tx."""

    def prepare(name, host="worker", **env):
        home = tmp_path / name
        for part in ("torch_parity", "specs", "generators", "cpp_harness"):
            shutil.copytree(files.ROOT / part, home / part)
        env = {"PYTHONPATH": home, "TORCH_PARITY_CACHE": home / "cache"} | env
        python = " ".join(
            ["env", *(f"{key}={value}" for key, value in env.items()), sys.executable]
        )
        return f"ssh={host}//ssh_config={ssh_config}//python={python}//chdir={home}"

    return prepare


def test_workers_build_for_themselves_and_give_the_results_of_one_run(
    cli, machine, spec_file, tmp_path
):
    arguments = ["run", "--specs", spec_file(SPEC).name, "--variants", "--json", "out.json"]
    workers = [word for name in "ab" for word in ("--tx", machine(name))]
    remote = cli(*arguments, *workers, env={"TORCH_PARITY_CACHE": str(tmp_path / "cache")})
    local = cli(*arguments)
    assert remote.status == local.status == 1, remote.output
    assert remote.results["complete"]
    assert remote.cases == local.cases
    assert {"match", "diverge", "error"} <= {case["status"] for case in remote.cases.values()}
    assert "spec:  spec.yaml:5" in remote.output
    assert "unfold/wrong --specs spec.yaml" in remote.output
    for name in "ab":
        assert list((tmp_path / name).glob("cache/builds/*/functionals.so"))
    assert not (tmp_path / "cache/builds").exists()


def test_a_worker_is_sent_the_users_specs_and_baseline(cli, machine, spec_file):
    arguments = ["run", "--specs", spec_file(SPEC).name, "--json", "out.json"]
    worker = machine("a", TORCH_PARITY_CACHE=files.cache_folder())
    local = cli(*arguments)
    spec_file(json.dumps(local.results), "old.json")
    remote = cli(*arguments, "--baseline", "old.json", "--tx", worker)
    assert remote.status == 1, remote.output
    assert remote.cases == local.cases
    assert "spec:  spec.yaml:5" in remote.output


def test_bundled_specs_and_the_surface_check_run_on_a_worker(cli, machine):
    arguments = ["run", "F.unfold", "--json", "out.json"]
    worker = machine("a", TORCH_PARITY_CACHE=files.cache_folder())
    remote, local = cli(*arguments, "--tx", f"2*{worker}"), cli(*arguments)
    assert remote.status == 0, remote.output
    assert remote.cases == local.cases


@pytest.mark.parametrize(
    ("fault", "message"),
    [
        ("key", "a worker did not start"),
        ("installation", "a worker did not start"),
        ("compiler", "no C++ compiler"),
        ("specs", "is not the controller's"),
    ],
)
def test_a_worker_that_cannot_run_stops_the_run(cli, machine, tmp_path, fault, message):
    host = "stranger" if fault == "key" else "worker"
    worker = machine("a", host, CXX="absent" if fault == "compiler" else "")
    if fault == "specs":
        (tmp_path / "a/specs/nn/fold.yaml").unlink()
    if fault == "installation":
        (tmp_path / "a/torch_parity/__init__.py").write_text("raise ImportError('not installed')")
    finished = cli("run", "F.unfold", "--tx", worker)
    assert finished.status == 2, finished.output
    assert message in finished.output
    assert "INTERNALERROR" not in finished.output
