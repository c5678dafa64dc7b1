"""Which allocation has the least risk next year, from calm markets to crises?

Five portfolios are fitted on 252 days and held, rebalanced daily, for the next 252: in generated
markets and, given a price file, in real windows beside them.

    python examples/allocation_study.py [PRICES] [--markets 10000] [--assets 100] [-o study.png]
"""

import argparse
from collections.abc import Iterator
from functools import partial

import numpy as np
import pandas as pd
from matplotlib.figure import Figure
from numpy.typing import NDArray

import corrfast as cf
from corrfast import gan

YEAR, AT_ONCE = 252, 250
Returns = NDArray[np.floating]  # simple returns, (markets, two years, assets)


def generated_markets(count: int, assets: int, rng: np.random.Generator) -> Iterator[Returns]:
    model = gan.load("sp500")
    for levels in np.array_split(np.linspace(0.12, 0.6, count), -(-count // AT_ONCE)):
        vols = rng.lognormal(np.log(0.3 / YEAR**0.5), 0.3, (len(levels), assets))
        yield model.sample_returns(len(levels), 2 * YEAR, assets, levels, vols, rng=rng)


def real_markets(path: str, count: int, assets: int, rng: np.random.Generator) -> Iterator[Returns]:
    table = cf.read_returns(path, log=False).dropna(how="all")
    moving = table.abs().gt(0).rolling(YEAR).mean().ge(0.8)
    complete = table.notna().rolling(2 * YEAR).sum().eq(2 * YEAR)
    usable = (complete & moving & moving.shift(YEAR, fill_value=False)).to_numpy()
    last_days, returns = np.flatnonzero(usable.sum(1) >= assets), table.to_numpy()
    if not len(last_days):
        raise SystemExit(f"{path} has no two years with {assets} complete assets; lower --assets")

    def window(last: int) -> Returns:
        chosen = rng.choice(np.flatnonzero(usable[last]), assets, replace=False)
        return returns[last + 1 - 2 * YEAR : last + 1, chosen]

    for chunk in np.array_split(rng.choice(last_days, count), -(-count // AT_ONCE)):
        yield np.stack([window(last) for last in chunk])


def study(markets: Returns) -> pd.DataFrame:
    """A row for each market and portfolio."""
    past, future = markets[:, :YEAR].astype(float), markets[:, YEAR:]
    # Laid end to end, the first years are the windows of one long table.
    years = past.reshape(-1, past.shape[-1])
    estimate = partial(cf.rolling_covariances, years, YEAR, YEAR, keep_splits=True)
    cov, shrunk = estimate(), estimate("ledoit-wolf")
    portfolios = {
        "equal weights": np.full(cov.shape[:2], 1 / cov.shape[1]),
        "HRP": cf.hrp_weights(cov),
        "min. variance": cf.min_variance_weights(cov),
        "min. variance, shrunk": cf.min_variance_weights(shrunk),
        "min. variance, long only": cf.min_variance_weights(cov, long_only=True),
    }
    vols = np.sqrt(cov.diagonal(0, 1, 2))
    level = cf.pack(cov / (vols[:, :, None] * vols[:, None])).mean(1)
    weights = np.stack(list(portfolios.values()), -1)
    risk = (future @ weights).std(1) * YEAR**0.5
    measures = {
        "mean correlation": level[:, None],
        "portfolio": np.array(list(portfolios)),
        "volatility": risk,
        "volatility / equal weights'": risk / risk[:, :1],
        "gross leverage": np.abs(weights).sum(1),
    }
    return pd.DataFrame(
        {name: np.broadcast_to(v, risk.shape).ravel() for name, v in measures.items()}
    )


def draw(studies: dict[str, pd.DataFrame]) -> Figure:
    figure = Figure((1.5 + 5 * len(studies), 7), layout="constrained")
    grid = figure.subplots(2, len(studies), sharex=True, sharey="row", squeeze=False)
    for column, (title, rows) in zip(grid.T, studies.items(), strict=True):
        rows = rows.assign(level=(rows["mean correlation"] * 20).round() / 20)
        for axes, measure in zip(
            column, ["volatility / equal weights'", "gross leverage"], strict=True
        ):
            for name, own in rows.groupby("portfolio", sort=False):
                bands = (
                    own.groupby("level")[measure].quantile(np.array([0.25, 0.5, 0.75])).unstack()
                )
                axes.plot(bands[0.5], marker=".", label=name)
                axes.fill_between(bands.index, bands[0.25], bands[0.75], alpha=0.15)
            axes.set(ylabel=measure)
            axes.label_outer()
        column[0].set_title(title)
        column[1].set_xlabel("mean correlation in the year of the fit")
    figure.suptitle("The year after the fit: medians and quartiles")
    figure.legend(*grid[0, 0].get_legend_handles_labels(), loc="outside lower center", ncols=3)
    return figure


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("prices", nargs="?")
    parser.add_argument("--markets", type=int, default=10_000)
    parser.add_argument("--assets", type=int, default=100)
    parser.add_argument("-o", "--output", default="study.png")
    args, rng = parser.parse_args(), np.random.default_rng(0)

    sources = {
        f"{args.markets:,} generated markets": generated_markets(args.markets, args.assets, rng)
    }
    if args.prices:
        count = min(args.markets, 2000)
        sources[f"{count:,} real windows"] = real_markets(args.prices, count, args.assets, rng)
    studies = {title: pd.concat(map(study, markets)) for title, markets in sources.items()}
    for title, rows in studies.items():
        medians = rows.groupby("portfolio", sort=False).median().drop(columns="mean correlation")
        print(f"{title}, medians:\n{medians.round(3).to_string()}\n")
    draw(studies).savefig(args.output, dpi=110)


if __name__ == "__main__":
    main()
