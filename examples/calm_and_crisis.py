"""Estimate matrices from a calm and a stormy simulated market, and see what tells them apart."""

import numpy as np

import corrfast as cf


def simulate_returns(market_strength: float, seed: int) -> np.ndarray:
    rng = np.random.default_rng(seed)
    days, assets = 2500, 400
    market = market_strength * rng.standard_normal((days, 1)) * rng.uniform(0.5, 1.5, assets)
    sectors = 0.5 * rng.standard_normal((days, 11))[:, np.arange(assets) % 11]
    return 0.01 * (market + sectors + rng.standard_normal((days, assets)))


calm = cf.sample_correlations(simulate_returns(0.6, seed=0), 1000, rng=0)
crisis = cf.sample_correlations(simulate_returns(1.1, seed=1), 1000, rng=0)

print(cf.facts(crisis, window=252)[["mean", "eigen_max", "mp_count", "status"]].head(), end="\n\n")
comparison = cf.compare(calm, crisis)
print(comparison, comparison.features.head().round(3).to_string(), sep="\n\n")
