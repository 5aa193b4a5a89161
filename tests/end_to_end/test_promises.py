"""What worked in a release keeps working, and what users stored opens whole.

These tests use only the public interface. tests/data/released/README.md describes their data.
"""

import importlib.util
import json
import os
import re
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path
from xml.etree import ElementTree

import pytest
import yaml

FAILING = {
    "torch.cos/absent-from-cpp",
    "torch.neg/only-cpp-raises",
    "torch.neg/only-python-raises",
    "torch.sin/wrong-values",
}


@pytest.fixture
def root(pytestconfig):
    return pytestconfig.rootpath


@pytest.fixture
def released(root):
    return root / "tests/data/released"


@pytest.fixture
def stored(released, tmp_path):
    """Copies the stored samples into the folder in which `cli` runs."""
    shutil.copytree(released, tmp_path, dirs_exist_ok=True)
    shutil.copytree(released.parent / "format-1", tmp_path / "format-1")
    return tmp_path


def read_record(path):
    """Reads lines of the form `subject: word word`."""
    lines = (line.partition(":") for line in path.read_text().splitlines())
    record = {subject: words.split() for subject, _, words in lines}
    assert record, f"{path} is empty"
    return record


def lost(record, current):
    """The recorded words of each subject that `current(subject)` no longer has."""
    gone = {subject: set(words) - current(subject) for subject, words in record.items()}
    return {subject: words for subject, words in gone.items() if words}


def python(root, *arguments, cwd):
    search_path = os.pathsep.join(filter(None, [str(root), os.environ.get("PYTHONPATH")]))
    return subprocess.run(
        [sys.executable, *arguments],
        cwd=cwd,
        env=os.environ | {"PYTHONPATH": search_path},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    )


def flags_in(help_text):
    """The ways to write each flag: `--all`, `--json=VALUE`, both, or `--stale=remove`."""
    forms = set()
    for declaration in re.findall(r"^  (-\S+(?: \S+)*)", help_text, re.M):
        names, value = re.match(r"((?:, )?-[-\w]+(?:, -[-\w]+)*)[ =]?(.*)", declaration).groups()
        for name in names.split(", "):
            if re.fullmatch(r"\[[A-Z]+\]", value):
                forms |= {name, f"{name}=VALUE"}
            elif re.fullmatch(r"\[[-\w]+(\|[-\w]+)+\]", value):
                forms |= {f"{name}={choice}" for choice in value[1:-1].split("|")}
            else:
                forms.add(f"{name}=VALUE" if value else name)
    return forms


def test_every_command_keeps_its_flags(cli, released):
    def flags(command):
        done = cli(*command.split()[1:], "--help")
        assert done.status == 0, done.output
        return flags_in(done.output)

    assert lost(read_record(released / "commands.txt"), flags) == {}


def test_pytest_keeps_its_options(root, released, tmp_path):
    folders = {"in any project": tmp_path, "in a checkout": root}

    def options(place):
        done = python(root, "-m", "pytest", "--help", cwd=folders[place])
        assert done.returncode == 0, done.stdout
        return flags_in(done.stdout)

    assert lost(read_record(released / "pytest-options.txt"), options) == {}


def test_the_entry_points_are_declared_and_the_script_starts(root, released, tmp_path):
    project = tomllib.loads((root / "pyproject.toml").read_text())["project"]
    groups = {"console_scripts": project["scripts"], **project["entry-points"]}

    def declared(group):
        return {f"{name}={target}" for name, target in groups[group].items()}

    assert lost(read_record(released / "entry-points.txt"), declared) == {}
    script = "import sys; from torch_parity.cli import main; sys.exit(main())"
    done = python(root, "-c", script, "--version", cwd=tmp_path)
    assert (done.returncode, done.stdout.startswith("torch-parity")) == (0, True), done.stdout


