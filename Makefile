PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo test lint bench baselines certificate model

demo: .venv/installed
	$(BIN)/cue-ledger demo

test: .venv/installed-dev
	$(BIN)/pytest -n auto --maxprocesses 4 --dist worksteal $(ARGS)

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/installed-bench
	$(BIN)/python -m ops.bench $(ARGS)

# A real small model, end to end on loopback. It needs llama-server on the PATH.
model: .venv/installed-model
	$(BIN)/python ops/small_model.py $(ARGS)

# Run this when a built-in composer improves, and commit what it writes.
baselines: .venv/installed
	PATH="$(CURDIR)/$(BIN):$$PATH" ops/baselines.sh write

certificate: .venv/installed
	$(BIN)/python -m ops.reader_certificate

# uv installs in seconds where pip takes a minute, and it knows dependency groups.
$(BIN)/uv:
	$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or later is needed")'
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet uv

.venv/installed: pyproject.toml | $(BIN)/uv
	$(BIN)/uv pip install --quiet --python $(BIN)/python --editable .
	touch $@

.venv/installed-%: pyproject.toml | $(BIN)/uv
	$(BIN)/uv pip install --quiet --python $(BIN)/python --editable '.[dask,parquet]' --group $*
	touch $@
