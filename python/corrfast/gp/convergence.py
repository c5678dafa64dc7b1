"""Whether some chains can be trusted."""

from dataclasses import dataclass

import pandas as pd

from corrfast.engine.arguments import Array

MOST_R_HAT, LEAST_ESS, MOST_DIVERGENT = 1.01, 400, 0.005


class ConvergenceWarning(UserWarning):
    """A fit reached its limit of draws without converging."""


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
        effort = f"{chains} chain{'s' * (chains > 1)} of {draws:,} draws ({self.method})"
        if faults := self.faults:
            reasons = "; ".join(faults)
            return f"Not converged at the limit, {effort}: {reasons}. Do not rely on this fit."
        return (
            f"Converged with {effort}: R-hat at most {self.table['r_hat'].max():.3f}, "
            f"ESS at least {self.ess.min():,.0f}, {self.diverging.sum():,} divergent."
        )

    @property
    def ess(self) -> "pd.Series[float]":
        return self.table[["ess_bulk", "ess_tail"]].min(axis=1).fillna(0)
