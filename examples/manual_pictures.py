"""Draw the manual's pictures of a walk-forward and of stress tests, from S&P 500 prices.

python examples/manual_pictures.py sp500_prices.parquet docs
"""

import sys
from pathlib import Path

import numpy as np
from matplotlib.figure import Figure

import corrfast as cf

BANKS = ["JPM", "BAC", "C", "WFC", "GS", "MS", "USB", "PNC", "TFC", "COF"]
TECH = ["AAPL", "MSFT", "NVDA", "AVGO", "ORCL", "CRM", "ADBE", "CSCO", "AMD", "TXN"]


def walk_forward(returns):
    cov = cf.rolling_covariances(returns, 252, "month", "ledoit-wolf", labelled=True, quiet=True)
    parity = cf.hrp_weights(cov)
    books = {
        "equal weights": (parity > 0).div((parity > 0).sum(axis=1), axis=0),
        "hierarchical risk parity": parity,
        "long-only minimum variance": cf.min_variance_weights(cov, long_only=True),
    }
    figure = Figure((10, 3.2), layout="constrained")
    growth, risk = figure.subplots(1, 2)
    for name, weights in books.items():
        held = weights.reindex(returns.index, method="ffill").shift()
        earned = (held * returns).sum(axis=1, min_count=1).dropna()
        growth.semilogy((1 + earned).cumprod(), label=name, linewidth=1.2)
        risk.plot(100 * np.sqrt(252) * earned.rolling(252).std(), linewidth=1.2)
    growth.set(title="Growth of 1", yticks=[1, 3, 10], yticklabels=["1", "3", "10"])
    risk.set(title="Volatility of the past year, in percent", ylim=0)
    growth.legend(frameon=False)
    return figure


def stress_tests(returns):
    corr = returns[BANKS + TECH].tail(252).corr()
    matrices = {
        "the past year": corr,
        "blocks=[(banks, tech, 0.8)]": cf.stress(corr, blocks=[(BANKS, TECH, 0.8)]),
        "mean_corr=0.7": cf.stress(corr, 0.7),
    }
    figure = Figure((10, 3.3), layout="constrained")
    axes = figure.subplots(1, 3)
    for ax, (title, matrix) in zip(axes, matrices.items(), strict=True):
        image = ax.imshow(matrix, cmap="RdBu_r", vmin=-1, vmax=1)
        ax.set_xticks(range(len(corr)), corr.columns, rotation=90, fontsize=7)
        ax.set_yticks(range(len(corr)), corr.columns, fontsize=7)
        ax.set_title(title, fontsize=10)
    figure.colorbar(image, ax=axes, shrink=0.8, label="correlation")
    return figure


if __name__ == "__main__":
    table, folder = cf.read_returns(sys.argv[1], log=False).loc["2004":], Path(sys.argv[2])
    walk_forward(table).savefig(folder / "walk-forward.png", dpi=110)
    stress_tests(table).savefig(folder / "stress.png", dpi=110)
