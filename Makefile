PYTHON ?= python3
TORCH ?= torch==2.13.0
BIN := .venv/bin
OUR_CPP := $(wildcard cpp/*/*.cpp cpp/*/*.hpp)

.PHONY: demo test bench lint sanitize emulate lowest

demo: .venv/built
	$(BIN)/corrfast demo

test: .venv/tools
	$(BIN)/pytest

# These two variables, where set, slow the peers down.
bench: .venv/tools
	env -u OPENBLAS_CORETYPE -u OPENBLAS_L2_SIZE $(BIN)/pytest bench --benchmark-quiet -m "not slow" $(ARGS)

lint: .venv/tools
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/clang-format --dry-run --Werror $(OUR_CPP)

sanitize emulate: .venv/tools
	PATH="$(CURDIR)/$(BIN):$$PATH" .ci/$@

lowest:
	.ci/lowest

.venv/created:
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --upgrade pip scikit-build-core pybind11 cmake ninja
	touch $@

# Without build isolation, a change to the C++ recompiles only what it touches.
INSTALL := PATH="$(CURDIR)/$(BIN):$$PATH" $(BIN)/pip install --quiet --no-build-isolation -Cbuild-dir=build

.venv/built: .venv/created pyproject.toml CMakeLists.txt $(OUR_CPP)
	$(INSTALL) "$(TORCH)" --editable ".[gan]"
	touch $@

.venv/tools: .venv/built
	$(INSTALL) --editable ".[dev]"
	touch $@
