"""The entry point of a fit."""

import warnings
from typing import Literal, get_args

import numpy as np
from threadpoolctl import ThreadpoolController

from corrfast.engine.arguments import Seed, choice, thread_count, whole_number
from corrfast.gp.convergence import ConvergenceWarning
from corrfast.gp.model import Model
from corrfast.gp.panel import Exposures, Panel, Returns, pair
from corrfast.gp.posterior import Posterior
from corrfast.gp.priors import Priors
from corrfast.gp.sampling import Sampler
from corrfast.gp.settings import number

Covariance = Literal["fitted", "ewma"]
Method = Literal["auto", "nuts"]

MOST_VALUES = 500_000_000  # 4 GB of draws
_LIBRARIES = ThreadpoolController()


def fit(
    x: Exposures,
    y: Returns,
    chains: int = 4,
    draws: int = 1000,
    rng: Seed = None,
    *,
    lag: int = 0,
    constant: bool = False,
    covariance: Covariance = "fitted",
    half_life: float = 52,
    priors: Priors | None = None,
    max_draws: int | None = None,
    sampler: Method = "auto",
    workers: int | None = None,
    progress: bool | None = None,
) -> Posterior:
    """The posterior of y[t] ~ MVN(x[t - lag] @ beta[t], Sigma), each beta a Gaussian process.

    `y` is (periods, assets). `x` is the same, or (periods, assets, factors), or a mapping from
    factor to table, or a DataFrame with the columns (factor, asset) or "factor.asset". Two
    DataFrames are aligned on their dates and assets. A NaN return is left out, and a NaN exposure
    counts as 0. `constant` adds a factor to which every exposure is 1.

    Sigma is fitted, or with `covariance="ewma"` is the exponentially weighted covariance of each
    period's earlier returns, with `half_life` in periods.

    NUTS starts the chains, and independence Metropolis carries them on if a Student-t fits the
    posterior well; `sampler="nuts"` keeps to NUTS.

    Chains that have not converged double their draws, up to `max_draws` each (by default 8 times
    `draws`). If that is not enough, a `ConvergenceWarning` says why and `.converged` is false.
    """
    chains, draws = whole_number("chains", chains, 1), whole_number("draws", draws, 10)
    limit = 8 * draws if max_draws is None else whole_number("max_draws", max_draws, draws)
    choice("covariance", covariance, get_args(Covariance))
    choice("sampler", sampler, get_args(Method))
    if not isinstance(priors, Priors | None):
        raise TypeError(f"priors must be a gp.Priors, not {priors!r}")
    memory = None if covariance == "fitted" else number("half_life", half_life)
    generator = np.random.default_rng(rng)
    panel = pair(x, y, lag, bool(constant))
    limit = min(limit, _room_for_draws(panel, memory is None, chains, draws))

    # The matrices are small, and idle BLAS threads would spin beside the chains.
    with _LIBRARIES.limit(limits=1, user_api="blas"):
        model = Model.build(panel, priors or Priors(), memory, thread_count(workers))
        kernels = model.kernels()
        points, convergence = Sampler(model, kernels, generator, progress).sample(
            chains, draws, limit, only_nuts=sampler == "nuts"
        )
    values = {**kernels.constrain(points), "beta": kernels.draw_beta(points, generator)}
    posterior = Posterior(model, points, values, convergence)
    if not posterior.converged:
        warnings.warn(posterior.verdict, ConvergenceWarning, stacklevel=2)
    return posterior


def _room_for_draws(panel: Panel, with_omega: bool, chains: int, draws: int) -> int:
    periods, assets, factors = panel.x.shape
    room = MOST_VALUES // (chains * (periods * factors + with_omega * assets**2))
    if draws > room:
        raise ValueError(
            f"{chains:,} chains of {draws:,} draws would take over {8 * MOST_VALUES / 1e9:.0f} GB; "
            f"at this size the limit is {room:,} draws"
        )
    return room
