# Each target sets up what it needs, in .venv.
PYTHON ?= python3
# The release that the tests run on. `make TORCH=torch` takes the newest that we allow.
TORCH ?= torch==2.13.0
BIN := .venv/bin
RUN := runs/demo-$(shell date +%Y%m%d-%H%M%S)

.PHONY: demo test ready lint compiled generated wasm bots bench gpu-check clients install
.PRECIOUS: .venv/with-%

demo: install
	$(BIN)/python train.py experiment=lookahead decisions=1_500_000 eval.every=500_000 run_dir=$(RUN)
	$(BIN)/python evaluate.py agent=$(RUN)/policy opponent=random games=200 out=$(RUN)/against-random
	$(BIN)/python evaluate.py agent=$(RUN)/policy opponent=greedy out=$(RUN)/against-greedy

test: ready
	$(BIN)/pytest -q -n auto --maxprocesses=4 --dist=loadfile --no-loadscope-reorder --durations=15

# The rules compile on one core, while the other installs the extras and lints.
ready: .venv/base
	$(MAKE) --no-print-directory -j2 lint compiled

# Once, or each of pytest's workers would compile for itself. The tests report any failure.
compiled: .venv/base
	$(BIN)/python -m compileall -q ninecommon ninelives_env ninetales_env agents
	-NUMBA_BOUNDSCHECK=1 $(BIN)/python tools/compile_rules.py

lint: .venv/with-dev
	mkdir -p .venv/mypy-path
	ln -sfn ../../agents .venv/mypy-path/ninelives_agents
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/lint-imports --no-cache
	$(BIN)/mypy -p ninecommon -p ninelives_env -p ninetales_env -p ninelives_agents
	$(BIN)/mypy train.py evaluate.py tools

generated: .venv/with-dev
	$(BIN)/python tools/regenerate.py

# Needs LLVM's linker, as from Debian's lld-22. WASM_FLAGS=--linker=PATH names another.
wasm: .venv/base
	$(BIN)/python tools/build_wasm.py $(WASM_FLAGS)

# Every shipped bot, by its recipe. BOTS="lookahead tiers" makes only those.
bots: install
	$(MAKE) --no-print-directory -f tools/recipes.mk NINELIVES=$(BIN)/ninelives $(BOTS)

bench: .venv/with-bench
	$(BIN)/ninelives bench card_file=benchmarks/genre_cards.csv

# Under 8 minutes, once the CPU's rules are compiled. It leaves results/gpu-check.txt.
gpu-check: .venv/with-dev .venv/compiled
	$(BIN)/python tools/gpu_check.py

.venv/compiled: .venv/with-dev
	-$(BIN)/python tools/compile_rules.py
	touch $@

# In an environment of their own, as they pin other versions than ours.
clients: .venv/clients/ready
	.venv/clients/bin/pytest -q tests/clients/test_clients.py
	.venv/clients/bin/python -m examples.compare

.venv/clients/ready: pyproject.toml
	$(PYTHON) -m venv $(@D)
	$(@D)/bin/pip install --quiet '$(TORCH)' pytest --editable '.[examples]'
	touch $@

install: .venv/with-train

$(BIN)/pip:
	$(PYTHON) -m venv .venv

.venv/base: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet $(PIP_FLAGS) --editable .
	touch $@

.venv/with-%: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet $(PIP_FLAGS) '$(TORCH)' --editable '.[$*]'
	touch $@
