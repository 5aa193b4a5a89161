"""The package, installed in another environment, works from any folder."""

import site
import subprocess
import sys
import venv

import pytest

from torch_parity import files

pytestmark = pytest.mark.slow


def wheel(folder):
    subprocess.run([sys.executable, "-m", "build", "--outdir", folder, files.ROOT], check=True)
    return next(folder.glob("*.whl"))


@pytest.mark.parametrize(
    "source", [wheel, lambda _: f"git+{files.ROOT.as_uri()}"], ids=["wheel", "git"]
)
def test_run_from_elsewhere(tmp_path, source):
    environment = tmp_path / "an environment"
    venv.create(environment, with_pip=True)
    python = environment / "bin/python"
    subprocess.run([python, "-m", "pip", "install", "--no-deps", source(tmp_path)], check=True)
    (packages,) = environment.glob("lib/python*/site-packages")
    # The dependencies are borrowed, to spare a second copy of torch.
    (packages / "dependencies.pth").write_text(site.getsitepackages()[0])
    assert {path.name for path in packages.glob("*/") if "-" not in path.name} <= {
        "torch_parity", "pip", "setuptools", "pkg_resources", "_distutils_hack",
    }  # fmt: skip
    before = set(packages.rglob("*"))

    done = subprocess.run(
        [environment / "bin/torch-parity", "run", "Tanh"],
        cwd=tmp_path,
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stdout + done.stderr
    assert "PASSED" in done.stdout
    assert [
        path for path in set(packages.rglob("*")) - before if "__pycache__" not in path.parts
    ] == []
