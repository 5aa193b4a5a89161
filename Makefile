PYTHON ?= python3
VENV ?= .venv
TORCH ?= torch==2.13.0
BIN := $(VENV)/bin
CPP := $(wildcard cpp_harness/*.h cpp_harness/*.cpp examples/ports/*/*.h examples/operator/*.cpp benchmarks/gpt2/*.h tests/data/ports/*.h tests/data/ports/*.cpp benchmarks/mutants/*.h)

# The tests start Python hundreds of times, and each would compile the package again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: parity test lint build unit gate test-slow bench mutants format docs

parity: $(VENV)/.installed
	$(BIN)/torch-parity run -n auto

# The type checks take one core, so they run beside the build.
test: $(VENV)/.installed-dev
	$(MAKE) -j2 lint build
	$(MAKE) unit gate

lint: $(VENV)/.installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/clang-format --dry-run --Werror $(CPP)

build: $(VENV)/.installed
	$(BIN)/torch-parity build

unit: $(VENV)/.installed-dev build
	$(BIN)/pytest tests -q -n auto --dist loadfile -m "not slow" --durations=25

gate: $(VENV)/.installed-dev
	$(BIN)/torch-parity run --samples -n auto

test-slow: $(VENV)/.installed-dev
	$(BIN)/pytest tests -q -n auto --dist loadfile -m slow

bench: $(VENV)/.installed-dev
	$(BIN)/python benchmarks/bench.py

mutants: $(VENV)/.installed-dev
	$(BIN)/python -m benchmarks.mutants $(ARGS)

format: $(VENV)/.installed-dev
	$(BIN)/ruff format .
	$(BIN)/clang-format -i $(CPP)

docs: $(VENV)/.installed-dev
	$(BIN)/python -m torch_parity.reports.divergences divergences > docs/divergences.md
	$(BIN)/python -m torch_parity.reports.divergences pitfalls > docs/pitfalls.md
	$(BIN)/python -m torch_parity.spec.schema > specs/spec.schema.json
	PYTHONPATH=tests $(BIN)/python tests/results/test_format.py

# torch goes in first and alone, so that the package's own range cannot choose another.
$(VENV)/.installed: pyproject.toml
	$(PYTHON) -m venv $(VENV)
	$(BIN)/pip install --quiet $(TORCH)
	$(BIN)/pip install --quiet --editable .
	touch $@

$(VENV)/.installed-dev: $(VENV)/.installed
	$(BIN)/pip install --quiet --editable ".[dev]"
	touch $@
