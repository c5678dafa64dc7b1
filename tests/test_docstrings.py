import doctest
import inspect

import numpy as np
import pandas as pd
import pytest

import corrfast as cf

CALLS = [name for name in cf.__all__ if inspect.isfunction(getattr(cf, name)) and name != "isa"]


@pytest.mark.parametrize("name", CALLS)
def test_every_parameter_is_described_and_the_example_runs(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    call = getattr(cf, name)
    text = inspect.getdoc(call)
    headings = [line.partition(" : ")[0].split(", ") for line in text.splitlines() if " : " in line]
    assert set(inspect.signature(call).parameters) <= {
        word.lstrip("*") for line in headings for word in line
    }
    example = doctest.DocTestParser().get_doctest(
        text, {"cf": cf, "np": np, "pd": pd}, name, None, 0
    )
    failed, attempted = doctest.DocTestRunner().run(example)
    assert attempted and not failed
