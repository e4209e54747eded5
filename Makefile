PYTHON ?= python3
BIN := .venv/bin
READY := .venv/ready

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
