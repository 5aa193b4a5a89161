"""Measures the speed targets of docs/speed.md, as ratios within one run. Linux alone.

`make bench` runs them all; `python benchmarks/bench.py build edit` runs some.
"""

import shutil
import statistics
import sys
import tempfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

from huggingface_hub import hf_hub_download
from measuring import Cost, measure
from workbench import ROUNDS, Bench, Measured, median_run

from torch_parity.frontends.libtorch import find_libtorch
from torch_parity.results.storage import read_results
from torch_parity.support import files

GB = 10**9
_COMPILES_GPT2 = """
api: gpt2.GPT2
port: {header: gpt2.h, type: "gpt2::GPT2"}
cases: [{name: no-such-token, inputs: [{data: [[-1]]}], raises: true}]
"""


@dataclass(frozen=True)
class Row:
    what: str
    measured: str
    target: str
    holds: bool


def in_y(what: str, run: Measured, most: float) -> Row:
    measured = f"{run.in_y:.2f} Y ({run.cost.cpu:.0f} s; Y is {run.y:.1f} s)"
    return Row(what, measured, f"at most {most:g} Y", run.in_y <= most)


def at_most(what: str, measured: float, most: float, unit: str, detail: str = "") -> Row:
    return Row(what, f"{measured:.2f}{unit}{detail}", f"at most {most:g}{unit}", measured <= most)


def from_empty_caches(bench: Bench, rounds: int, *arguments: str) -> list[Measured]:
    runs = []
    for _ in range(rounds):
        runs.append(bench.beside_y(lambda: bench.command(*arguments, cache="empty")))
        shutil.rmtree(bench.folder / "empty")
    return runs


def build(bench: Bench) -> Iterator[Row]:
    run = median_run([bench.cold_build, *from_empty_caches(bench, ROUNDS - 1, "build")])
    cost = run.cost
    yield in_y("cold build of everything, CPU time", run, 6)
    yield at_most("its wall time", cost.wall / cost.cpu, 0.6, " of that", f" ({cost.wall:.0f} s)")
    yield at_most("peak memory of a compiler", cost.largest_process / GB, 3, " GB")


def one_api(bench: Bench) -> Iterator[Row]:
    run = median_run(from_empty_caches(bench, ROUNDS, "run", "Conv2d"))
    yield in_y("cold, `run Conv2d`, CPU time", run, 2)


def edit(bench: Bench) -> Iterator[Row]:
    spec = bench.folder / "specs/nn/unpooling.yaml"
    original = spec.read_text()
    runs, imports = [], []
    for number in range(8):
        case = f"{{name: edited, inputs: [{{shape: [{number + 1}]}}]}}"
        spec.write_text(f"{original}---\napi: torch.nn.Tanh\ncases: [{case}]\n")
        runs.append(bench.warm("torch.nn.Tanh/edited").wall)
        imports.append(bench.python("-c", "import torch").wall)
    spec.write_text(original)
    run, importing = statistics.median(runs[1:]), statistics.median(imports[1:])
    what = "edit one nn case and run it: no compile, and wall time"
    yield at_most(what, run / importing, 1.3, " times `import torch`", f" ({run:.2f} s)")


def default_run(bench: Bench) -> Iterator[Row]:
    run = median_run([one for one, _ in bench.default_runs])
    cases = read_results(bench.folder / "out.json").cases
    compared = sum(case.status in ("match", "diverge") for case in cases)
    what = "the default run, warm: cases that `match` or `diverge`"
    yield Row(what, f"{compared:,} of {len(cases):,}", "at least 10,000", compared >= 10_000)
    rate = compared / run.in_y
    measured = f"{rate:,.0f} ({run.cost.cpu:.0f} s of CPU time; Y is {run.y:.1f} s)"
    yield Row("those per Y", measured, "at least 15,000", rate >= 15_000)
    yield at_most(
        "peak memory of that run, with its servers", run.cost.all_processes / GB, 1.5, " GB"
    )
    gains = sorted(one.cost.wall / two.wall for one, two in bench.default_runs)
    gain, spread = statistics.median(gains), f"{gains[0]:.2f} to {gains[-1]:.2f}"
    measured = f"{gain:.2f} times as fast (from {spread})"
    yield Row("`-n 2` against one worker", measured, "at least 1.7", gain >= 1.7)


def large_results(bench: Bench) -> Iterator[Row]:
    if not (bench.folder / "out.json").exists():
        bench.warm("--json", "out.json", "-n", "auto")
    bench.python(Path(__file__).with_name("large_results.py").resolve(), "out.json", 500_000)
    shards = [path.name for path in bench.folder.glob("shard-*.json")]
    commands = {
        "`diff` of two runs": (["diff", "old.json", "new.json"], 1),
        f"`merge` of {len(shards)} shards": (["merge", *shards, "--json", "merged.json"], 0),
        "`report` of one run": (["report", "old.json"], 0),
    }
    for name, (words, status) in commands.items():
        runs = [bench.python("-m", "torch_parity", *words, status=status) for _ in range(ROUNDS)]
        seconds = statistics.median(run.wall for run in runs)
        yield at_most(f"{name} with 500,000 cases, wall time", seconds, 15, " s")
        yield at_most("memory", max(run.largest_process for run in runs) / GB, 1.5, " GB")