def test_a_projects_table_keeps_its_keys(root, stored):
    libtorch = Path(importlib.util.find_spec("torch").origin).parent
    table = (stored / "project.toml").read_text().replace("LIBTORCH", str(libtorch))
    (stored / "pyproject.toml").write_text(table)
    done = python(root, "-m", "pytest", cwd=stored)
    assert done.returncode == 0, done.stdout  # Only the baseline excuses torch.neg.
    cases = {case["id"]: case for case in json.loads((stored / "out.json").read_text())["cases"]}
    assert {case["api"] for case in cases.values()} == {"torch.cos", "torch.neg", "torch.add"}
    assert cases["torch.cos/absent-from-cpp"]["known"] == ["stored-absent-api"]
    assert any("[" in case_id for case_id in cases), "no variant ran"


def alternatives(schema, rules):
    """The rules, and those behind their references, unions, lists and free-form mappings."""
    found, pending = {}, list(rules)
    while pending:
        rule = pending.pop()
        if not isinstance(rule, dict) or id(rule) in found:
            continue
        found[id(rule)] = rule
        if "$ref" in rule:
            pending.append(schema["$defs"][rule["$ref"].rpartition("/")[2]])
        pending += [rule.get(key) for key in ("then", "else", "items", "additionalProperties")]
        pending += [part for key in ("anyOf", "oneOf", "allOf") for part in rule.get(key, [])]
    return list(found.values())


def words_at(schema, place):
    """The keys and the fixed values that the schema allows at a place such as `file.cases`."""
    rules = alternatives(schema, [schema])
    for key in place.split(".")[1:]:
        rules = alternatives(schema, [rule.get("properties", {}).get(key) for rule in rules])
    words = {
        word for rule in rules for part in ("properties", "enum") for word in rule.get(part, [])
    }
    return set(map(str, words | {rule["const"] for rule in rules if "const" in rule}))


def test_specs_and_known_lists_keep_their_keys(cli, released):
    schema = json.loads(cli("lint", "--schema").output)
    assert lost(read_record(released / "keys.txt"), lambda place: words_at(schema, place)) == {}


def test_written_cases_keep_their_ids(cli, released):
    done = cli("list", "*")
    assert done.status == 0, done.output
    record = read_record(released / "case-ids.txt")
    promised = {f"{api}/{name}" for api, names in record.items() for name in names}
    assert promised - set(done.output.splitlines()) == set()


def bundled_entries(root):
    ids = set()
    for path in (root / "specs").rglob("*.yaml"):
        if re.search(r"^(known|gaps):", text := path.read_text(), re.M):
            for document in yaml.load_all(text, getattr(yaml, "CBaseLoader", yaml.BaseLoader)):
                ids |= {entry["id"] for key in ("known", "gaps") for entry in document.get(key, [])}
    return ids


def test_known_entries_keep_their_ids(root, released):
    assert read_record(released / "known-ids.txt").keys() - bundled_entries(root) == set()


# The release did not observe these differences. They are on record, so the case still passes.
CORRECTED = {
    "torch.nn.TransformerEncoder/module-and-function-as-options": [
        "diverge",
        "attention-second-derivative",
        "module-clone-draws-random-numbers",
    ]
}


@pytest.mark.parametrize(
    ("arguments", "outcomes", "status"),
    [
        ("--specs format-1/spec.yaml --known format-1/known.yaml", "format-1", 0),
        ("--specs spec.yaml", "spec", 0),
        ("--specs wrong-twins.yaml --known known.yaml", "wrong-twins", 1),
    ],
    ids=["format-1", "spec", "wrong-twins"],
)
def test_stored_specs_and_known_lists_give_the_same_outcomes(
    cli, stored, arguments, outcomes, status
):
    done = cli("run", *arguments.split(), "--json", "out.json")
    assert done.status == status, done.output
    found = {name: [case["status"], *sorted(case["known"])] for name, case in done.cases.items()}
    released = read_record(stored / f"outcomes-{outcomes}.txt")
    assert found == {name: CORRECTED.get(name, outcome) for name, outcome in released.items()}
    assert done.results["problems"] == []


