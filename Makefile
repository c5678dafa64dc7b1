# nutpie and h5py have no build for a later Python than this file names.
PYTHON ?= $(shell command -v python$$(cat .python-version) || echo python3)
# The tests prefer CI's PyTorch, but take any supported one unless CI is set.
TORCH := torch==2.13.0
BIN := .venv/bin
OUR_CPP := $(wildcard cpp/*/*.cpp cpp/*/*.hpp)
SOURCES := pyproject.toml CMakeLists.txt $(OUR_CPP)
IN_VENV := PATH="$(CURDIR)/$(BIN):$$PATH"
# Compiling all the libraries' Python to bytecode takes longer than installing them.
INSTALL := $(IN_VENV) pip install --quiet --no-compile
# The libraries are downloaded while the kernels compile.
TOGETHER := --no-print-directory --silent --jobs=2

.PHONY: demo development test bench lint docs sanitize emulate libcxx wine lowest

demo:
	@$(MAKE) $(TOGETHER) .venv/libraries .venv/one-module
	@echo "Running corrfast demo"
	@$(BIN)/corrfast demo

development:
	@$(MAKE) $(TOGETHER) .venv/tools .venv/every-module

# Each worker has a core, so the libraries' own threads would only wait for each other.
test: development
	OMP_NUM_THREADS=1 OPENBLAS_NUM_THREADS=1 $(BIN)/pytest -n 2 --dist loadfile -p no:benchmark $(ARGS)

# These two variables, where set, slow the peers down.
bench: development
	env -u OPENBLAS_CORETYPE -u OPENBLAS_L2_SIZE $(BIN)/pytest bench --benchmark-quiet -m "not slow" $(ARGS)

lint: development
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/clang-format --dry-run --Werror $(OUR_CPP)

docs: .venv/site-tools
	$(BIN)/zensical build --strict

sanitize emulate: development
	$(IN_VENV) .ci/$@

libcxx wine lowest:
	.ci/$@

.venv/created:
	@echo "Creating .venv, with CMake and Ninja"
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --no-compile "pip>=26.3" scikit-build-core pybind11 cmake ninja
	touch $@

.venv/libraries: .venv/created pyproject.toml
	@echo "Installing NumPy, SciPy, pandas and the other libraries"
	$(INSTALL) --no-build-isolation --only-deps .
	@echo "The libraries are installed"
	touch $@

.venv/tools: .venv/created pyproject.toml
	@echo "Installing PyTorch, the other libraries and the test tools"
ifdef CI
	$(INSTALL) "$(TORCH)"
else
	$(BIN)/pip show --quiet torch 2>/dev/null || $(INSTALL) "$(TORCH)" || echo "Trying another PyTorch"
endif
	$(INSTALL) --only-deps ".[dev]"
	@echo "The libraries are installed"
	touch $@ .venv/libraries

.venv/site-tools: .venv/created pyproject.toml
	@echo "Installing Zensical"
	$(INSTALL) --only-deps ".[docs]"
	touch $@

# One build folder serves both, so nothing is compiled twice. Ninja would inherit make's two jobs.
BUILD := MAKEFLAGS= $(INSTALL) --no-build-isolation --no-deps --editable . -Cbuild-dir=build

.venv/one-module: .venv/created $(SOURCES)
	@echo "Compiling the kernels for this processor: about a minute on two cores"
	$(BUILD) -Ccmake.define.CORRFAST_ISAS=native
	@echo "The kernels are compiled"
	touch $@

.venv/every-module: .venv/created $(SOURCES)
	@echo "Compiling the kernels for every instruction set: about three minutes on two cores"
	$(BUILD) -Ccmake.define.CORRFAST_ISAS="baseline;avx2;avx512"
	@echo "The kernels are compiled"
	touch $@ .venv/one-module
