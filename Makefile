PYTHON ?= python3
BIN := .venv/bin
PIP := $(BIN)/python -m pip install --quiet --disable-pip-version-check
# Tests start many processes, which share cached bytecode. Files go in order, which puts the slow ones first.
PYTEST := OPENBLAS_NUM_THREADS=1 PYTHONDONTWRITEBYTECODE= $(BIN)/pytest -q -n 2 --dist loadfile --no-loadscope-reorder
QUICK := tests/approvals/test_api.py tests/approvals/test_pages.py tests/support_copilot/test_docs.py \
	$(wildcard tests/worker/test_*.py) tests/worker/account tests/worker/actions tests/worker/understanding

.PHONY: demo quick test pytest lint long-tests golden adversarial chaos outage-burst fuzz bench weights

demo: .venv/.product  ## Run the sample inbox through a real worker
	@$(BIN)/support-copilot demo

quick: .venv/.dev  ## Style, and the tests of reading, the rules, the pages and the API
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(PYTEST) $(QUICK)

test: .venv/.dev  ## Lint, types, import rules and every test but the long ones
	@$(MAKE) --no-print-directory -j 2 lint pytest

pytest: .venv/.dev
	$(PYTEST)

long-tests: .venv/.dev  ## Several real processes, many generated rounds, and accessibility
	$(PYTEST) -m long

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/lint-imports
	$(BIN)/mypy

golden: .venv/.product  ## Run the golden suite and refresh its committed results
	$(BIN)/support-copilot golden run --out golden/results

adversarial: .venv/.dev  ## 10,000 generated runs of misbehaving models
	$(BIN)/python -m tests.adversarial

chaos: .venv/.dev  ## Faults on real Redis and PostgreSQL, and on the embedded default
	$(BIN)/python -m tests.chaos

outage-burst: .venv/.dev  ## 500 reports of one fault among 500 other tickets, with workers killed
	$(BIN)/python -m tests.chaos.outage_burst

fuzz: .venv/.dev  ## Damaged workbooks, mailboxes, articles and tables for the file readers
	$(BIN)/python -m tests.fuzz

bench: .venv/.bench  ## Speed and memory, as ratios
	$(BIN)/python -m benchmarks

weights: .venv/.dev  ## Rebuild the built-in model's weights from its examples
	$(BIN)/python -m worker.understanding.classifier.training

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or newer is needed: make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv

.venv/.product: pyproject.toml | $(BIN)/python
	$(PIP) -e .
	@touch $@

.venv/.dev: pyproject.toml | $(BIN)/python
	$(PIP) -e '.[dev]'
	@touch $@ .venv/.product

.venv/.bench: .venv/.dev
	$(PIP) -e '.[bench]'
	@touch $@
