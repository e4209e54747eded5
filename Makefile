PYTHON ?= python3
BIN := .venv/bin
READY := .venv/ready
# Each recipe may run the annotators whose models come before it.
RECIPES := name_lists wordnet pleonastic_words word_classes letter_case sentences tag_dictionary pos_hmm pos_brill pos_maxent chunks \
	entities parse wordnet_similarity word_usage coordination word_meanings large_linker linker plurals neural_linker trained_on

.PHONY: demo test lint models bench

$(READY): setup.cfg pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --editable '.[dev]'
	touch $@

demo: $(READY)
	$(BIN)/mucoref run resources/samples/articles --out runs/demo
	$(BIN)/mucoref show runs/demo
	$(BIN)/mucoref score resources/samples/keys runs/demo

test: $(READY)
	$(BIN)/pytest

# mypy needs the package's folder to bear the package's name, hence the link.
lint: $(READY)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	mkdir -p .venv/typecheck && ln -sfn ../.. .venv/typecheck/mucoref
	cd .venv/typecheck && ../bin/mypy --config-file ../../pyproject.toml -p mucoref

# The benchmarks and recipes read the reference data in $MUCOREF_DATA, or else in ../shared.
# `make bench BENCH=--avx2` turns AVX-512 off, and `BENCH=--help` lists the other choices.
bench: $(READY)
	$(BIN)/python tests/benchmarks/speed.py $(BENCH)

models: $(READY)
	$(BIN)/pip install --quiet --editable '.[dev,recipes]'
	set -e; for recipe in $(RECIPES); do $(BIN)/python -m mucoref.resources.recipes.$$recipe; done
