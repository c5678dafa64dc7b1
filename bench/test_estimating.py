from functools import partial

import pytest

import corrfast as cf
from bench import inputs, peers


def numbagg_call(name, **options):
    def call(returns):
        import numbagg

        return getattr(numbagg, name)(returns, **options)

    return call


def by_window(estimate):
    return partial(peers.rolling, estimate=estimate)


ALPHA = 1 - 0.5 ** (1 / 63)
# numbagg also gives a matrix for each row before the first full window, and those count for it.
ROLLING = {
    "rolling_correlations": (
        cf.rolling_correlations,
        {
            "numpy.corrcoef": by_window(peers.correlation),
            "numbagg": numbagg_call("move_corrmatrix", window=252),
        },
    ),
    "rolling_covariances": (
        cf.rolling_covariances,
        {
            "NumPy": by_window(peers.covariance),
            "numbagg": numbagg_call("move_covmatrix", window=252),
        },
    ),
    "weighted correlations": (
        partial(cf.rolling_correlations, half_life=63),
        {"numbagg": numbagg_call("move_exp_nancorrmatrix", alpha=ALPHA)},
    ),
    "weighted covariances": (
        partial(cf.rolling_covariances, half_life=63),
        {"numbagg": numbagg_call("move_exp_nancovmatrix", alpha=ALPHA)},
    ),
    "Ledoit-Wolf": (
        partial(cf.rolling_covariances, shrinkage="ledoit-wolf"),
        {"scikit-learn": by_window(peers.shrunk_covariance)},
    ),
    "nonlinear shrinkage": (
        partial(cf.rolling_covariances, shrinkage="nonlinear"),
        {"NumPy": by_window(peers.nonlinear_covariance)},
    ),
}
CONTENDERS = [(name, one) for name, (_, rivals) in ROLLING.items() for one in ("corrfast", *rivals)]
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


@pytest.mark.parametrize(("name", "contender"), CONTENDERS)
def test_rolling(race, case, name, contender):
    ours, rivals = ROLLING[name]
    is_slow = name == "nonlinear shrinkage" or contender not in ("corrfast", "numbagg")
    count = min(case.count, max(8, 20_000 // case.assets) if is_slow else 2000)
    returns = inputs.complete_returns(251 + count, case.assets).astype(case.dtype)
    call = rivals.get(contender) or partial(ours, window=252, workers=1, quiet=True)
    race(
        (name, case),
        contender,
        partial(call, returns),
        len(returns) if contender == "numbagg" else count,
    )
