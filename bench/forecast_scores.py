"""Score a forecaster beside its peers: python -m bench.forecast_scores DATA_FOLDER TABLE [options].

Each origin has its own random assets. Errors are standard errors of the paired
differences from the best peer, which allow for horizons that overlap.
"""

import argparse
from typing import NamedTuple

import numpy as np
import pandas as pd

import corrfast as cf
from bench import forecast_peers as peers
from bench.forecast_training import prices_of

PATHS = 200


class Trial(NamedTuple):
    assets: int
    horizon: int = 21
    history: int = 1000
    market: str = "sp500"
    start: str = "2015"
    damage: str = ""
    spacing: int = 1  # days in a row

    @property
    def step(self):
        """The days between origins. One or two assets need more origins for the same error."""
        return 7 if self.assets < 3 else 21

    def __str__(self):
        return (
            f"{self.market} from {self.start}, {self.assets} assets, {self.history} rows, "
            f"horizon {self.horizon} {self.damage}"
        )


UNSEEN = [
    Trial(30, history=500, market="eurostoxx", start="2002"),
    Trial(5, history=500, market="eurostoxx", start="2002"),
    Trial(20, history=500, market="futures"),
    Trial(5, history=500, market="futures"),
]
CORNERS = [
    *(Trial(assets, history=500) for assets in (1, 2)),
    *(Trial(20, horizon, 500) for horizon in (1, 252)),
    Trial(20, history=63),
    Trial(300, history=63),
    *(Trial(20, history=500, damage=damage) for damage in ("young", "gaps", "twins")),
]
WEEKLY = [Trial(30, 4, 260, spacing=5)]
TABLES = {
    "covariance": ([Trial(30), Trial(100), Trial(300), Trial(50, 63)], []),
    "scenarios": ([], [Trial(50), Trial(50, 63)]),
    "markets": (UNSEEN, UNSEEN),
    "weekly": (WEEKLY, WEEKLY),
    "corners": (CORNERS, [trial for trial in CORNERS if trial.assets < 300]),
}


