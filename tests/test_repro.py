"""Reproducers must print what the suite observed, on each side."""

import contextlib
import io
import re
import subprocess
from pathlib import Path

import numpy as np
import pytest
import torch

from torch_parity.cli import commands
from torch_parity.compare.numbers import array_of
from torch_parity.compare.values import children, is_tensor, number_of, tag_of
from torch_parity.errors import ParityError
from torch_parity.files import write_atomically
from torch_parity.repro.folder import reproducer_files
from torch_parity.repro.observed import chosen_cases, observe

KINDS = Path(__file__).parent / "data/repro.yaml"
VARIANTS = [
    "torch.sum/function[non-contiguous]",
    "torch.sum/function[nan]",
    "torch.sum/function[huge]",
    "torch.sum/function[complex64]",
    "torch.sum/function[bfloat16]",
    "torch.sum/function[meta]",
    "torch.sum/function[no-grad]",
    "torch.nn.Conv2d/module[float64]",
    "torch.nn.Conv2d/module[repeated]",
]
# Bundled, so that their C++ is in the bundled build.
SNIPPETS = ["torch.nn.Sequential/*", "torch.nn.ModuleList/*"]


def write_reproducers(execution, folder):
    """For each selected case, what the suite observed and the folder of its reproducer."""
    made = []
    for index, case in enumerate(chosen_cases(execution)):
        observed, its_folder = observe(case, execution), folder / f"case{index}"
        for name, content in reproducer_files(observed, execution.suite).items():
            write_atomically(its_folder / name, content)
        made.append((observed, its_folder))
    return made


def compile_together(folders, toolchain, program):
    """`program N` runs the N-th reproducer. The headers are most of a compile's cost."""
    lines = [
        "#include <ATen/CPUGeneratorImpl.h>",
        "#include <torch/torch.h>",
        "#include <fstream>",
        "#include <iostream>",
    ]
    calls = []
    for index, folder in enumerate(folders):
        source = (folder / "repro.cpp").read_text()
        lines += [f"namespace case{index} {{", f'#include "{folder}/repro.cpp"', "}"]
        arguments = "argc - 1, argv + 1" if "int argc" in source else ""
        call = "0" if "int main() {}" in source else f"case{index}::main({arguments})"
        calls.append(f"if (std::atoi(argv[1]) == {index}) return {call};")
    lines += ["int main(int argc, char** argv) {", *calls, "}"]
    program.with_suffix(".cpp").write_text("\n".join(lines))
    flags = [*toolchain.compile_flags, *toolchain.link_flags(is_program=True)]
    subprocess.run(
        [*toolchain.command, program.with_suffix(".cpp"), "-o", program, *flags], check=True
    )


def run_python(folder):
    output, error = io.StringIO(), ""
    with contextlib.chdir(folder), contextlib.redirect_stdout(output), torch.random.fork_rng([]):
        try:
            exec(compile((folder / "repro.py").read_text(), "repro.py", "exec"), {})
        except Exception as raised:
            error = f"{type(raised).__name__}: {raised}"
    return output.getvalue(), error


def leaves_of(value, label):
    if tag_of(value) or not isinstance(value, list | dict):
        yield label, value
    for item, place in children(value, label):
        yield from leaves_of(item, place)


def assert_prints(observed, side, output, error):
    printed = dict(line.split(": ", 1) for line in output.splitlines() if ": " in line)
    for run in observed.runs:
        seen = getattr(run.pair, side)
        if seen["outcome"] == "raised":
            assert seen["message"].splitlines()[0] in error
        if "result" not in seen:
            continue
        labels = {f"#{index}": label for index, label in enumerate(run.case.operands.values())}
        expected = dict(
            leaves_of(seen["result"], f"{run.prefix}result" if "inputs" in seen else "")
        )
        if any(difference.aspect == "gradients" for difference in observed.result.differences):
            gradients = seen.get("gradients", {}).items()
            expected |= {f"gradient of {labels.get(key, key)}": value for key, value in gradients}
        for label, given in zip(labels.values(), seen.get("inputs", ()), strict=False):
            expected |= {label: given["tensor"]} if label in printed else {}
        for label, value in expected.items():
            if value is not None:
                assert label in printed, f"{label} is not printed: {error}"
                assert_shows(printed[label], value)
    if all(getattr(run.pair, side)["outcome"] == "returned" for run in observed.runs):
        assert error == ""


