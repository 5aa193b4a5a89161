"""Specs as people type them, and what they are told when one is wrong."""

import math

import pytest
import torch
from helpers.places import DATA

from torch_parity.run.registry import make_case
from torch_parity.run.settings import Settings
from torch_parity.run.suite import Suite
from torch_parity.spec.loading import load_library
from torch_parity.support.errors import ParityError

POOL = "api: torch.nn.MaxPool2d\ncases:\n  - name: a\n"
TANH = "api: torch.tanh\ncases:\n  - name: a\n"
BOMB = "".join(
    f"    l{n}: &l{n} [{', '.join([f'*l{n - 1}' if n else '1'] * 10)}]\n" for n in range(9)
)


@pytest.mark.parametrize(
    ("text", "line", "message"),
    [
        (POOL + "    optoins: {}", 4, "unknown key 'optoins'; did you mean 'options'?"),
        (
            POOL + "    options:\n      kernal_size: 2",
            5,
            "'kernal_size'; did you mean 'kernel_size'?",
        ),
        (POOL + "    mode: evl", 4, "mode cannot be 'evl'; did you mean 'eval'?"),
        (POOL + "    call: {inptu: 1}", 4, "forward has no option 'inptu'"),
        (POOL + "    seed: x", 4, "seed is 'x': expected a valid integer"),
        (POOL + "    steps: 3", 4, "`steps` is for a"),
        (POOL + "  - name: a", 4, "already written at"),
        (POOL + "    name: b", 4, "'name' is already set on line 3"),
        (POOL + "\tmode: eval", 4, "has a tab"),
        (POOL + "    mode:\xa0eval\n    seed: 1", 5, "no-break space"),
        (POOL + "  - name: a[0]", 4, "without brackets"),
        (POOL + "    libtorch: 2.10", 4, "quoted version range"),
        (POOL + "    libtorch: >=2.10", 4, "a version range needs quotes"),
        (POOL + "    for: {v: [2.10]}\n    libtorch: '>=${v}'", 5, "2.10 is 2.1"),
        (f"```yaml\n{POOL}```", 1, "Markdown fence"),
        (POOL + "    seed: !!str 1", 4, "is not supported"),
        (POOL + "    <<: {seed: 1}\n    <<: {seed: 2}", 5, "`<<` is already set"),
        (POOL + "    for: [{k: name}]\n    $k: b", 5, "'name' is already set on line 3"),
        (POOL + "    only: [torch.nn.MaxPool3d]", 4, "`only` names no API"),
        (POOL + "    tolerance: {rtol: 0.1, atol: 0.1}", 4, "'reason' is missing"),
        (TANH + "    inputs: [{shape: [2], dtype: flaot32}]", 4, "did you mean 'float32'?"),
        (TANH + "    inputs:\n      - {shap: [2]}", 5, "did you mean 'shape'?"),
        (TANH + "    inputs: [{data: [[1], [1, 2]]}]", 4, "rows of different lengths"),
        (TANH + "    inputs: [{data: [one]}]", 4, "'one', which is not a number"),
        (TANH + "    inputs: [{data: [1], shape: [1]}]", 4, "exactly one of"),
        (TANH + "    inputs: [{shape: [-1]}]", 4, "shape[0] is -1"),
        (TANH + "    inputs: [{shape: [2], range: [1, 1]}]", 4, "low < high"),
        (TANH + "    inputs: [{shape: [2], memory_format: channels_last}]", 4, "rank 4"),
        (TANH + "    inputs: [{data: [1], requires_grad: true}]", 4, "cannot have `requires_grad`"),
        (TANH + "    inputs: [{shape: [100000, 100000]}]", 4, "more elements than the limit"),
        (TANH + "    inputs: [{same: x}]", 4, "no earlier tensor has `as: x`"),
        (TANH + "    inputs: [$size]", 4, "not set by a `for`"),
        (TANH + "    inputs: [{shape: [1], view: [{zero_: []}]}]", 4, "unknown view 'zero_'"),
        (TANH + "    inputs: [{from: {api: torch.load}}]", 4, "unknown function 'torch.load'"),
        (TANH + "    options: {dtype: in32}", 4, "did you mean 'int32'?"),
        (TANH + "    options: {otu: 1}", 4, "did you mean 'out'?"),
        (TANH + "    expect: {dat: [1]}", 4, "did you mean 'data'?"),
        (TANH + "    expect: {}", 4, "`expect` is empty"),
        (TANH + "    python: return 1", 3, "give both"),
        (TANH + "    cpp: return 1;\n    python: return (", 5, "of the Python snippet"),
        (TANH + "    inputs: [!!python/object/apply:os.getpid []]", 4, "is not supported"),
        (TANH + "    inputs: " + "[" * 99 + "]" * 99, 4, "nested deeper"),
        (TANH + BOMB, 10, "aliases expand to more than"),
        (TANH + "    inputs: &itself [*itself]", 4, "nested deeper"),
        ("api: torch.nn.Tanhh\ncases: [{name: a}]", 1, "did you mean 'torch.nn.Tanh'?"),
        ("api: os.system\ncases: [{name: a}]", 1, "unknown API 'os.system'"),
        ("api: torch.save\ncases: [{name: a}]", 1, "not an API that a case can call"),
        ("api: torch.tanh\ncases: []", 2, "at least 1 item"),
        ("- api: torch.tanh", 1, "expected a mapping"),
    ],
    ids=lambda value: value[:30] if isinstance(value, str) and "\n" not in value else "",
)
def test_a_bad_spec_names_file_line_and_cause(spec_file, text, line, message):
    path = spec_file(text)
    with pytest.raises(ParityError) as raised:
        Suite(Settings(specs=[path]))
    assert f"spec.yaml:{line}: " in str(raised.value)
    assert message in str(raised.value)


