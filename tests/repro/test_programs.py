"""Reproducers must print what the suite observed, on each side."""

import faulthandler
import os
import re
import signal
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
import torch
from helpers.internals import chosen_cases
from helpers.places import DATA

from torch_parity.check.numbers import array_of
from torch_parity.cli import commands
from torch_parity.commands.repro.folder import reproducer_files
from torch_parity.commands.repro.observed import observe
from torch_parity.commands.repro.smallest import smallest
from torch_parity.harness.protocol import NumberSnapshot, TensorSnapshot
from torch_parity.harness.snapshot import children
from torch_parity.spec.known import Divergence
from torch_parity.support.errors import ParityError
from torch_parity.support.files import write_atomically

KINDS = DATA / "repro.yaml"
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
SNIPPETS = ["torch.nn.Sequential/*", "torch.nn.ModuleList/*", "torch.load/*"]

EACH_IN_A_FORK = """
#include <ATen/CPUGeneratorImpl.h>
#include <sys/wait.h>
#include <torch/torch.h>
#include <unistd.h>
#include <fstream>
#include <iostream>

void in_a_fork(const std::string& folder, const std::function<int()>& program) {
  if (fork() == 0) {
    chdir(folder.c_str());
    freopen("cpp.out", "w", stdout);
    freopen("cpp.err", "w", stderr);
    setvbuf(stderr, nullptr, _IONBF, 0);  // As it is in a program of its own.
    alarm(30);
    const int status = program();
    fflush(nullptr);
    _exit(status);
  }
  int status = 0;
  wait(&status);
  std::ofstream(folder + "/cpp.status") << status;
}
"""


def write_reproducers(execution, folder, shrinks=False):
    """For each selected case, what the suite observed and the folder of its reproducer."""
    made = []
    for index, case in enumerate(chosen_cases(execution)):
        observed, its_folder = (
            observe(smallest(case, execution) if shrinks else case, execution),
            folder / f"case{index}",
        )
        for name, content in reproducer_files(observed, execution).items():
            write_atomically(its_folder / name, content)
        made.append((observed, its_folder))
    return made


def compile_together(folders, toolchain, program):
    """One program that runs each reproducer in a fork. The headers are most of a compile's cost."""
    lines, calls = [EACH_IN_A_FORK], []
    for index, folder in enumerate(folders):
        source = (folder / "repro.cpp").read_text()
        lines += re.findall(r"^#include <.*>", source, re.M)  # Outside the namespace.
        lines += [f"namespace case{index} {{", f'#include "{folder}/repro.cpp"', "}"]
        condition, arguments = ("true", "argc, argv") if "int argc" in source else ("argc == 1", "")
        call = f"[&] {{ return case{index}::main({arguments}); }}"
        calls.append(f'if ({condition}) in_a_fork("{folder}", {call});')
    lines += ["int main(int argc, char** argv) {", *calls, "}"]
    program.with_suffix(".cpp").write_text("\n".join(lines))
    flags = [*toolchain.compile_flags, *toolchain.link_flags(is_program=True)]
    subprocess.run(
        [*toolchain.command, program.with_suffix(".cpp"), "-o", program, *flags], check=True
    )


def run_python(folder, *arguments):
    """In a fork, since a program may crash or change torch's settings."""
    if (child := os.fork()) == 0:
        status = 1
        try:
            os.chdir(folder)
            faulthandler.disable()
            signal.alarm(30)
            sys.argv, sys.stdout = ["repro.py", *arguments], Path("python.out").open("w", 1)  # noqa: SIM115
            Path("python.err").write_text("")
            exec(compile(Path("repro.py").read_text(), "repro.py", "exec"), {})
            status = 0
        except SystemExit:
            status = 0
        except Exception as raised:
            Path("python.err").write_text(f"{type(raised).__name__}: {raised}")
        finally:
            os._exit(status)
    (folder / "python.status").write_text(str(os.waitpid(child, 0)[1]))


def ending_of(folder, side):
    """The exit status, what was printed, and the error."""
    status = os.waitstatus_to_exitcode(int((folder / f"{side}.status").read_text()))
    output, error = ((folder / f"{side}.{end}").read_text() for end in ("out", "err"))
    return status, output, error


def run_both(made, toolchain, program):
    """In the order of the report's commands."""
    compile_together([folder for _, folder in made], toolchain, program)
    for observed, folder in made:
        if observed.case.keys.before:
            run_python(folder, "before")
    subprocess.run([program, "before"], check=True)
    for _, folder in made:
        run_python(folder)
    subprocess.run([program], check=True)


