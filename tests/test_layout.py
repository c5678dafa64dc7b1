"""Imports point one way."""

import ast
import graphlib
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

PACKAGE = Path(__file__).parents[1] / "python" / "corrfast"
LAYERS = ["_native", "engine", "storage", "report", "market", "estimate", "portfolio", "evaluate"]
RANKS = {name: rank for rank, name in enumerate(LAYERS)} | {
    "gan": 8,
    "forecasting": 8,
    "gp": 8,
    "cli": 9,
}
FILES = {
    ".".join(path.relative_to(PACKAGE).with_suffix("").parts): path
    for path in PACKAGE.glob("*/**/*.py")
}


def imports_of(path):
    """Those inside functions and those for type checkers too."""
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.ImportFrom) and (node.module or "").startswith("corrfast."):
            module = node.module.removeprefix("corrfast.")
            for name in node.names:
                yield f"{module}.{name.name}" if f"{module}.{name.name}" in FILES else module


GRAPH = {name: set(imports_of(path)) for name, path in FILES.items()}


def test_no_folder_imports_a_later_one():
    def rank(module):
        return RANKS[module.partition(".")[0]]

    assert [(user, used) for user in GRAPH for used in GRAPH[user] if rank(used) > rank(user)] == []


def test_there_is_no_circle():
    assert set(graphlib.TopologicalSorter(GRAPH).static_order()) >= set(FILES)


def test_importing_and_estimating_from_an_array_need_only_numpy():
    code = (
        "import sys, numpy, corrfast; corrfast.rolling_covariances(numpy.eye(9), keep_stale=True);"
        "print(sorted({'pandas', 'scipy', 'xarray', 'torch', 'pyarrow'} & set(sys.modules)))"
    )
    assert (
        subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout
        == "[]\n"
    )


@pytest.mark.parametrize(
    ("line", "unneeded"),
    [("repair a.npy -o b.npy", "pandas"), ("profile a.npy -o b.profile", "sklearn")],
)
def test_a_command_imports_no_large_library_that_it_does_not_use(line, unneeded, tmp_path):
    np.save(tmp_path / "a.npy", np.eye(3)[None])
    words = [sys.executable, "-X", "importtime", "-m", "corrfast", *line.split()]
    imports = subprocess.run(words, cwd=tmp_path, capture_output=True, text=True, check=True).stderr
    assert "numpy" in imports and unneeded not in imports
