"""pytest and `torch-parity run` in a checkout, where they emit the tests into parity_tests/."""


def test_bare_pytest(checkout):
    for workers in ([], ["-n", "2"]):
        arguments = [*workers, "--parity-select", "torch.nn.Tanh", "--json", "out.json"]
        status, output = checkout.run("pytest", *arguments)
        assert status == 0, output
        results = checkout.results()
        assert results["passed"]
        assert "torch.nn.Tanh/keeps-nan[float64]" in [case["id"] for case in results["cases"]]
    (emitted,) = (checkout.root / "parity_tests").glob("test_spec_*.py")
    assert "    def test_keeps_nan(self, parity):\n" in emitted.read_text()

    (checkout.root / "specs/bad.yaml").write_text("api: torch.tanh\ncase: []")
    status, output = checkout.run("pytest")
    assert status == 2
    assert "bad.yaml:2" in output
