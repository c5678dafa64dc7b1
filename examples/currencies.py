"""Do time-varying factor betas predict next week's currency returns better than no betas at all?

    python examples/currencies.py fx_weekly_returns.parquet fx_weekly_factors.parquet

The returns have a column per currency, and the factors' columns are named factor.currency. The
hyperparameters are fitted on the early weeks, and the later ones are scored one week ahead. The
priors are those of the original model, which was made for these data.
"""

import argparse

import numpy as np
import pandas as pd

from corrfast import gp

WEEKS_A_YEAR = 52


def compare(factors, returns, covariance, split, **options):
    """One line of scores. With every exposure at zero, the same model has no betas."""
    early, options = returns.iloc[:split], {"lag": 1, "covariance": covariance, "rng": 0, **options}
    posterior = gp.fit(factors, early, constant=True, **options)
    ahead = posterior.one_step_ahead(factors, returns)
    nothing = 0 * returns
    rival = gp.fit(nothing, early, **options)
    zero_beta = rival.one_step_ahead(nothing, returns).log_score[ahead.held_out]
    print(f"Sigma {covariance}. {posterior.verdict}\nZero beta. {rival.verdict}\n{ahead.note}\n")

    scores = ahead.log_score[ahead.held_out]
    gains = scores - zero_beta
    return {
        "model": scores.mean(),
        "zero beta": zero_beta.mean(),
        "difference": gains.mean(),
        "standard error": gains.sem(),
        "weeks won": (gains > 0).mean(),
    }


def sharpe_ratios(exposures, returns, **options):
    """Of holding beta times last week's exposure: the fitted beta has seen the week it trades."""
    posterior = gp.fit(exposures, returns, lag=1, rng=0, **options)
    payoffs = (exposures.shift(1) * returns).sum(axis=1).loc[posterior.periods]
    betas = {
        "fitted beta": posterior.draws["beta"].mean((0, 1)),
        "one-step-ahead beta": posterior.one_step_ahead().beta,
    }
    profits = pd.DataFrame({name: beta * payoffs for name, beta in betas.items()})
    return profits.mean() / profits.std() * np.sqrt(WEEKS_A_YEAR)


def main(arguments=None):
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("returns", help="a Parquet file")
    parser.add_argument("factors", help="a Parquet file")
    parser.add_argument("--held-out", type=int, default=3 * WEEKS_A_YEAR, help="weeks to score")
    parser.add_argument("--signal", default="spot_z", help="the factor to trade")
    parser.add_argument("--draws", type=int, default=500, help="per chain")
    options = parser.parse_args(arguments)
    returns, factors = pd.read_parquet(options.returns), pd.read_parquet(options.factors)

    split = len(returns) - options.held_out
    settings = {"draws": options.draws, "priors": gp.NAYLOR}
    scores = {
        covariance: compare(factors, returns, covariance, split, **settings)
        for covariance in ("fitted", "ewma")
    }
    print(f"Mean log score a week from {returns.index[split]:%Y-%m-%d}; higher is better:")
    print(pd.DataFrame(scores).T.round(3).to_string())

    signal = factors[[f"{options.signal}.{name}" for name in returns]].set_axis(
        returns.columns, axis=1
    )
    print(f"\nSharpe ratio of trading {options.signal}:")
    print(sharpe_ratios(signal, returns, **settings).round(2).to_string())


if __name__ == "__main__":
    main()
