"""Which allocation has the least risk next year, from calm markets to crises?

Five portfolios are fitted on 252 days and held, rebalanced daily, for the next 252: in scenarios
forecast from the days before, and in the year that really came. Without a price file it uses an
invented market.

    python examples/allocation_study.py [PRICES] [--markets 1000] [--assets 100] [-o study.png]
"""

import argparse
from collections.abc import Iterator

import numpy as np
import pandas as pd
from matplotlib.figure import Figure
from numpy.typing import NDArray

import corrfast as cf

YEAR, SCENARIOS = 252, 10
Returns = NDArray[np.floating]  # log returns of (days, assets)


def draw_markets(
    table: pd.DataFrame, count: int, assets: int, since: str | None, rng: np.random.Generator
) -> Iterator[tuple[Returns, Returns]]:
    """The past and the next year of random assets that trade in the years around a random date."""
    moving = table.abs().gt(0).rolling(YEAR).mean().ge(0.8)
    complete = table.notna().rolling(2 * YEAR).sum().eq(2 * YEAR)
    trading = table.abs().gt(0).rolling(5).sum().ge(1).rolling(63).min().eq(1)
    usable = (complete & moving & (moving & trading).shift(YEAR, fill_value=False)).to_numpy()
    starts = np.flatnonzero(usable.sum(1) >= assets) + 1 - YEAR
    starts, returns = starts[starts >= len(table) - len(table.loc[since:])], table.to_numpy()
    if not len(starts):
        raise SystemExit(f"no two years have {assets} complete assets; lower --assets")
    for start in rng.choice(starts, count):
        chosen = rng.choice(np.flatnonzero(usable[start + YEAR - 1]), assets, replace=False)
        yield returns[:start, chosen], returns[start : start + YEAR, chosen]


def study(past: Returns, future: Returns, rng: np.random.Generator) -> Iterator[dict[str, object]]:
    """A row for each portfolio in each year, whether drawn or real."""
    year = np.expm1(past[-YEAR:])
    cov, shrunk = (cf.rolling_covariances(year, YEAR, 1, how)[0] for how in (None, "ledoit-wolf"))
    portfolios = {
        "equal weights": np.full(len(cov), 1 / len(cov)),
        "HRP": cf.hrp_weights(cov),
        "min. variance": cf.min_variance_weights(cov),
        "min. variance, shrunk": cf.min_variance_weights(shrunk),
        "min. variance, long only": cf.min_variance_weights(cov, long_only=True),
    }
    weights = np.stack(list(portfolios.values()), -1)
    leverages = {name: np.abs(own).sum() for name, own in portfolios.items()}
    level = cf.pack(np.corrcoef(year, rowvar=False)).mean()
    scenarios = cf.forecast(past, YEAR).sample_returns(SCENARIOS, rng)
    for source, years in (("scenarios", scenarios), ("what came", future[None])):
        for risks in (np.expm1(years) @ weights).std(1) * YEAR**0.5:
            for name, risk in zip(portfolios, risks, strict=True):
                yield {
                    "portfolio": name,
                    "source": source,
                    "mean correlation": level,
                    "volatility": risk,
                    "volatility / equal weights'": risk / risks[0],
                    "gross leverage": leverages[name],
                }


def draw(rows: pd.DataFrame) -> Figure:
    figure = Figure((11.5, 7), layout="constrained")
    grid = figure.subplots(2, 2, sharex=True, sharey="row")
    rows = rows.assign(level=(rows["mean correlation"] * 20).round() / 20)
    for column, (source, part) in zip(grid.T, rows.groupby("source"), strict=True):
        for axes, measure in zip(
            column, ["volatility / equal weights'", "volatility"], strict=True
        ):
            for name, own in part.groupby("portfolio", sort=False):
                bands = own.groupby("level")[measure].describe()
                axes.plot(bands["50%"], marker=".", label=name)
                axes.fill_between(bands.index, bands["25%"], bands["75%"], alpha=0.15)
            axes.set(ylabel=measure)
            axes.label_outer()
        column[0].set_title(source)
        column[1].set_xlabel("mean correlation in the year of the fit")
    figure.suptitle("The year after the fit: medians and quartiles")
    figure.legend(*grid[0, 0].get_legend_handles_labels(), loc="outside lower center", ncols=5)
    return figure


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("prices", nargs="?")
    parser.add_argument("--markets", type=int, default=1000)
    parser.add_argument("--assets", type=int, default=100)
    parser.add_argument("--since", help="the first year or date to hold from, such as 2015")
    parser.add_argument("-o", "--output", default="study.png")
    args, rng = parser.parse_args(), np.random.default_rng(0)

    if args.prices:
        table = cf.read_returns(args.prices, log=True).dropna(how="all")
    else:
        table = cf.example_returns(assets=2 * args.assets)
    markets = draw_markets(table, args.markets, args.assets, args.since, rng)
    rows = pd.DataFrame(row for past, future in markets for row in study(past, future, rng))
    medians = rows.groupby(["source", "portfolio"], sort=False).median()
    print(f"Medians:\n{medians.drop(columns='mean correlation').round(3).to_string()}")
    draw(rows).savefig(args.output, dpi=110)


if __name__ == "__main__":
    main()
