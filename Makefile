# Each target sets up what it needs, in .venv.
PYTHON ?= python3
# Pins torch, for example `make test TORCH=torch==2.13.0`. Without it, pip takes the newest.
TORCH ?=
BIN := .venv/bin
RUN := runs/demo-$(shell date +%Y%m%d-%H%M%S)

.PHONY: demo test generated install

demo: install
	$(BIN)/python train.py experiment=demo run_dir=$(RUN)
	$(BIN)/python evaluate.py agent=$(RUN)/policy opponent=random out=$(RUN)/against-random
	$(BIN)/python evaluate.py agent=$(RUN)/policy opponent=greedy out=$(RUN)/against-greedy

test: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy -p ninelives_env -p ninelives_agents
	$(BIN)/mypy train.py evaluate.py tools
	$(BIN)/pytest -q

generated: install
	$(BIN)/python tools/regenerate.py

install: .venv/installed

.venv/installed: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet $(TORCH) --editable '.[dev]'
	mkdir -p .venv/mypy-path
	ln -sfn ../../agents .venv/mypy-path/ninelives_agents
	touch $@