def scale(bench: Bench) -> Iterator[Row]:
    def run(cases: int, elements: int) -> Cost:
        lines = (
            f"- {{name: n{n}, seed: {n}, inputs: [{{shape: [{elements}]}}]}}" for n in range(cases)
        )
        (bench.folder / "scale.yaml").write_text(
            "\n".join(["api: torch.nn.Tanh", "cases:", *lines])
        )
        return bench.warm("--specs", "scale.yaml")

    sizes = {
        "10,000 cases against 1,000": (run(1000, 4), run(10_000, 4)),
        "tensors of 100 MB against 10 MB": (run(1, 2_500_000), run(1, 25_000_000)),
    }
    for what, (small, large) in sizes.items():
        yield at_most(
            f"{what}, CPU time", large.cpu / small.cpu, 10, " times", f" ({large.cpu:.0f} s)"
        )
        memory = large.all_processes / small.all_processes
        yield at_most("memory", memory, 10, " times", f" ({large.all_processes / GB:.1f} GB)")


def gpt2(bench: Bench) -> Iterator[Row]:
    """It downloads the published weights, 550 MB."""
    folder = shutil.copytree(files.ROOT / "benchmarks/gpt2", bench.folder / "gpt2")
    weights = hf_hub_download("openai-community/gpt2", "model.safetensors")
    (folder / "model.safetensors").symlink_to(weights)
    (folder / "first.yaml").write_text(_COMPILES_GPT2)
    bench.command("run", "--specs", folder / "first.yaml")
    for name, status, said in [("right", 0, "PASSED"), ("wrong-gelu", 1, ".mlp: its own forward")]:
        cost = bench.warm(f"gpt2.GPT2/{name}", "--specs", folder, status=status)
        assert said in cost.output, cost.output
        yield at_most(f"a port of GPT-2 small (`{name}`), CPU time", cost.cpu, 90, " s")
        yield at_most("memory", cost.all_processes / GB, 6, " GB")


def help_text(bench: Bench) -> Iterator[Row]:
    cost = bench.python("-X", "importtime", "-m", "torch_parity", "--help")
    imports_torch = any(line.endswith(" torch") for line in cost.output.splitlines())
    measured = f"{'imports' if imports_torch else 'does not import'} torch ({cost.wall:.2f} s)"
    yield Row("`--help`", measured, "does not import torch", not imports_torch)


def header(bench: Bench) -> Iterator[Row]:
    """After the warm runs, since it outdates the build."""
    assert bench.cold_build
    path = find_libtorch(bench.libtorch).frontend / "torch/nn/functional/activation.h"
    text = path.read_text()
    path.unlink()  # It is a link to the installed one.
    path.write_text(f"{text}\n// Edited.\n")
    run = bench.beside_y(lambda: bench.command("run", "F.softshrink"))
    assert "building functionals against" in run.cost.output, run.cost.output
    yield in_y("edit one functional header, and `run F.softshrink`, CPU time", run, 1.5)


def make_test(bench: Bench) -> Iterator[Row]:
    """Of the last commit, in a new clone. It installs its own environment."""
    clone = bench.folder / "clone"
    measure(["git", "clone", "--quiet", files.ROOT, clone], bench.folder, {})
    environment = {"TORCH_PARITY_CACHE": str(bench.folder / "clone-cache")}
    run = bench.beside_y(lambda: measure(["make", "test"], clone, environment, is_watched=False))
    what, speed = "`make test` with an empty cache, wall time", f" (Y is {run.y:.1f} s)"
    yield at_most(what, run.cost.wall / 60, 15, " minutes", speed)


PARTS: list[Callable[[Bench], Iterator[Row]]] = [
    make_test, build, one_api, default_run, large_results, edit, scale, gpt2, help_text, header,
]  # fmt: skip


def main(wanted: list[str]) -> int:
    names = [part.__name__ for part in PARTS]
    if unknown := set(wanted).difference(names):
        raise SystemExit(f"no benchmark {', '.join(unknown)}; there are: {', '.join(names)}")
    missed = 0
    with tempfile.TemporaryDirectory(prefix="torch-parity-bench-") as folder:
        bench = Bench(Path(folder))
        print("| what | target | measured |\n|---|---|---|", flush=True)
        for part in (part for part in PARTS if part.__name__ in (wanted or names)):
            for row in part(bench):
                mark = "" if row.holds else " **missed**"
                print(f"| {row.what} | {row.target} | {row.measured}{mark} |", flush=True)
                missed += not row.holds
    return 1 if missed else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
