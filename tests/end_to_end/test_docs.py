"""The docs say what the product does."""

import re
from typing import get_args

import pytest

from torch_parity.cli import commands
from torch_parity.reports.divergences import docs_page
from torch_parity.results.case_result import Lacks
from torch_parity.run import entry_warnings
from torch_parity.spec import condition, keys, known, model, port, values
from torch_parity.support import files

PAGES = [files.ROOT / "README.md", *sorted((files.ROOT / "docs").glob("*.md"))]


def page(name):
    return (files.ROOT / name).read_text()


def yaml_blocks(name):
    return re.findall(r"```yaml\n(.*?)```", page(name), re.S)


def code_tokens(markdown):
    """The whole words and flags in code spans and blocks: `--known` does not document `-n`."""
    pieces = re.findall(r"```\w*\n(.*?)```|`([^`]+)`", markdown, re.S)
    return {token for block, span in pieces for token in re.findall(r"[-\w]+", block or span)}


@pytest.mark.parametrize("name", ["divergences", "pitfalls"])
def test_the_pages_of_the_known_entries_are_current(name):
    assert page(f"docs/{name}.md") == docs_page(name), "run `make docs`"


@pytest.mark.parametrize(
    ("name", "models"),
    [
        (
            "docs/specs.md",
            [
                keys.CaseModel,
                model.SpecModel,
                model.CppMapping,
                keys.Expectation,
                keys.GroupModel,
                values.TensorValue,
            ],
        ),
        ("docs/port-keys.md", [port.PortModel]),
        ("docs/known.md", [known.Divergence, known.Gap, known.Symptom]),
    ],
)
def test_every_key_is_documented(name, models):
    names = {field.alias or key for each in models for key, field in each.model_fields.items()}
    assert names - code_tokens(page(name)) == set()


def test_every_fact_of_a_condition_is_documented():
    facts = {*condition.CASE_FACTS, *condition.TENSOR_FACTS}
    section = page("docs/known.md").split("\n## Conditions\n")[1].split("\n## ")[0]
    assert facts - code_tokens(section) == set()


def is_whole(block):
    """Whether it is a whole document that compiles nothing. An excerpt is indented."""
    return "cpp: |" not in block and not block.startswith(" ")


def test_the_example_specs_and_entries_run(run_spec):
    blocks = [
        *yaml_blocks("README.md"),
        *yaml_blocks("docs/specs.md"),
        *yaml_blocks("docs/known.md"),
    ]
    results = run_spec("---\n".join(block for block in blocks if is_whole(block)))
    assert len(results) >= 4
    assert [name for name, result in results.items() if result.fails_gate] == []


@pytest.mark.slow
def test_the_example_snippet_runs(run_spec):
    (block,) = [block for block in yaml_blocks("docs/specs.md") if "cpp: |" in block]
    assert [result.status for result in run_spec(block).values()] == ["match"]


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.name)
def test_links_lead_somewhere(path):
    prose = re.sub(r"```.*?```|`[^`\n]*`", "", path.read_text(), flags=re.S)
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", prose)
    assert [target for target in targets if not (path.parent / target).exists()] == []


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.name)
def test_links_lead_to_headings(path):
    prose = re.sub(r"```.*?```", "", path.read_text(), flags=re.S)
    for target, anchor in re.findall(r"\]\(([\w./]*)#([^)]+)\)", prose):
        headings = re.findall(r"^#+ (.*)", (path.parent / (target or path.name)).read_text(), re.M)
        assert anchor in {re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings}


@pytest.mark.parametrize("name", commands.list_commands(None))
def test_every_flag_is_documented_beside_its_command(name):
    texts = [path.read_text() for path in PAGES]
    its_pages = [text for text in texts if re.search(rf"torch-parity {name}\b", text)]
    documented = {token for text in its_pages for token in code_tokens(text)}
    flags = [flag for option in commands.get_command(None, name).params for flag in option.opts]
    assert its_pages
    assert [flag for flag in flags if flag.startswith("-") and flag not in documented] == []


def test_every_property_that_lint_knows_is_documented():
    names = (*entry_warnings.PROPERTIES, *get_args(Lacks), *entry_warnings.PLATFORMS)
    assert [name for name in names if f"`{name}`" not in page("docs/known.md")] == []


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.name)
def test_commands_and_flags_exist(path):
    for name, rest in re.findall(
        r"(?:^|[`/]|\$ )torch-parity ([a-z]+)([^`\n#|]*)", path.read_text(), re.M
    ):
        command = commands.get_command(None, name)
        assert command is not None, name
        flags = {flag for parameter in command.params for flag in parameter.opts}
        assert set(re.findall(r"(?<=[ \[])--?[a-z][-a-z]*", rest)) <= flags | {"--help"}
