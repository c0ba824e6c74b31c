PYTHON ?= python3
BIN := .venv/bin
NPM := PATH="$(CURDIR)/$(BIN):$$PATH" npm --prefix biookf/studio/web
DEMO := build/example

.PHONY: example test check docs

# The example keeps its own registry, so that it does not become your active bundle.
example: export BIOOKF_CONFIG_DIR := $(DEMO)/config
example: .venv/installed
	rm -rf $(DEMO)
	$(BIN)/bokf ingest fixtures/example/paper.pdf --into $(DEMO)/kb --claims fixtures/example/claims.csv
	$(BIN)/bokf search $(DEMO)/kb "what treats ulcerative colitis?" --claims --limit 3

test: .venv/installed-dev
	$(BIN)/pytest -q -n auto

check: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(NPM) install --silent
	$(NPM) run --silent check

docs: .venv/installed
	$(BIN)/python docs/generate.py
	$(BIN)/python docs/generate_tools.py

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --constraint constraints.txt --editable .
	touch $@

.venv/installed-dev: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --constraint constraints.txt --editable ".[dev]"
	touch $@ .venv/installed
