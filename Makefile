PYTHON ?= python3
BIN := .venv/bin
# A notebook's cells, and a file's tests, stay together on one core.
PYTEST := $(BIN)/pytest -n auto --maxprocesses 4 --dist loadscope
BUILD := NUMBA_CACHE_DIR="$$($(BIN)/python tests/kernels.py)" \
	$(BIN)/jupyter-book build . --all -W -n --keep-going

.PHONY: book site pdf quick test lab homework verify bench lock

book: .venv/installed
	$(BUILD)

# Build only if a source is newer than the site.
site: .venv/installed
	$(BIN)/python -m tests.book.freshness || $(BUILD)

# Typeset from the built site. Needs XeLaTeX and rsvg-convert: .ci/run has the packages.
pdf: site
	$(BIN)/python -m scripts.print_edition

# For work on the package: no notebook, browser or grader.
quick: .venv/installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(PYTEST) -q netlab tests --ignore=tests/book -m "not slow and not repeat"

test: site
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(PYTEST)

lab: .venv/installed
	$(BIN)/jupyter lab --config=.binder/lab.json

# The students' notebooks, from their sources.
homework: .venv/installed
	for source in book/homework/source/*.ipynb; do \
		$(BIN)/python -m netlab.homework release $$source --out book/homework || exit; \
	done

# Each chapter on other seeds and with planted errors, and the tests that only repeat.
verify: .venv/installed
	$(PYTEST) --dist load tests/book/verify.py
	$(PYTEST) tests book -m repeat

# The peers live in an environment of their own, so that no test can lean on them.
# Needs micromamba, since graph-tool is not on PyPI.
bench: .venv-bench/installed
	.venv-bench/bin/python -m tests.benchmarks.peers
	.venv-bench/bin/python -m tests.benchmarks.growth
	.venv-bench/bin/python -m tests.benchmarks.compiling
	.venv-bench/bin/python -m tests.benchmarks.chapters
	.venv-bench/bin/python -m tests.benchmarks.grading

# Needs uv.
lock:
	uv pip compile -q pyproject.toml --extra teach --group book --group test --universal \
		--python-version 3.11 --no-annotate --custom-compile-command "make lock" \
		-o requirements.txt

.venv/installed: requirements.txt pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install -q -r requirements.txt -e .
	touch $@

.venv-bench/installed: requirements.txt pyproject.toml
	micromamba create -q -y -p ./.venv-bench -c conda-forge python=3.12 pip \
		"graph-tool-base>=2.98"
	.venv-bench/bin/python -m pip install -q -r requirements.txt -e . \
		networkit rustworkx scikit-network pynetim orbit-count pyfglt EoN
	micromamba create -q -y -p ./.venv-bench/graphrole -c conda-forge python=3.11 pip
	.venv-bench/graphrole/bin/python -m pip install -q graphrole "numpy<2"
	touch $@
