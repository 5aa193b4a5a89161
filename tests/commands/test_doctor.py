from torch_parity.surface.libtorch import find_libtorch
from torch_parity.versions import TESTED, untested_notice


def states(finished):
    return {line.split()[1]: line.split()[0] for line in finished.output.splitlines()[:-1]}


def test_a_working_machine_is_ready(cli):
    finished = cli("doctor")
    assert finished.status == 0, finished.output
    assert [states(finished)[name] for name in ("C++20", "linking", "ninja")] == ["ok"] * 3


def test_a_compiler_that_takes_the_flag_and_lacks_cpp20_is_found_out(cli):
    finished = cli("doctor", env={"CXX": "sh -c 'exec c++ \"$@\" -std=c++17' sh"})
    assert finished.status == 2
    assert (states(finished)["compiler"], states(finished)["C++20"]) == ("ok", "FAIL")


def test_every_fault_is_named_with_its_remedy(cli, tmp_path):
    (tmp_path / "file").touch()
    (tmp_path / "torch.py").write_text("raise ImportError('broken')")
    env = {"CXX": "no-such-compiler", "TORCH_PARITY_CACHE": str(tmp_path / "file/cache")}
    finished = cli("doctor", "--libtorch", tmp_path, env=env)
    assert finished.status == 2
    assert finished.output.endswith("Not ready: torch, libtorch, compiler, cache.\n")
    for remedy in ("pip install torch", "expected include/", "$CXX", "$TORCH_PARITY_CACHE"):
        assert remedy in finished.output


def test_only_an_untested_side_is_named():
    assert untested_notice(f"{TESTED[-1]}+cpu", TESTED[0]) is None
    assert untested_notice(TESTED[0], "9.0.0").startswith("libtorch 9.0.0 is untested")
    assert untested_notice("9.0.0a0", "9.0.0").startswith("torch 9.0.0a0 and libtorch 9.0.0 are")


def test_a_virtual_environment_stands_for_its_torch(tmp_path):
    installed = find_libtorch()
    packages = tmp_path / "lib/python3.11/site-packages"
    packages.mkdir(parents=True)
    (packages / "torch").symlink_to(installed.include.parent)
    assert find_libtorch(tmp_path).include.resolve() == installed.include.resolve()
