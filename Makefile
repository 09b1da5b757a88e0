PYTHON ?= python3
SAMPLE ?= ../shared/wikipedia-sample
GOLD ?= ../shared/gold/wikinews-dev.jsonl
TITLES ?= ../shared/wikipedia-titles/titles.txt.gz
READER_GOLD ?= ../shared/reader-gold/stories.jsonl
FIRST_DUMP ?= $(wildcard $(SAMPLE)/*-p1p*)
STORIES ?= ../shared/news-pages/truth.json
WITH_STORIES = $(addprefix --stories ,$(wildcard $(STORIES)))
BIN := .venv/bin
PYTEST := $(BIN)/pytest --numprocesses auto --maxprocesses 4 --dist loadfile --no-loadscope-reorder

# The tools are installed uncompiled, and the tests start Python hundreds of times.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run test lint lint-python lint-javascript test-slow benchmark benchmark-scale starter tools system-browsers

run: .venv/runtime-installed
	$(BIN)/linkwise serve

test: lint
	npm test
	$(PYTEST)

lint: tools
	$(MAKE) --jobs 2 lint-python lint-javascript

lint-python:
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy

lint-javascript:
	npm run lint
	npm run typecheck

test-slow: tools
	$(PYTEST) -m slow

# Without the sample, the peer is left out; without the stories, the workbench's story is used.
benchmark: .venv/benchmark-installed tools
	$(BIN)/python benchmarks/annotate.py $(WITH_STORIES) $(addprefix --peer ,$(wildcard $(SAMPLE)))
	$(BIN)/python benchmarks/serving.py $(WITH_STORIES)
	$(BIN)/python benchmarks/waiting.py
	$(BIN)/python benchmarks/documents.py $(WITH_STORIES)
	$(BIN)/python benchmarks/exploring.py $(WITH_STORIES)
	$(BIN)/python benchmarks/suggesting.py speed $(WITH_STORIES)
	$(BIN)/python benchmarks/peers.py $(WITH_STORIES)
	$(BIN)/python benchmarks/judging.py $(WITH_STORIES)
	$(BIN)/python -m benchmarks.workbench $(WITH_STORIES)
	$(if $(wildcard $(STORIES)),$(BIN)/python -m benchmarks.extension speed $(dir $(STORIES)) --every 4)
	$(if $(wildcard $(SAMPLE)),$(BIN)/python benchmarks/building.py peer $(FIRST_DUMP) $(SAMPLE))

benchmark-scale: .venv/benchmark-installed
	$(BIN)/python benchmarks/building.py scale $(SAMPLE) 1 3 10
	mkdir -p build && rm -f build/full-size.sqlite
	$(BIN)/python benchmarks/full_size.py build/full-size.sqlite
	$(BIN)/python benchmarks/annotate.py --kb build/full-size.sqlite $(WITH_STORIES)
	$(BIN)/python benchmarks/serving.py --kb build/full-size.sqlite $(WITH_STORIES)

starter: .venv/starter-installed
	$(BIN)/python tools/make_starter.py $(SAMPLE) $(TITLES) $(GOLD) $(READER_GOLD)

tools:
	$(MAKE) --jobs 3 .venv/dev-installed node_modules/.package-lock.json system-browsers
	bash tests/browser/install-browsers.sh playwright

system-browsers:
	bash tests/browser/install-browsers.sh debian

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Linkwise needs Python 3.11 or newer. Name one with: make PYTHON=python3.13")'
	$(PYTHON) -m venv .venv

.venv/runtime-installed: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --disable-pip-version-check --editable .
	@touch $@

.venv/%-installed: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --disable-pip-version-check --quiet --no-compile --editable '.[$*]'
	@touch $@ .venv/runtime-installed

node_modules/.package-lock.json: package-lock.json
	npm ci