def test_stored_snippets_and_ports_pass_lint(cli, stored):
    done = cli("lint", "compiled.yaml")
    assert (done.status, "4 cases" in done.output) == (0, True), done.output


def test_a_stored_baseline_excuses_the_same_failures(cli, stored):
    assert cli("run", "--specs", "failing.yaml").status == 1
    done = cli("run", "--specs", "failing.yaml", "--baseline", "results.json", "--json", "out.json")
    assert done.status == 0, done.output
    assert {name for name, case in done.cases.items() if case["status"] != "match"} == FAILING

    (stored / "out.json").rename(stored / "new.json")
    for pair in (("results.json", "new.json"), ("new.json", "results.json")):
        compared = cli("diff", *pair)
        assert compared.status == 0, compared.output


def failures_in(junit):
    tests = ElementTree.parse(junit).iter("testcase")
    return {
        test.get("name").rpartition("/")[2] for test in tests if test.find("failure") is not None
    }


def test_a_stored_baseline_does_not_excuse_the_other_side_raising(cli, stored):
    spec = stored / "failing.yaml"
    other = {"cpp": "python", "python": "cpp"}
    spec.write_text(re.sub(r"(?<=only-)\w+", lambda side: other[side[0]], spec.read_text()))
    done = cli("run", "--specs", "failing.yaml", "--baseline", "results.json", "--json", "new.json")
    assert done.status == 1, done.output

    compared = cli("diff", "results.json", "new.json", "--all")
    assert compared.status == 1, compared.output
    assert cli("report", "new.json", "--baseline", "results.json", "--junit", "j.xml").status == 0
    assert failures_in(stored / "j.xml") == {"only-cpp-raises", "only-python-raises"}


def test_stored_results_make_every_report(cli, stored):
    done = cli(
        "report", "results.json", "--html", "r.html", "--markdown", "r.md", "--junit", "r.xml"
    )
    assert done.status == 0, done.output
    assert failures_in(stored / "r.xml") == {name.partition("/")[2] for name in FAILING}
    for detail in ("3.62686", "not implemented for", "on a bool tensor", "no_such_function"):
        assert detail in (stored / "r.xml").read_text()
    for page in ("r.html", "r.md"):
        text = (stored / page).read_text()
        assert [name for name in FAILING if name.partition("/")[0] not in text] == [], page


def test_stored_results_are_accepted_into_a_list_that_covers_them(cli, stored):
    done = cli("accept", "results.json", "--into", "drafts.yaml")
    assert done.status == 0, done.output
    arguments = ("run", "--specs", "failing.yaml", "--known", "drafts.yaml", "--json", "out.json")
    assert cli(*arguments).status == 2  # A draft does not load until its reason is written.

    drafts = yaml.safe_load((stored / "drafts.yaml").read_text())
    for entry in (*drafts["known"], *drafts["gaps"]):
        entry["reason"] = "The spec names the wrong C++."
        for side in ("python_torch", "libtorch"):  # The installed torch may be an older one.
            entry.pop(side, None)
    (stored / "drafts.yaml").write_text(yaml.safe_dump(drafts))
    done = cli(*arguments)
    assert done.status == 0, done.output
    assert {name for name, case in done.cases.items() if case["known"]} == FAILING


def with_fields_of(old, new):
    """`new` without the fields that were added since `old` was written."""
    if isinstance(old, dict) and isinstance(new, dict):
        return {key: with_fields_of(old[key], new[key]) for key in old if key in new}
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        return list(map(with_fields_of, old, new))
    return new


def test_stored_shards_merge_into_the_whole_run(cli, stored):
    done = cli("merge", "shard-1.json", "shard-2.json", "--json", "out.json")
    assert done.status == 1, done.output  # The shards hold failures.
    whole = json.loads((stored / "results.json").read_text())
    del whole["started"], whole["seconds"]
    assert with_fields_of(whole, done.results) == whole

    incomplete = cli("merge", "shard-1.json", "--json", "out.json")
    assert (incomplete.status, incomplete.results) == (2, None)