def origins(prices, trial, step):
    """(past, future) of assets that trade throughout, without share classes of one company."""
    returns = np.log(prices.where(prices > 0).astype(float))[:: trial.spacing].diff().iloc[1:]
    first = max(trial.history, returns.index.searchsorted(pd.Timestamp(trial.start)))
    rng, values = np.random.default_rng(0), returns.to_numpy()
    for day in range(first, len(values) - trial.horizon + 1, step // trial.spacing):
        block = values[day - trial.history : day + trial.horizon]
        past, future = np.split(block, [trial.history])
        trades = ((past[-63:] == 0).mean(0) < 0.5) & ((future == 0).mean(0) < 0.5)
        trades &= ~np.isnan(block).any(0) & ((block == 0).mean(0) <= 0.2)
        drawn = rng.permutation(np.flatnonzero(trades))[: trial.assets + 10]
        if len(drawn) >= trial.assets:
            earlier = np.tril(np.atleast_2d(np.corrcoef(past[:, drawn], rowvar=False)), -1)
            drawn = drawn[earlier.max(1) <= 0.98][: trial.assets]
        if len(drawn) == trial.assets:
            yield damaged(past[:, drawn], future[:, drawn], trial.damage, day)


def damaged(past, future, damage, seed):
    rng = np.random.default_rng(seed)
    if damage == "young":  # a third were listed 20 to 250 days ago
        for asset in range(0, past.shape[1], 3):
            past[: -rng.integers(20, 251), asset] = np.nan
    if damage == "gaps":
        past[rng.random(past.shape) < 0.1] = np.nan
    if damage == "twins":  # the second asset tracks the first, and the third is a fund of the rest
        for part in past, future:
            part[:, 1] = 0.9 * part[:, 0] + 0.1 * part[:, 1]
            part[:, 2] = 0.9 * part[:, 3:].mean(1) + 0.1 * part[:, 2]
    return past, future


def filled(past):
    """For the peers: a missing return is the day's mean, plus noise of the asset's own size."""
    if not np.isnan(past).any():
        return past
    means = np.nanmean(past, 1, keepdims=True)
    noise = np.random.default_rng(0).normal(0, np.nanstd(past - means, 0), past.shape)
    return np.where(np.isnan(past), means + noise, past)


def least_variance(cov):
    holdings = np.linalg.solve(cov, np.ones(len(cov)))
    return holdings / holdings.sum()


def judge_covariance(cov, future):
    """The log score in hundredths of a nat; the least variance, as it came and as promised."""
    misfit = np.linalg.slogdet(cov)[1] + np.mean(
        np.sum(future.T * np.linalg.solve(cov, future.T), 0)
    )
    weights = least_variance(cov)
    return -50 * misfit / len(cov), np.mean((future @ weights) ** 2), weights @ cov @ weights


def outcomes(paths, past):
    """Name -> (paths, quantities). Some need several assets or days."""
    _, days, n = paths.shape
    rng, book = np.random.default_rng(0), paths.mean(2, keepdims=True)
    signs = rng.choice([-1.0, 1.0], (n, 16))
    series = {"book": book, "hedged": paths @ least_variance(peers.ledoit_wolf(past))[:, None]}
    series["stocks"] = paths
    if n >= 10:  # among fewer, some spreads would be empty
        series["spreads"] = paths @ ((signs - signs.mean(0)) / past[-252:].std(0)[:, None])
    found = {name: np.log(np.mean(x**2, 1) + 1e-30) / 2 for name, x in series.items()}
    wealth = book.cumsum(1)
    found["drawdown"] = np.max(np.maximum.accumulate(wealth.clip(min=0), 1) - wealth, 1)
    if days == 1:  # half of the drawdowns would be ties at zero
        found["drawdown"] = -book[:, 0]
    if n > 1 and days > 1:
        pairs = peers.correlations(paths.mT @ paths + 1e-30 * np.eye(n))[:, *np.triu_indices(n, 1)]
        found["level"] = pairs.mean(1, keepdims=True)
        found["pairs"] = pairs[:, rng.permutation(pairs.shape[1])[:200]]
    return found


def judge_paths(paths, past, future):
    """For each outcome, the fair CRPS and the share of truths within the 90% band."""
    truths, count = outcomes(future[None], past), len(paths)
    ranks = np.arange(1 - count, count, 2) / (count * (count - 1))
    scores = []
    for name, drawn in outcomes(np.asarray(paths, float), past).items():
        errors = np.sort(drawn, 0) - truths[name]
        inside = np.abs(np.mean(errors < 0, 0) - 0.5) <= 0.45
        scores.append((np.mean(np.abs(errors).mean(0) - ranks @ errors), inside.mean()))
    return scores


def paired(scores, trial):
    """Our lead over the best peer, with a standard error after Newey and West."""
    best = max((name for name in scores if name != "corrfast"), key=lambda x: scores[x].mean())
    leads = scores["corrfast"] - scores[best]
    centred, lags = leads - leads.mean(), -(-trial.horizon * trial.spacing // trial.step)
    variance = centred @ centred + sum(
        2 * (1 - lag / (lags + 1)) * centred[lag:] @ centred[:-lag] for lag in range(1, lags + 1)
    )
    return f"lead over {best} {leads.mean():.1f} +- {np.sqrt(variance) / len(leads):.1f}"


def covariance_table(cases, trial, model):
    rows = {
        name: np.array([judge_covariance(peer(filled(past), len(to)), to) for past, to in cases])
        for name, peer in peers.COVARIANCES.items()
    }
    rows["corrfast"] = np.array(
        [judge_covariance(cf.forecast(past, len(to), model).covariance, to) for past, to in cases]
    )
    gains = {name: row[:, 0] - rows["Ledoit-Wolf"][:, 0] for name, row in rows.items()}
    for name, (_, realised, promised) in ((name, row.T) for name, row in rows.items()):
        print(
            f"  {name:<20} gain {gains[name].mean():6.1f}  median {np.median(gains[name]):5.1f}  "
            f"risk {100 * np.sqrt(252 / trial.spacing * realised.mean()):5.1f}  "
            f"surprise {np.median(np.sqrt(realised / promised)):.2f}"
        )
    risks = {name: -row[:, 1] * 50 / rows["corrfast"][:, 1].mean() for name, row in rows.items()}
    print(f"  gain: {paired(gains, trial)}; risk, in %: {paired(risks, trial)}")


def scenario_table(cases, trial, model):
    def ours(past, horizon, count, rng):
        return cf.forecast(past, horizon, model).sample_returns(count, rng)

    rows = {}
    for name, draw in (peers.PATHS | {"corrfast": ours}).items():
        rng, rows[name] = np.random.default_rng(1), []
        for past, future in cases:
            paths = draw(past if draw is ours else filled(past), len(future), PATHS, rng)
            rows[name].append(judge_paths(paths, filled(past), future))
    base = np.mean(rows["bootstrap"], 0)[:, 0]
    skills = {name: 100 * (1 - np.array(row)[..., 0] / base).mean(1) for name, row in rows.items()}
    for name, row in rows.items():
        covered = 100 * np.mean(row, 0)[:, 1]
        print(
            f"  {name:<20} skill {skills[name].mean():5.1f}  coverage {covered.mean():4.1f}  "
            f"worst {covered[np.abs(covered - 90).argmax()]:4.1f}"
        )
    print(f"  skill: {paired(skills, trial)}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder")
    parser.add_argument("table", choices=TABLES)
    parser.add_argument("--model", help="by default the bundled one")
    args = parser.parse_args()
    model = cf.forecasting.load(args.model)
    for table, trials in zip((covariance_table, scenario_table), TABLES[args.table], strict=True):
        for trial in trials:
            cases = list(origins(prices_of(args.folder, trial.market), trial, trial.step))
            print(f"{trial}: {len(cases)} origins", flush=True)
            table(cases, trial, model)


if __name__ == "__main__":
    main()
