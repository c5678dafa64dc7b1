"""Whether some chains can be trusted."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from arviz_stats.base import array_stats

from corrfast.engine.arguments import Array
from corrfast.engine.wording import counted

MOST_R_HAT, LEAST_ESS, MOST_DIVERGENT = 1.01, 400, 0.005


class ConvergenceWarning(UserWarning):
    """A fit reached its limit of draws without converging."""


def diagnose(draws: Array) -> pd.DataFrame:
    """A row of ArviZ's diagnostics for each quantity of (chain, draw, quantity)."""
    # ArviZ takes any spread under 1e-15 for none, so the units are divided out.
    spreads = np.ptp(draws, axis=(0, 1))
    series = np.moveaxis(draws / np.where(spreads > 0, spreads, 1), 2, 0)
    # Its R-hat needs two chains, so a lone one is compared with its own second half.
    half = series.shape[2] // 2
    chains = series if len(draws) > 1 else np.hstack([series[..., :half], series[..., -half:]])
    with np.errstate(divide="ignore", invalid="ignore"):  # a quantity that never moves gets NaN
        return pd.DataFrame(
            {
                "mcse_mean": spreads * array_stats.mcse(series),
                "ess_bulk": array_stats.ess(series),
                "ess_tail": array_stats.ess(series, method="tail", prob=0.05),
                "r_hat": array_stats.rhat(chains),
            }
        )


@dataclass(frozen=True)
class Convergence:
    table: pd.DataFrame  # from `diagnose`, with a row per hyperparameter
    diverging: Array  # (chain, draw)
    method: str

    @property
    def too_divergent(self) -> bool:
        return bool(self.diverging.mean() > MOST_DIVERGENT)

    @property
    def faults(self) -> list[str]:
        """Empty if the chains have converged."""
        if len(stuck := self.table.index[self.table["r_hat"].isna()]):
            return [f"{stuck[0]} never moved"]
        r_hat, ess = self.table["r_hat"], self.ess
        checks = (
            (
                r_hat.max() > MOST_R_HAT,
                f"R-hat of {r_hat.idxmax()} is {r_hat.max():.3f}, over {MOST_R_HAT}",
            ),
            (ess.min() < LEAST_ESS, f"ESS of {ess.idxmin()} is {ess.min():.0f}, under {LEAST_ESS}"),
            (
                self.too_divergent,
                f"{self.diverging.mean():.1%} of draws diverged, over {MOST_DIVERGENT:.1%}",
            ),
        )
        return [fault for failed, fault in checks if failed]

    @property
    def verdict(self) -> str:
        chains, draws = self.diverging.shape
        effort = f"{counted(chains, 'chain')} of {draws:,} draws ({self.method})"
        if faults := self.faults:
            reasons = "; ".join(faults)
            return f"Not converged at the limit, {effort}: {reasons}. Do not rely on this fit."
        return (
            f"Converged with {effort}: R-hat at most {self.table['r_hat'].max():.3f}, "
            f"ESS at least {self.ess.min():,.0f}, {self.diverging.sum():,} divergent."
        )

    @property
    def ess(self) -> pd.Series[float]:
        return self.table[["ess_bulk", "ess_tail"]].min(axis=1).fillna(0)