def only_case(path):
    (written,) = load_library([path]).cases.values()
    return make_case(written)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("1e-5", 1e-5), ("-.5", -0.5), ("inf", math.inf), ("-.inf", -math.inf), ("1_000", 1000),
        ("010", 10), ("None", None), ("~", None), ("True", True), ("none", "none"), ("no", "no"),
        ("'1e-5'", "1e-5"), ("1-2j", 1 - 2j), ("(2, 3)", [2, 3]), ("(2,)", [2]),
        ("[(1, 2), 3]", [[1, 2], 3]), ("torch.float32", torch.float32), ("long", torch.int64),
        ("meta", torch.device("meta")), ("{slice: [1, null]}", slice(1, None)),
    ],
)  # fmt: skip
@pytest.mark.parametrize("style", ["    options: {{x: {}, y: 1}}", "    options:\n      x: {}"])
def test_scalars_mean_what_they_do_in_python(spec_file, style, typed, meant):
    value = only_case(spec_file(TANH + style.format(typed))).options["x"]
    assert (type(value), value) == (type(meant), meant)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_files_as_editors_save_them(tmp_path, encoding, newline):
    text = "api: torch.tanh\ncases:\n  - name: größe\n    inputs: [{data: [1.5]}]\n"
    (tmp_path / "my spec.yml").write_text(text, encoding=encoding, newline=newline)
    case = only_case(tmp_path)
    assert (case.id, case.inputs[0].tensor.tolist()) == ("torch.tanh/größe", [1.5])


def test_a_tab_is_named_in_utf_16_too(tmp_path):
    (tmp_path / "spec.yml").write_text(POOL + "\tmode: eval", "utf-16", newline="\r\n")
    with pytest.raises(ParityError, match=r"spec\.yml:4: .*has a tab"):
        load_library([tmp_path])


def test_anchors_and_merge_keys(spec_file):
    text = TANH + "    <<: [&a {seed: 1, calls: 2}, {seed: 3, no_grad: true}]\n    calls: 4\n"
    first, second = load_library([spec_file(text + "  - {<<: *a, name: b}")]).cases.values()
    assert (first.model.seed, first.model.calls, first.model.no_grad) == (1, 4, True)
    assert (second.model.seed, second.model.calls, second.model.no_grad) == (1, 2, False)


def test_random_tensors_are_seeded_independent_and_in_range(spec_file):
    path = spec_file(
        TANH + "    inputs: [&x {shape: [999], range: [0, 1], dtype: bfloat16}, *x,"
        " {shape: [99], range: [2, 4], dtype: int32}, {shape: [3], dtype: complex64}]"
    )
    first, second, integers, complexes = (operand.tensor for operand in only_case(path).inputs)
    assert torch.equal(first, only_case(path).inputs[0].tensor)
    assert not torch.equal(first, second)
    assert 0 <= first.min() < 0.1 < 0.9 < first.max() < 1
    assert set(integers.tolist()) == {2, 3}
    assert complexes.imag.all()


def test_families(spec_file):
    library = load_library([
        spec_file("""
            for: [{d: 1, size: [4]}, {d: 2, size: [4, 5]}]
            api: torch.nn.AvgPool${d}d
            cases:
              - for: {k: [1, 2]}
                name: kernel-${k}
                options: {kernel_size: $k}
                inputs: [{shape: [1, $size...]}]
              - {name: alone, only: ["*2d"]}
            """)
    ])  # fmt: skip
    assert [name.removeprefix("torch.nn.AvgPool") for name in library.cases] == [
        "1d/kernel-1", "1d/kernel-2", "2d/kernel-1", "2d/kernel-2", "2d/alone",
    ]  # fmt: skip
    case = make_case(library.cases["torch.nn.AvgPool2d/kernel-2"])
    assert (case.options, case.inputs[0].tensor.shape) == ({"kernel_size": 2}, (1, 4, 5))


def test_a_stored_spec_and_known_list_of_format_1_open_whole():
    library = load_library([DATA / "format-1"])
    assert (len(library.specs), len(library.cases), len(library.entries)) == (7, 46, 3)
    assert all(make_case(case).inputs for case in library.cases.values())
