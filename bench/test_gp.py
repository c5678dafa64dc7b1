"""gp.fit beside NumPyro, its growth with the periods, the real currency data, and gp.betas.

pytest bench/test_gp.py --benchmark-quiet [-m "not slow"]
"""

import subprocess
import sys
import time
from functools import partial

import numpy as np
import pandas as pd
import pytest
from threadpoolctl import threadpool_limits

import corrfast as cf
from corrfast import gp
from corrfast.gp.convergence import diagnose
from corrfast.gp.names import hyperparameters
from corrfast.gp.panel import pair
from tests.markets import reference_file, returns

# Periods, assets and rho; then the peer's chains. One chain has the rate of four, in less time.
SMALL, LARGE = (100, 3, 1.0), (500, 8, 10.0)
PEER_CHAINS = {SMALL: 4, LARGE: 1}
SAMPLED = ("alpha", "rho", "sigma", "omega")
RATES = {}
FITS = {
    "Naylor": {"priors": gp.NAYLOR},
    "Naylor by NUTS": {"priors": gp.NAYLOR, "sampler": "nuts"},
    "defaults": {},
}


def effective_rate(benchmark, data, sample, rounds):
    """The least bulk ESS of the hyperparameters per core-second; the median over seeds."""
    seeds, runs = iter(range(rounds)), []

    def run():
        started = time.process_time()
        draws = sample(next(seeds))
        runs.append((time.process_time() - started, {name: draws[name] for name in SAMPLED}))

    with threadpool_limits(1):
        benchmark.pedantic(run, rounds=rounds)
    panel = pair(data.x, data.y)
    sizes = [diagnose(hyperparameters(draws, panel)[1])["ess_bulk"].min() for _, draws in runs]
    seconds = [spent for spent, _ in runs]
    rate = benchmark.extra_info["ess_per_core_second"] = np.median(np.divide(sizes, seconds))
    detail = f"{np.median(sizes):,.0f} in {np.median(seconds):.2f} s"
    return rate, f"{rate:,.1f} effective draws per core-second ({detail})"


@pytest.mark.parametrize("kind", FITS)
@pytest.mark.parametrize("case", [SMALL, LARGE], ids=["small", "large"])
def test_fit(benchmark, remark, case, kind):
    data = gp.simulate(*case[:2], rho=case[2], rng=1)

    def sample(seed):
        posterior = gp.fit(data.x, data.y, rng=seed, workers=1, **FITS[kind])
        assert posterior.converged
        return posterior.draws

    RATES[case, kind], text = effective_rate(benchmark, data, sample, 7 if case == SMALL else 1)
    remark(f"N, A, rho = {case}, corrfast, {kind}: {text}")


@pytest.mark.parametrize(
    "case", [SMALL, pytest.param(LARGE, marks=pytest.mark.slow)], ids=["small", "large"]
)
def test_numpyro(benchmark, remark, case):
    """Warm-up counts; compiling does not, and the peer draws no beta."""
    pytest.importorskip("numpyro")
    from bench.gp_peer import compiled_sampler

    data = gp.simulate(*case[:2], rho=case[2], rng=1)
    chain = compiled_sampler(data.x, data.y, warmup=500, draws=1000, dense_mass=True)

    def sample(_):
        chains = [chain(seed) for seed in range(PEER_CHAINS[case])]
        return {name: np.array([draws[name] for draws in chains]) for name in chains[0]}

    rate, text = effective_rate(benchmark, data, sample, 1)
    ratio = (
        f"; corrfast is {RATES[case, 'Naylor'] / rate:.0f}x" if (case, "Naylor") in RATES else ""
    )
    remark(f"N, A, rho = {case}, NumPyro: {text}{ratio}")


FIT_IN_A_PROCESS = """
import re, sys, time
from corrfast import gp
def memory(kind): return re.search(kind + r":\\s*(\\d+)", open("/proc/self/status").read())[1]
data = gp.simulate(int(sys.argv[1]), rho=float(sys.argv[2]), rng=1)
before, started = memory("VmRSS"), time.process_time()
assert gp.fit(data.x, data.y, rng=0, workers=1).converged
print(time.process_time() - started, before, memory("VmHWM"))
"""


@pytest.mark.parametrize("rho", [1, pytest.param(10, marks=pytest.mark.slow)])
@pytest.mark.parametrize("periods", [500, 1500, 5000])
def test_growth_with_the_periods(benchmark, remark, periods, rho):
    """It reads the memory of a fresh process from Linux."""
    command = [sys.executable, "-c", FIT_IN_A_PROCESS, str(periods), str(rho)]
    seconds, before, peak = map(
        float, benchmark.pedantic(subprocess.check_output, (command,)).split()
    )
    megabytes = benchmark.extra_info["added_mb"] = (peak - before) / 1024
    remark(
        f"N = {periods:,}, rho = {rho}: {seconds:.2f} core-seconds and {megabytes:.0f} MB; "
        f"{1e3 * seconds / periods:.2f} ms and {1024 * megabytes / periods:.0f} kB a period"
    )


@pytest.mark.slow
@pytest.mark.parametrize("covariance", ["fitted", "ewma"])
def test_currencies(benchmark, remark, covariance):
    x, y = (
        pd.read_parquet(reference_file(f"data/fx_weekly_{name}.parquet"))
        for name in ("factors", "returns")
    )
    fit = partial(
        gp.fit,
        x,
        y,
        rng=0,
        lag=1,
        constant=True,
        covariance=covariance,
        workers=2,
        priors=gp.NAYLOR,
    )
    started = time.process_time()
    posterior = benchmark.pedantic(fit)
    core_seconds, table = time.process_time() - started, posterior.summary(beta=True)
    remark(
        f"Currencies, Sigma {covariance}: {benchmark.stats.stats.max:.0f} s on 2 threads "
        f"({core_seconds:.0f} core-seconds); with beta, R-hat at most {table['r_hat'].max():.3f} "
        f"and ESS at least {table[['ess_bulk', 'ess_tail']].min(axis=None):.0f}"
    )
    assert posterior.converged


@pytest.mark.parametrize(("days", "assets"), [(252, 10), (1000, 500), (6000, 500)])
@pytest.mark.parametrize("contender", ["corrfast", "corrfast, 2 threads", "pandas, rolling beta"])
def test_betas(race, contender, days, assets):
    """The rolling regression is no peer, but it is what these betas replace."""
    table = pd.DataFrame(returns(days, assets), pd.bdate_range("2000-01-03", periods=days))
    market = table.mean(axis=1)
    calls = {
        "corrfast": partial(gp.betas, table, market, workers=1),
        "corrfast, 2 threads": partial(gp.betas, table, market, workers=2),
        "pandas, rolling beta": lambda: (
            table.rolling(252).cov(market).div(market.rolling(252).var(), axis=0)
        ),
    }
    race(f"betas, {assets} x {days} days", contender, calls[contender], 1)


@pytest.mark.parametrize(("assets", "count"), [(5, 200_000), (100, 2000)])
def test_lkj(race, assets, count):
    race(f"lkj, n = {assets}", "corrfast", partial(cf.lkj, count, assets, 3, 0, workers=1), count)
