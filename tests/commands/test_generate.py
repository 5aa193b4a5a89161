"""`generate` writes the tests and the adapters to be read, and needs no compiler."""

import ast
import re

import pytest


@pytest.fixture
def generate(cli):
    return lambda *selectors: cli("generate", "made", *selectors, env={"CXX": "/nonexistent"})


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "made"


def contents(folder):
    paths = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_text() for path in paths}


def test_it_writes_the_selected_apis_alone_and_replaces_only_its_own_files(generate, folder):
    done = generate("nn.Tanh")
    assert done.status == 0, done.output
    made = contents(folder)
    assert made.keys() == {"test_spec_nn_activation.py", "adapters/modules.cpp"}
    tests = ast.parse(made["test_spec_nn_activation.py"]).body
    assert [node.name for node in tests if isinstance(node, ast.ClassDef)] == ["Test_nn_Tanh"]
    assert set(re.findall(r"torch::nn::(\w+)", made["adapters/modules.cpp"])) == {
        "Tanh",
        "TanhImpl",
    }

    mine = dict.fromkeys(["test_spec_mine.py", "adapters/mine.cpp", "notes.txt"], "mine")
    for name, text in mine.items():
        (folder / name).write_text(text)
    assert generate("F.unfold").status == 0
    made = contents(folder)
    assert made.keys() == {"test_spec_nn_fold.py", "adapters/functionals.cpp", *mine}
    assert {name: made[name] for name in mine} == mine


@pytest.mark.parametrize("name", ["test_spec_nn_activation.py", "adapters/modules.cpp"])
def test_a_users_file_in_the_way_stops_it_before_anything_is_written(generate, folder, name):
    (folder / "adapters").mkdir(parents=True)
    (folder / name).write_text("mine")
    done = generate("nn.Tanh")
    assert done.status == 2
    assert f"{name} was not written by torch-parity" in done.output
    assert contents(folder) == {name: "mine"}


@pytest.mark.parametrize("selector", ["Tanhh", "torch.tanh/keeps-nan[float65]"])
def test_a_bad_selector_exits_with_2(generate, folder, selector):
    done = generate(selector)
    assert done.status == 2
    assert f"nothing selected by '{selector}'; did you mean" in done.output
    assert "Traceback" not in done.output
    assert not folder.exists()
