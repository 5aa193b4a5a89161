from pathlib import Path

import pytest

from torch_parity.errors import ParityError
from torch_parity.files import write_atomically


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
