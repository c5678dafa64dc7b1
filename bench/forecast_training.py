"""Train the bundled forecaster: python -m bench.forecast_training DATA_FOLDER MODEL [options]."""

import argparse
from pathlib import Path

import numpy as np
import pandas as pd

from corrfast import forecasting

FILES = {
    "sp500": "sp500_prices.parquet",
    "ftse": "markets/ftse.parquet",
    "dow": "markets/dow.parquet",
    "futures": "markets/futures.parquet",
    "eurostoxx": "markets/eurostoxx.parquet",
}
TRAINED_ON = ["sp500", "ftse", "dow", "futures"]


def prices_of(folder, market):
    """Outside the S&P 500, a price holds for up to five days, which bridges holidays."""
    prices = pd.read_parquet(Path(folder) / FILES[market])
    return prices if market == "sp500" else prices.ffill(limit=5)


def training_table(folder, market, end):
    """Log returns without holiday rows, and outside the S&P 500 without bad ticks."""
    prices = prices_of(folder, market).loc[:end]
    returns = np.log(prices.where(prices > 0)).diff().iloc[1:]
    returns = returns[(returns.abs() > 0).sum(axis=1) > 0.3 * returns.count(axis=1)]
    if market == "sp500":
        return returns
    sizes = returns.abs()
    undone = (sizes > 0.2) & ((returns + returns.shift()).abs() < 0.25 * sizes)
    return returns.mask(undone | undone.shift(-1, fill_value=False) | (sizes > 0.6))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder")
    parser.add_argument("model")
    parser.add_argument("--markets", nargs="+", choices=FILES, default=TRAINED_ON)
    parser.add_argument("--end", default="2014")
    parser.add_argument("--steps", type=int, default=6000)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--weekly", action="store_true", help="adjust the bundled one to weeks")
    args = parser.parse_args()
    tables = {market: training_table(args.folder, market, args.end) for market in args.markets}
    if args.weekly:
        tables = {name: table.resample("W").sum(min_count=3) for name, table in tables.items()}
    model = forecasting.train(
        tables, args.steps, "cpu", from_scratch=not args.weekly, rng=args.seed
    )
    model.save(args.model)


if __name__ == "__main__":
    main()
