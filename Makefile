PYTHON ?= python3
BIN := .venv/bin
SEEDS ?= 500

.PHONY: demo test test-long compiled lint reference bench faults soak windows clean

demo: .venv/.run
	@$(BIN)/pbta demo

test: lint compiled
	$(BIN)/pytest --numprocesses auto -m "not long"

test-long: compiled
	$(BIN)/pytest --numprocesses auto -m long

# Many tests start the program, which would otherwise compile itself each time where Python keeps no bytecode.
compiled: .venv/.dev
	@$(BIN)/python -m compileall -q cli ledger projections

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

reference: .venv/.run
	$(BIN)/python -m cli.reference > docs/reference/commands.md

bench: .venv/.run
	$(BIN)/python -m bench $(ROWS)

faults: .venv/.dev
	PBTA_FAULTS=full $(BIN)/pytest tests/faults

soak: .venv/.dev
	PBTA_SEEDS=$(SEEDS) $(BIN)/python -m pytest --numprocesses auto -p tests.soak tests/history/test_whole_table.py

windows: .venv/.run
	$(BIN)/python -m pip install --quiet --disable-pip-version-check uv
	$(BIN)/python -m tests.windows $(TESTS)

clean:
	rm -rf .venv build *.egg-info

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/.run: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable .
	@touch $@

.venv/.dev: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable '.[dev]'
	@touch $@ .venv/.run
