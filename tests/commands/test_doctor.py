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
