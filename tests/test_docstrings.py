import doctest
import inspect
from importlib import import_module
from importlib.util import find_spec

import numpy as np
import pandas as pd
import pytest

import corrfast as cf

NEEDS = {"forecasting": "torch", "gan": "torch", "gp": "nutpie"}
MODULES = {
    name: import_module(f"corrfast.{name}") for name, extra in NEEDS.items() if find_spec(extra)
}
PUBLIC = {
    **{name: getattr(cf, name) for name in cf.__all__ if name != "figures"},
    **{name: call for name, call in vars(cf.figures).items() if name.startswith("plot_")},
    **{
        f"{home}.{name}": getattr(module, name)
        for home, module in MODULES.items()
        for name in module.__all__
    },
}
CALLS = [name for name, call in PUBLIC.items() if inspect.isfunction(call) and name != "isa"]


@pytest.mark.parametrize("name", CALLS)
def test_every_call_describes_its_parameters_and_has_an_example(name):
    text, signature = inspect.getdoc(PUBLIC[name]), inspect.signature(PUBLIC[name])
    headings = [
        line.partition(" : ")[0].split(", ") for line in text.partition("----")[2].splitlines()
    ]
    assert set(signature.parameters) <= {word.lstrip("*") for line in headings for word in line}
    assert ">>> " in text
    assert "Any" not in str(signature.return_annotation)[:10]
    assert "_SupportsArray" not in str(signature)  # `help` would spell out all of ArrayLike


@pytest.mark.parametrize("name", [name for name in PUBLIC if inspect.isclass(PUBLIC[name])])
def test_tools_can_read_the_signatures_of_methods(name):
    """Evaluating `pd.Series[float]`, or a name that is imported late, would fail."""
    for member, call in inspect.getmembers(PUBLIC[name]):
        call = getattr(call, "fget", call)
        if inspect.isfunction(call) and (member == "__init__" or not member.startswith("_")):
            assert "_SupportsArray" not in str(inspect.signature(call))


@pytest.mark.parametrize("name", PUBLIC)
def test_the_examples_run(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names, runner = {"cf": cf, "np": np, "pd": pd, **MODULES}, doctest.DocTestRunner()
    for example in doctest.DocTestFinder().find(PUBLIC[name], name, globs=names):
        runner.run(example)
    assert runner.failures == 0