def assert_shows(text, value):
    if is_tensor(value):
        form, _, numbers = text.partition(" =")
        assert form.startswith(f"{value['dtype']}{list(value['shape'])}")
        assert ("requires_grad" in form) == value["requires_grad"]
        if value.get("data"):
            assert form.endswith(f"strides {list(value['strides'])}")
            wanted = array_of(value).flatten()
            wanted = wanted.view(float) if np.iscomplexobj(wanted) else wanted.astype(float)
            np.testing.assert_allclose([float(n) for n in numbers.split()], wanted, rtol=1e-8)
    elif tag_of(value) in ("int", "float", "rate"):
        np.testing.assert_allclose(float(text), float(number_of(value)), rtol=1e-8)
    elif isinstance(value, str):
        assert text == value.partition("\n")[0]


@pytest.fixture(scope="module")
def kinds(executing, tmp_path_factory):
    written = executing(specs=[KINDS])
    derived = executing(specs=[KINDS], selectors=VARIANTS)
    return [
        *write_reproducers(written, tmp_path_factory.mktemp("written")),
        *write_reproducers(derived, tmp_path_factory.mktemp("derived")),
    ]


def file_of(kinds, name, file):
    (folder,) = [folder for observed, folder in kinds if observed.case.id.endswith(f"/{name}")]
    return (folder / file).read_text()


def test_each_python_program_prints_what_the_suite_saw(kinds):
    for observed, folder in kinds:
        assert observed.result.status != "error", observed.result.reason
        if observed.result.status != "crash":
            assert_prints(observed, "python", *run_python(folder))


@pytest.mark.parametrize(
    ("name", "code"),
    [
        (
            "module",
            "auto options = torch::nn::Conv2dOptions(/*in_channels=*/2, /*out_channels=*/1,",
        ),
        ("module", ".padding_mode(torch::kReflect)"),
        ("renamed-option", "F::hardshrink(input0, F::HardshrinkFuncOptions().lambda(0.25))"),
        ("crash-in-backward", "torch::autograd::grad({result}, leaves, cotangents,"),
        ("operator", "auto result = 2 - input0;"),
        ("rival-overload", "/*correction=*/std::optional<torch::Scalar>(2)"),
        ("absent-api", "//   C++ has no torch::nn::LazyLinear."),
    ],
)
def test_the_cpp_reads_as_a_user_writes_it(kinds, name, code):
    assert code in re.sub(r"\n +", " ", file_of(kinds, name, "repro.cpp"))


def test_the_report_has_versions_both_results_and_the_cause(kinds):
    report = file_of(kinds, "one-side-raises", "report.md")
    assert f"| torch | {torch.__version__} |" in report
    assert "Python: returned float32[1, 1, 2, 2]" in report
    assert "C++:    raised in call" in report
    assert "Workaround: Pass the full size" in report


def test_the_command_wants_one_case_and_keeps_an_existing_folder(tmp_path):
    (tmp_path / "repro.py").write_text("mine")
    with pytest.raises(ParityError, match="exists; remove it"):
        commands(["repro", "torch.sum/function", "--specs", str(KINDS), "--output", str(tmp_path)])
    assert (tmp_path / "repro.py").read_text() == "mine"
    with pytest.raises(ParityError, match=r"give one id:\n  torch\.sum/function"):
        commands(["repro", "sum", "--specs", str(KINDS)])


@pytest.mark.slow
def test_each_cpp_program_prints_what_the_suite_saw(kinds, executing, tmp_path):
    snippets = executing(selectors=SNIPPETS)
    sampled = executing(selectors=["torch.nn.functional.avg_pool2d/sample-*"], samples=True)
    others = write_reproducers(snippets, tmp_path / "snippets")
    others += write_reproducers(sampled, tmp_path / "sampled")
    for observed, folder in others:
        assert_prints(observed, "python", *run_python(folder))
    made, program = [*kinds, *others], tmp_path / "all"
    compile_together([folder for _, folder in made], snippets.suite.toolchain, program)
    for index, (observed, folder) in enumerate(made):
        done = subprocess.run([program, str(index)], cwd=folder, capture_output=True, text=True)
        assert (done.returncode < 0) == (observed.result.status == "crash")
        assert_prints(observed, "cpp", done.stdout, done.stderr if done.returncode else "")
