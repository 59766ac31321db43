# Each target sets up what it needs in .venv, at the versions in requirements.lock.
PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check --constraint requirements.lock

# uv installs in a quarter of pip's time, but reads none of its settings. So pip does the work where it has been given
# another index or a proxy, and wherever uv fails.
UV_INSTALL := ! $(BIN)/python -m pip config list | grep -E '\.(index-url|no-index|proxy)=' > /dev/null && \
	$(INSTALL) uv && $(BIN)/uv pip install --quiet --python $(BIN)/python --constraint requirements.lock

# The extras are installed without bytecode, since compiling all their files takes longer than the rest of the install.
# Python compiles the few that are imported, and must be free to keep the result.
unexport PYTHONDONTWRITEBYTECODE

# Statuses 3 and 4 are verdicts on a model, which some of the examples show on purpose.
render = $(BIN)/evalreport render --quiet $(1) || [ $$? -eq 3 -o $$? -eq 4 ]
EXAMPLES := reports/*.yaml reports/imaging/*.yaml reports/house-style/*.yaml reports/planned/report.yaml \
	reports/nightly/validated.yaml

.PHONY: examples test test-servers test-windows lint schema lock

# One command makes all the PDFs, so that any advice about them comes once.
examples: .venv/has-package
	@echo "Rendering the examples..."
	@$(BIN)/evalreport plan reports/planned/study.yaml --as-of 2025-01-15 --format html,docx > /dev/null
	@$(call render,$(EXAMPLES) --as-of 2025-07-15)
	@$(call render,reports/nightly/sepsis-watch.yaml --as-of 2025-10-22..2025-11-07)
	@echo "Start with reports/out/breast-cancer-validation.pdf. reports/README.md lists the others."

test: .venv/has-extra-test
	$(BIN)/pytest --quiet --numprocesses auto --maxprocesses 4 --dist loadfile --no-loadscope-reorder -m "not servers"

# Needs PostgreSQL, MariaDB and Java 17 or later.
test-servers: .venv/has-extra-test .venv/has-extra-servers
	$(BIN)/pytest --quiet -m servers

# Needs wine, binutils and micromamba.
test-windows: .venv/has-package
	PYTHON=$(BIN)/python .ci/windows

lint: .venv/has-extra-test .venv/has-extra-lint
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports --no-logo

schema: .venv/has-package
	$(BIN)/evalreport schema > config/spec.schema.json

lock: $(BIN)/python
	$(BIN)/python -m pip install --quiet uv
	$(BIN)/uv pip compile --quiet pyproject.toml --all-extras --universal --python-version 3.11 --no-annotate \
		--custom-compile-command "make lock" --output-file requirements.lock

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or later is needed: set PYTHON.")'
	$(PYTHON) -m venv .venv

.venv/has-package: pyproject.toml requirements.lock | $(BIN)/python
	$(INSTALL) --editable .
	@touch $@

.venv/has-extra-%: pyproject.toml requirements.lock | $(BIN)/python
	@echo "Installing evalreport[$*]..."
	@$(UV_INSTALL) --editable ".[$*]" || $(INSTALL) --no-compile --editable ".[$*]"
	@touch $@
