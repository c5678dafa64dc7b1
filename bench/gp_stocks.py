"""The default betas of real stocks, beside least squares and the usual estimators.

    python -m bench.gp_stocks betas [--weekly] [--prices markets/ftse] [--ends 2003 2026]
    python -m bench.gp_stocks fit|fit-early [--stocks 100] [--draws 400]

The market is the mean of all the log returns. Each estimator hedges each stock with a beta from
earlier returns. The score is the variance left, over that left by a rolling regression, averaged
over the stocks. The first window is not scored. With `fit` the hyperparameters see the whole span,
and with `fit-early` only that window. The mean of the fitted beta is compared with least squares on
the same returns: the whole span for `fit`, and otherwise the first window.
"""

import argparse
from collections import Counter
from functools import partial

import numpy as np
import pandas as pd

from corrfast import gp
from corrfast.report.progress import progress_bar
from tests.markets import reference_file

NEAR = 0.25


def rivals(returns, market, window):
    """Each period's beta from those before it. Vasicek shrinks to the mean over the stocks."""
    products, squares = returns.mul(market, axis=0), market**2

    def slope(weights):
        return weights(products).mean().div(weights(squares).mean(), axis=0)

    rolling = slope(lambda table: table.rolling(window))
    spread = (returns**2).rolling(window).sum().div(squares.rolling(window).sum(), axis=0)
    errors = (spread - rolling**2) / (window - 1)
    own = 1 / (1 + errors.div(rolling.var(axis=1), axis=0))
    betas = {"rolling": rolling}
    betas["Vasicek"] = own * rolling + (1 - own).mul(rolling.mean(axis=1), axis=0)
    for half_life in (window // 8, window // 4, window // 2):
        betas[f"half-life {half_life}"] = slope(lambda table, h=half_life: table.ewm(halflife=h))
    return {name: beta.shift() for name, beta in betas.items()}


def by_betas(returns, market, window):
    fitted = gp.betas(returns[:window], market).hindsight.beta
    return fitted, gp.betas(returns, market).one_step_ahead.beta


def by_fit(returns, market, window, early, draws):
    fitted, ahead, methods = {}, {}, Counter()
    with progress_bar("Fitting", returns.shape[1]) as advance:
        for name, stock in returns.items():
            posterior = gp.fit(
                market, stock[:window] if early else stock, draws=draws, rng=0, progress=False
            )
            methods[posterior.verdict.split("(")[1].split(")")[0], posterior.converged] += 1
            fitted[name] = pd.Series(posterior.draws["beta"].mean((0, 1)), posterior.periods)
            ahead[name] = posterior.one_step_ahead(market, stock).beta
            advance(1)
    print("Fits by method and convergence:", dict(methods))
    return pd.DataFrame(fitted), pd.DataFrame(ahead)


def scores(estimate, returns, market, window):
    fitted, ahead = estimate(returns, market, window)
    seen = market[fitted.index]
    least_squares = returns.loc[fitted.index].apply(lambda y: np.polyfit(seen, y, 1)[0])
    betas = {**rivals(returns, market, window), "corrfast": ahead}
    left = pd.DataFrame(
        {name: (returns - beta.mul(market, axis=0))[window:].var() for name, beta in betas.items()}
    )
    shares = left.div(left.pop("rolling"), axis=0)
    best_rival = shares.drop(columns="corrfast").mean().idxmin()
    return {
        "stocks": len(shares),
        f"within {NEAR}": ((fitted.mean() - least_squares).abs() < NEAR).mean(),
        **shares.mean(),
        "error of the lead": (shares["corrfast"] - shares[best_rival]).sem(),
        "stocks won from rolling": (shares["corrfast"] < 1).mean(),
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("call", choices=["betas", "fit", "fit-early"])
    parser.add_argument("--prices", default="sp500_prices")
    parser.add_argument("--ends", nargs="+", default=["2021", "2025"], help="each span's last year")
    parser.add_argument("--stocks", type=int, default=500, help="at most, drawn at random")
    parser.add_argument("--draws", type=int, default=1000)
    parser.add_argument("--weekly", action="store_true")
    options = parser.parse_args()

    prices = pd.read_parquet(reference_file(f"data/{options.prices}.parquet"))
    if options.weekly:
        prices = prices.resample("W-FRI").last()
    everything = np.log(prices).diff().dropna(how="all")
    window = 104 if options.weekly else 252
    if options.call == "betas":
        estimate, windows = by_betas, 4
    else:
        estimate, windows = (
            partial(by_fit, early=options.call == "fit-early", draws=options.draws),
            2,
        )
    columns = {}
    for end in options.ends:
        span = everything[:end][-windows * window :]
        # A move beyond a doubling or a halving is mostly a bad tick, in the market's mean too.
        sound = span.notna().all() & (span.abs().max() < 0.7) & ((span == 0).mean() < 0.2)
        returns = span.loc[:, sound]
        chosen = returns.sample(min(options.stocks, returns.shape[1]), axis=1, random_state=0)
        label = f"{span.index[0]:%Y-%m} to {span.index[-1]:%Y-%m}"
        columns[label] = scores(estimate, chosen, returns.mean(axis=1), window)
    print(pd.DataFrame(columns).round(4).to_string())


if __name__ == "__main__":
    main()
