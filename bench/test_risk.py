"""A book's risk, the backtest, their pages and their commands. Times are for one call."""

import subprocess
import sys
import tracemalloc

import numpy as np
import pytest

import corrfast as cf
from bench import forecast_peers as peers

HORIZON, PATHS = 21, 10_000


def figures_of(paths, weights):
    """What `Forecast.risk` gives, in plain NumPy."""
    growth = np.expm1(paths.cumsum(1))
    running = growth @ weights
    worst = np.argsort(running[:, -1])[: len(paths) // 100]
    falls = (np.maximum.accumulate(running.clip(min=0), 1) - running).max(1)
    band = np.quantile(np.sqrt(np.mean((paths @ weights) ** 2, 1)), [0.05, 0.95])
    return (
        running[worst[-1], -1],
        growth[worst, -1].mean(0) * weights,
        np.quantile(falls, 0.99),
        band,
    )


def normal_paths(past, count, rng):
    root = np.linalg.cholesky(peers.ledoit_wolf(past))
    draws = rng.standard_normal((count * HORIZON, len(root))) @ root.T
    return draws.reshape(count, HORIZON, -1)


def student_paths(past, count, rng):
    return peers.Dcc(past).student_paths(HORIZON, count, rng)


PEERS = {"NumPy, normal": normal_paths, "NumPy, DCC-NL": student_paths}


@pytest.mark.parametrize("contender", ["corrfast", *PEERS])
@pytest.mark.parametrize("assets", [5, 40, 500])
def test_risk(race, assets, contender):
    """From returns to figures."""
    past, weights = cf.example_returns(1000, assets).to_numpy(), np.full(assets, 1 / assets)

    def call():
        if contender == "corrfast":
            return cf.forecast(past, HORIZON, workers=1).risk(weights)
        return figures_of(PEERS[contender](past, PATHS, np.random.default_rng(0)), weights)

    race(f"risk, {assets} assets", contender, call, 1, rounds=3)


@pytest.mark.slow
def test_risk_of_the_most_assets(race, remark):
    outlook = cf.forecast(cf.example_returns(1000, 2000), workers=1)
    tracemalloc.start()
    race("risk, 2000 assets", "corrfast", outlook.risk, 1)
    remark(f"risk of 2,000 assets: a peak of {tracemalloc.get_traced_memory()[1] / 1e6:.0f} MB")
    tracemalloc.stop()


@pytest.mark.parametrize("assets", [5, 40, 500])
def test_page(race, assets, tmp_path):
    outlook = cf.forecast(cf.example_returns(1260, assets), workers=1)
    path = tmp_path / "page.html"
    race(f"save_html, {assets} assets", "corrfast", lambda: outlook.save_html(path), 1, rounds=3)


def plain_backtest(returns):
    """Normal scenarios from one estimator, where ours scores five methods."""
    rng, weights = np.random.default_rng(0), np.full(returns.shape[1], 1 / returns.shape[1])
    for start in range(252, len(returns) - HORIZON + 1, HORIZON):
        past, future = returns[:start], returns[start : start + HORIZON]
        cov = peers.ledoit_wolf(past)
        score = np.linalg.slogdet(cov)[1] + np.sum(future.T * np.linalg.solve(cov, future.T))
        yield score, figures_of(normal_paths(past, 1000, rng), weights)


@pytest.mark.parametrize("contender", ["corrfast", "NumPy, normal"])
@pytest.mark.parametrize(("assets", "days"), [(5, 2520), (40, 2520), (500, 504)])
def test_backtest(race, assets, days, contender):
    returns = cf.example_returns(days, assets).to_numpy()

    def call():
        if contender == "corrfast":
            return cf.backtest(returns, HORIZON, workers=1).scores
        return list(plain_backtest(returns))

    race(f"backtest, {assets} x {days}", contender, call, 1, rounds=3)


@pytest.mark.parametrize("line", ["forecast", "forecast --html a.html", "backtest --html a.html"])
@pytest.mark.parametrize("assets", [5, 40, pytest.param(500, marks=pytest.mark.slow)])
def test_command(race, assets, line, tmp_path):
    """On ten years of prices in CSV, with Python's start."""
    np.exp(cf.example_returns(2520, assets).cumsum()).mul(100).round(4).to_csv(tmp_path / "p.csv")
    words = [sys.executable, "-m", "corrfast", *line.split(), "p.csv", "--workers", "1"]

    def call():
        subprocess.run(words, cwd=tmp_path, check=True, capture_output=True)

    race(f"{line.replace(' a.html', '')}, {assets}", "corrfast", call, 1, rounds=3)
