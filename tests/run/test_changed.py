"""`run --changed`, in a checkout made of the installed torch's own sources."""

import shutil
import subprocess
from pathlib import Path

import pytest
import torch

from torch_parity.frontends.libtorch import find_libtorch
from torch_parity.run.changed import narrowed_to_changes
from torch_parity.run.settings import Settings
from torch_parity.support.errors import ParityError

HEADERS = "torch/csrc/api/include/torch"
SPECS = {
    "sin": "api: torch.sin\ncases: [{name: a, inputs: [{shape: [2]}]}]",
    "nested": "api: torch.cos\ncases: [{name: a, inputs: [{function: torch.nn.functional.gelu}]}]",
    "snippet": "api: torch.tan\ncases: [{name: a, python: nn.GELU(), cpp: nn::GELU();}]",
    **{
        name: f"api: torch.{name}\ncases: [{{name: a}}]"
        for name in (
            "nn.GELU", "nn.functional.gelu", "nn.TransformerEncoderLayer", "nn.Fold", "nn.Unfold",
            "nn.functional.fold", "optim.Adam", "optim.AdamW", "optim.SGD",
            "optim.lr_scheduler.StepLR",
        )
    },
}  # fmt: skip


def git(*arguments):
    identity = ["-c", "user.name=test", "-c", "user.email=test@example.com"]
    subprocess.run(["git", *identity, *arguments], check=True, capture_output=True)


@pytest.fixture
def torch_checkout(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    installed = Path(torch.__file__).parent
    for name in ("nn/functional", "nn/modules/activation", "nn/modules/fold",
                 "nn/modules/transformer", "optim/adam", "optim/adamw", "optim/sgd"):  # fmt: skip
        Path(f"torch/{name}").parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(installed / f"{name}.py", f"torch/{name}.py")
    shutil.copytree(find_libtorch().frontend / "torch/nn", f"{HEADERS}/nn")
    Path("mine").mkdir()
    for name, text in SPECS.items():
        Path(f"mine/{name}.yaml").write_text(text)
    git("init")
    git("add", ".")
    git("commit", "-m", "start")


def edit(path, old="", new="\n"):
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    text = Path(path).read_text() if Path(path).exists() else ""
    assert old in text
    Path(path).write_text(text.replace(old, new, 1))


def selected(ref="HEAD"):
    settings, _ = narrowed_to_changes(Settings(specs=[Path("mine")]), ref)
    return {api.removeprefix("torch.") for api in settings.selectors} or "everything"


@pytest.mark.parametrize(
    ("change", "apis"),
    [
        (
            ("torch/nn/functional.py", "def fold(", "def fold(extra, "),
            {"nn.functional.fold", "nn.Fold"},
        ),
        (
            ("torch/nn/functional.py", "torch._C._nn.gelu", "torch.relu"),
            {"nn.functional.gelu", "nn.GELU", "nn.TransformerEncoderLayer", "cos", "tan"},
        ),
        (("torch/optim/adam.py", "1e-8", "1e-7"), {"optim.Adam", "optim.AdamW"}),
        (("torch/optim/sgd.py", "1e-3", "1e-2"), {"optim.SGD", "optim.lr_scheduler.StepLR"}),
        ((f"{HEADERS}/nn/options/fold.h",), {"nn.Fold", "nn.Unfold", "nn.functional.fold"}),
        (("torch/csrc/api/src/nn/modules/fold.cpp",), {"nn.Fold", "nn.Unfold"}),
        (("mine/nn.functional.gelu.yaml",), {"nn.functional.gelu", "cos"}),
        (("aten/src/ATen/native/Fold.cpp",), "everything"),
        (("torch/nn/modules/fold.py", "class Fold", "class ("), "everything"),
        (("torch/nn/modules/new.py", "", "class New: ..."), "everything"),
    ],
)
def test_a_change_selects_what_depends_on_it(torch_checkout, change, apis):
    edit(*change)
    assert selected() == apis


def test_a_port_runs_wherever_its_files_are(torch_checkout):
    port = "api: net.Net\nport: {header: ../tests/net.h, type: Net}\ncases: [{name: a}]"
    Path("mine/net.yaml").write_text(port)
    git("add", ".")
    git("commit", "-m", "port")
    edit("mine/sin.yaml", "[2]", "[3]")
    assert selected() == {"sin"}
    edit("tests/net.h")
    assert selected() == {"sin", "net.Net"}
    git("checkout", "mine")
    assert selected() == {"net.Net"}


def test_a_removed_entry_selects_what_it_named(torch_checkout):
    edit("mine/known.yaml", "", "gaps: [{id: a, title: t, reason: r, apis: torch.nn.Fold}]")
    git("add", ".")
    git("commit", "-m", "record")
    git("rm", "mine/known.yaml")
    git("commit", "-m", "remove")
    assert selected("HEAD~") == {"nn.Fold"}


def test_nothing_to_run_and_a_bad_ref_are_errors(torch_checkout):
    edit("docs/page.md")
    with pytest.raises(ParityError, match="nothing selected"):
        selected()
    with pytest.raises(ParityError, match="'nowhere' is no commit"):
        selected("nowhere")


def test_the_command_runs_the_selection(torch_checkout, cli):
    edit("mine/sin.yaml")
    done = cli("run", "--specs", "mine", "--changed", "--json", "out.json")
    assert (done.status, list(done.cases)) == (0, ["torch.sin/a"]), done.output
