# Each target installs what it needs, and redoes only what changed.

PYTHON ?= python3
BIN := .venv/bin
export NO_MKDOCS_2_WARNING := 1

.PHONY: serve site test quick peers lint bench wheel prerequisites browser

serve: .venv/site.installed node_modules/.installed
	$(BIN)/mkdocs serve --livereload --open

site: .venv/site.installed node_modules/.installed
	$(BIN)/mkdocs build --strict

test: browser node_modules/.installed
	$(BIN)/pytest $(PYTEST_ARGS)

quick: .venv/dev.installed node_modules/.installed
	$(BIN)/pytest -m 'not slow' --numprocesses auto $(PYTEST_ARGS)

peers: .venv/peers.installed
	$(BIN)/pytest tests/peers $(PYTEST_ARGS)

lint: .venv/dev.installed node_modules/.installed
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	node_modules/.bin/biome ci --error-on-warnings
	node_modules/.bin/tsc

bench: browser site .venv/peers.installed
	$(BIN)/python -m benchmarks $(BENCH_ARGS)

wheel: .venv/dev.installed node_modules/.installed
	$(BIN)/python -m build --wheel --no-isolation

browser: .venv/dev.installed
	$(BIN)/python -m tests.support.browsers

prerequisites:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null || \
	  { echo "Python 3.11 or later is needed. If it isn't $(PYTHON), run: make PYTHON=/path/to/it"; exit 1; }
	@$(PYTHON) -c 'import ensurepip' 2>/dev/null || \
	  { echo "Python's venv module is needed. On Debian and Ubuntu it is the package python3-venv."; exit 1; }
	@node -e 'process.exit(parseInt(process.versions.node) < 20 ? 1 : 0)' 2>/dev/null || \
	  { echo "Node 20 or later is needed: see https://nodejs.org"; exit 1; }
	@command -v npm >/dev/null || { echo "npm is needed. It usually comes with Node."; exit 1; }

$(BIN)/pip: | prerequisites
	$(PYTHON) -m venv .venv

.venv/%.installed: requirements/%.txt pyproject.toml | $(BIN)/pip prerequisites
	$(BIN)/pip install --quiet --requirement $<
	$(BIN)/pip install --quiet --no-deps --editable .
	@touch $@

.venv/peers.installed: .venv/dev.installed

node_modules/.installed: package-lock.json | prerequisites
	npm ci --ignore-scripts --no-audit --no-fund
	@touch $@