def assert_reproduces(observed, folder):
    python, cpp = ending_of(folder, "python"), ending_of(folder, "cpp")
    assert_prints(observed, "python", *python)
    if observed.result.status == "missing":
        assert "libtorch cannot express the call" in (folder / "repro.cpp").read_text()
    else:
        assert_prints(observed, "cpp", *cpp)
    if observed.result.status in ("match", "refused"):
        assert cpp[0] == 0, f"the sides agree, and yet: {cpp[2]}"
    elif observed.result.status != "missing" and python[0] >= 0:
        assert cpp[0] == 1, "the C++ program passes although the sides differ"


def leaves_of(value, label):
    if not isinstance(value, list | dict):
        yield label, value
    for item, place in children(value, label):
        yield from leaves_of(item, place)


def assert_prints(observed, side, status, output, error):
    printed = dict(line.split(": ", 1) for line in output.splitlines() if ": " in line)
    for run in observed.calls:
        seen = getattr(run.pair, side)
        if seen.outcome == "raised":
            assert status == 1 or side == "cpp"
            # An assert in a header names the copy of it that was compiled.
            parts = re.split(r'"/[^"]*":\d+', seen.message.splitlines()[0].replace("<folder>", "."))
            assert all(part in error for part in parts)
        if seen.outcome == "crash":
            assert status < 0 if side == "python" else "died: " in error
        if not seen.has_result:
            continue
        labels = {
            f"#{index}": label for index, label in enumerate(run.request.case.operands.values())
        }
        expected = dict(
            leaves_of(seen.returned, f"{run.prefix}result" if seen.inputs is not None else "")
        )
        if any(difference.aspect == "gradients" for difference in observed.result.differences):
            gradients = (seen.gradients or {}).items()
            expected |= {f"gradient of {labels.get(key, key)}": value for key, value in gradients}
        for label, given in zip(labels.values(), seen.inputs or (), strict=False):
            expected |= {label: given["tensor"]} if label in printed else {}
        for label, value in expected.items():
            if value is not None:
                assert label in printed, f"{label} is not printed: {error}"
                assert_shows(printed[label], value)
    refusal = seen.second_refusal
    if refusal and any(d.what == "differentiable" for d in observed.result.differences):
        assert refusal.splitlines()[0] in error
    elif all(getattr(run.pair, side).outcome == "returned" for run in observed.calls):
        assert "raised: " not in error if side == "cpp" else (status, error) == (0, "")


def assert_shows(text, value):
    if isinstance(value, TensorSnapshot):
        form, _, numbers = text.partition(" =")
        assert form.startswith(f"{value.dtype}{list(value.shape)}")
        assert ("requires_grad" in form) == value.requires_grad
        if value.data:
            assert form.endswith(f"strides {list(value.strides)}")
            wanted = array_of(value).flatten()
            wanted = wanted.view(float) if np.iscomplexobj(wanted) else wanted.astype(float)
            np.testing.assert_allclose([float(n) for n in numbers.split()], wanted, rtol=1e-8)
    elif isinstance(value, NumberSnapshot) and value.type in ("int", "float", "rate"):
        np.testing.assert_allclose(float(text), float(value.value), rtol=1e-8)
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
        run_python(folder)
        assert_prints(observed, "python", *ending_of(folder, "python"))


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


def test_shrinking_keeps_a_sparse_result_well_formed(executing, tmp_path):
    execution = executing(selectors=["torch.sparse_csr_tensor/integer-values"])
    ((observed, folder),) = write_reproducers(execution, tmp_path, shrinks=True)
    run_python(folder)
    assert_prints(observed, "python", *ending_of(folder, "python"))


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
def test_both_programs_print_what_the_suite_saw(kinds, executing, tmp_path):
    """For each kind of API, for snippets and samples, and for the example of every known cause."""
    snippets = executing(selectors=SNIPPETS)
    causes = [e for e in snippets.suite.known.entries.values() if isinstance(e, Divergence)]
    examples = [cause.example for cause in causes if not cause.unstable]
    sampled = "torch.nn.functional.avg_pool2d/sample-*"
    others = executing(selectors=[*examples, sampled], samples=True)
    made = [
        *kinds,
        *write_reproducers(snippets, tmp_path / "snippets"),
        *write_reproducers(others, tmp_path / "others", shrinks=True),
    ]
    run_both(made, snippets.suite.toolchain, tmp_path / "all")
    failures = {}
    for observed, folder in made:
        try:
            assert_reproduces(observed, folder)
        except AssertionError as error:
            failures[observed.case.id] = f"{folder}: {error}"
    assert failures == {}
