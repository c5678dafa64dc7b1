"""The entry point of a fit."""

import warnings
from typing import Literal, get_args

import numpy as np

from corrfast.engine.arguments import Seed, choice, thread_count, whole_number
from corrfast.engine.lapack import blas_threads
from corrfast.gp.convergence import ConvergenceWarning
from corrfast.gp.inputs import Exposures, Returns
from corrfast.gp.model import Model
from corrfast.gp.panel import Panel, pair
from corrfast.gp.posterior import Posterior
from corrfast.gp.priors import Priors
from corrfast.gp.sampler import Sampler
from corrfast.gp.settings import number

Covariance = Literal["fitted", "ewma"]
Method = Literal["auto", "nuts"]

MOST_VALUES = 500_000_000  # 4 GB of draws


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
    """Fit a beta that drifts around a level, and that all the assets share.

    The model is y[t] ~ MVN(x[t - lag] @ beta[t], Sigma), where each factor's beta is a level plus
    a Gaussian process. For each asset's own beta on a market, use `gp.betas`.

    Parameters
    ----------
    x : Series, table, array or mapping
        The exposures, shaped as `y`. Several factors are an array (periods, assets, factors), a
        mapping from factor to exposures, or a table with the columns (factor, asset) or
        "factor.asset". A NaN counts as 0.
    y : Series, or (periods, assets) table or array
        The returns. A NaN is left out. Labelled `x` and `y` are aligned by date and asset.
    chains, draws : int
        The number of chains, and the least number of draws in each.
    rng : int or numpy.random.Generator, optional
    lag : int
        The periods by which exposures lead returns. Use 1 to predict returns.
    constant : bool
        Whether to add a factor to which every exposure is 1.
    covariance : {"fitted", "ewma"}
        With "ewma", Sigma is the exponentially weighted covariance of each period's earlier
        returns.
    half_life : float
        Of those weights, in periods.
    priors : Priors, optional
        By default they follow the data, whatever its units. `gp.NAYLOR` is the original model.
    max_draws : int, optional
        Chains that have not converged double their draws up to this; by default 8 times `draws`.
    sampler : {"auto", "nuts"}
        With "auto", independence Metropolis carries on from NUTS where it can.
    workers : int, optional
        Threads; by default one per core. They change no draw.
    progress : bool, optional
        Whether to show a progress bar. By default only a terminal does.

    Returns
    -------
    Posterior
        Its beta for a period uses later returns too. `one_step_ahead` gives one that does not.

    Raises
    ------
    ValueError
        If `x` and `y` cannot be paired, or a size or setting is out of range.

    Warns
    -----
    ConvergenceWarning
        If `max_draws` was not enough. `Posterior.converged` is then false.

    References
    ----------
    Charles Naylor, https://github.com/CharlesNaylor/gp_regression

    Examples
    --------
    >>> from corrfast import gp
    >>> data = gp.simulate(level=1, rng=0)
    >>> posterior = gp.fit(data.x, data.y, rng=0)
    >>> posterior.converged, round(float(posterior.draws["level"].mean()))
    (True, 1)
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
    with blas_threads(1):
        model = Model.build(panel, priors or Priors(), memory, thread_count(workers))
        kernels = model.kernels()
        points, convergence = Sampler(model, kernels, generator, progress).sample(
            chains, draws, limit, only_nuts=sampler == "nuts"
        )
    values = kernels.constrain(points)
    values["beta"], level = kernels.draw_beta(points, generator)
    if model.has_level:
        values["level"] = level
    posterior = Posterior(model, points, values, convergence)
    if not posterior.converged:
        warnings.warn(posterior.verdict, ConvergenceWarning, stacklevel=2)
    return posterior


def _room_for_draws(panel: Panel, with_omega: bool, chains: int, draws: int) -> int:
    periods, assets, factors = panel.x.shape
    in_omega = assets**2 if with_omega else 0
    room = MOST_VALUES // (chains * (periods * factors + in_omega))
    if draws > room:
        raise ValueError(
            f"{chains:,} chains of {draws:,} draws would take over {8 * MOST_VALUES / 1e9:.0f} GB; "
            f"at this size the limit is {room:,} draws"
        )
    return room
