from functools import partial

import pytest

import corrfast as cf
from bench import inputs, peers

ROLLING = {
    "rolling_correlations": (cf.rolling_correlations, "numpy.corrcoef", peers.correlation),
    "rolling_covariances": (cf.rolling_covariances, "NumPy", peers.covariance),
    "Ledoit-Wolf": (
        partial(cf.rolling_covariances, shrinkage="ledoit-wolf"),
        "scikit-learn",
        peers.shrunk_covariance,
    ),
}
both_sides = pytest.mark.parametrize("ours", [True, False], ids=["corrfast", "peer"])


def pytest_generate_tests(metafunc):
    metafunc.parametrize("case", inputs.cases(metafunc.config), ids=str)


@both_sides
def test_sample_correlations(race, case, ours):
    returns = inputs.returns() if case.assets <= 300 else inputs.simulated(1000, case.assets + 100)
    call = (
        partial(cf.sample_correlations, rng=0, workers=1, quiet=True)
        if ours
        else peers.sample_correlations
    )
    count = min(2000, case.count)
    call = partial(call, returns.astype(case.dtype, copy=False), count, case.assets)
    race(("sample_correlations", case), "corrfast" if ours else "numpy.corrcoef", call, count)


@both_sides
@pytest.mark.parametrize("name", ROLLING)
def test_rolling(race, case, name, ours):
    call, peer, estimate = ROLLING[name]
    count = min(2000 if ours else 200, case.count)
    returns = inputs.complete_returns(251 + count, case.assets).astype(case.dtype)
    call = (
        partial(call, workers=1, quiet=True) if ours else partial(peers.rolling, estimate=estimate)
    )
    race((name, case), "corrfast" if ours else peer, partial(call, returns), count)
