"""How often losses pass each method's value at risk: python -m bench.var_exceedances DATA_FOLDER.

Each origin has 50 random stocks and 1,000 days of history, and no two horizons overlap. All methods
are judged on the same books, which are bought at the origin and left alone.
"""

import argparse
from collections import defaultdict

import numpy as np
import pandas as pd
from scipy.stats import norm

import corrfast as cf
from bench import forecast_peers as peers
from bench.forecast_scores import Trial, least_variance, origins
from bench.forecast_training import prices_of
from corrfast.forecasting.backtest_scores import kupiec

LEVELS, PATHS = np.array([0.95, 0.99]), 2000


def books(past, rng):
    n = past.shape[1]
    return {
        "equal weights": np.full(n, 1 / n),
        "long-short": rng.permutation(np.resize([2 / n, -2 / n], n)),
        "minimum variance": least_variance(peers.ledoit_wolf(past)),
    }


def values_at_risk(past, horizon, weights, rng, model):
    """Method -> (levels, books). Ours are those of `Forecast.risk`, which draws the same paths."""
    dcc, cov = peers.Dcc(past), peers.ledoit_wolf(past)
    paths = {
        "bootstrap": peers.bootstrap(past, horizon, PATHS, rng),
        "filtered historical": dcc.historical_paths(horizon, PATHS, rng),
        "DCC-NL, Student-t": dcc.student_paths(horizon, PATHS, rng),
        "corrfast": cf.forecast(past, horizon, model).sample_returns(PATHS, rng),
    }
    ranks = np.rint(PATHS * (1 - LEVELS)).astype(int) - 1
    vols = np.sqrt(horizon * np.sum(weights * (cov @ weights), 0))
    return {"Ledoit-Wolf, normal": np.outer(norm.ppf(LEVELS), vols)} | {
        name: -np.sort(np.expm1(drawn.sum(1)) @ weights, 0)[ranks] for name, drawn in paths.items()
    }


def table(prices, horizon, step, model):
    rng, excesses = np.random.default_rng(0), defaultdict(list)
    for past, future in origins(prices, Trial(50, horizon), step):
        held = books(past, rng)
        weights = np.stack(list(held.values()), 1)
        losses = -np.expm1(future.sum(0)) @ weights
        for name, limits in values_at_risk(past, horizon, weights, rng, model).items():
            excesses[name].append(losses - limits)
    cells, chances = defaultdict(dict), 1 - LEVELS[:, None]
    for name, excess in ((name, np.array(rows)) for name, rows in excesses.items()):
        for (level, book), count in np.ndenumerate((excess > 0).sum(0)):
            p = kupiec(count, len(excess), 1 - LEVELS[level])
            cells[name][f"{list(held)[book]} {LEVELS[level]:.0%}"] = f"{count} ({p:.2f})"
        # The quantile loss rewards a VaR that is right on each day, and not only on average.
        cells[name]["quantile loss"] = f"{1e4 * np.mean(excess * ((excess > 0) - chances)):.2f}"
    expected = " and ".join(f"{len(excess) * chance:.1f}" for chance in chances[:, 0])
    print(f"horizon {horizon}, {len(excess)} origins, {expected} expected: count (Kupiec's p)")
    print(pd.DataFrame(cells).T.to_string(), flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder")
    parser.add_argument("--model", help="by default the bundled one")
    args = parser.parse_args()
    prices, model = prices_of(args.folder, "sp500"), cf.forecasting.load(args.model)
    for horizon, step in ((1, 2), (5, 5), (21, 21)):
        table(prices, horizon, step, model)


if __name__ == "__main__":
    main()
