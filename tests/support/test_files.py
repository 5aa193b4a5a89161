from pathlib import Path

import pytest
import torch

from torch_parity.results.model import Environment, Results
from torch_parity.results.storage import write_results
from torch_parity.support.errors import ParityError
from torch_parity.support.files import write_atomically


def test_a_link_is_written_through(tmp_path):
    link = tmp_path / "latest.json"
    link.symlink_to("run.json")
    write_atomically(link, "new")
    assert link.is_symlink()
    assert (tmp_path / "run.json").read_text() == "new"


def test_a_descriptor_redirected_to_a_file_is_appended_to(tmp_path):
    with (tmp_path / "log").open("a") as log:
        print("before", file=log, flush=True)
        write_atomically(Path(f"/dev/fd/{log.fileno()}"), "report\n")
        print("after", file=log)
    assert (tmp_path / "log").read_text() == "before\nreport\nafter\n"


def test_a_folder_is_refused(tmp_path):
    with pytest.raises(ParityError, match="Is a directory"):
        write_atomically(tmp_path, "text")


@pytest.mark.parametrize(
    ("command", "spared", "content"),
    [
        ("report --html old.json new.json", "old.json", "results"),
        ("accept --into old.json new.json", "old.json", "results"),
        ("coverage nn.Tanh --json old.json", "old.json", "results"),
        ("coverage --tracker mine.yaml nn.Tanh", "mine.yaml", "specs"),
        ("run --json mine.yaml nn.Tanh", "mine.yaml", "specs"),
        ("export weights.safetensors weights.pt", "weights.pt", "weights"),
    ],
)
def test_a_misplaced_argument_destroys_no_file(cli, tmp_path, command, spared, content):
    environment = Environment(python_torch="2.13.0", libtorch="2.13.0")
    for name in ("old.json", "new.json"):
        results = Results(complete=True, passed=True, environment=environment, cases=[])
        write_results(results, tmp_path / name)
    (tmp_path / "mine.yaml").write_text("api: torch.sin\n")
    torch.save({"weight": torch.ones(1)}, tmp_path / "weights.pt")
    before = (tmp_path / spared).read_bytes()

    done = cli(*command.split())
    assert done.status == 2
    assert f"{spared} holds {content} and would be overwritten" in done.output
    assert (tmp_path / spared).read_bytes() == before


def test_a_folder_is_refused_before_the_run(cli):
    done = cli("run", "nn.Tanh", "--json", ".")
    assert (done.status, done.output) == (2, "error: cannot write .: Is a directory\n")
