import tracemalloc
from functools import partial

import numpy as np
import pytest

import corrfast as cf
from bench import inputs
from bench.forecast_peers import Dcc

DAYS, HORIZON = 1000, 21
both_sides = pytest.mark.parametrize("ours", [True, False], ids=["corrfast", "peer"])
sizes = pytest.mark.parametrize("assets", [10, 100, 300])


def history(assets):
    return np.ascontiguousarray(inputs.complete_returns(DAYS, assets), np.float64)


@both_sides
@sizes
def test_forecast(race, assets, ours):
    past = history(assets)
    if ours:
        name, call = "corrfast", lambda: cf.forecast(past, HORIZON, workers=1).covariance
    else:
        name, call = "DCC-NL", lambda: Dcc(past).covariance(HORIZON)
    race(f"forecast {assets}", name, call, 1)


@both_sides
@sizes
def test_paths(race, assets, ours):
    past, count, rng = history(assets), 200_000 // assets, np.random.default_rng(0)
    if ours:
        name, call = "corrfast", partial(cf.forecast(past, workers=1).sample_returns, count, rng)
    else:
        name, call = "DCC-NL, Student-t", partial(Dcc(past).student_paths, HORIZON, count, rng)
    race(f"paths {assets}", name, call, count)


def test_forecast_of_two_thousand_assets(race):
    past = inputs.simulated(DAYS, 2000)
    race("forecast 2000", "corrfast", lambda: cf.forecast(past, workers=1).covariance, 1, rounds=2)


def test_paths_of_two_thousand_assets(race):
    call = partial(cf.forecast(inputs.simulated(DAYS, 2000), workers=1).sample_returns, 200, 0)
    race("paths 2000", "corrfast", call, 200, rounds=2)


def test_memory_of_many_paths(remark):
    outlook = cf.forecast(history(100), workers=1)
    tracemalloc.start()
    count = sum(len(batch) for batch in outlook.return_batches(100_000, rng=0))
    remark(f"{count:,} paths in batches: {tracemalloc.get_traced_memory()[1] / 1e6:.0f} MB at most")
    tracemalloc.stop()
