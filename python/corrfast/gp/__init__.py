"""A Bayesian time-varying beta for correlated assets. docs/gp.md is the guide."""

from importlib.util import find_spec

if not (find_spec("nutpie") and find_spec("arviz_stats")):
    raise ImportError(
        'the beta model needs its extra: run pip install ".[gp]" in corrfast\'s folder'
    )

from corrfast.gp.convergence import ConvergenceWarning
from corrfast.gp.fitting import fit
from corrfast.gp.forecast import Forecast
from corrfast.gp.one_step_ahead import OneStepAhead
from corrfast.gp.posterior import Posterior
from corrfast.gp.priors import NAYLOR, Priors
from corrfast.gp.separate_betas import BetaEstimate, Betas, betas
from corrfast.gp.simulation import Simulation, simulate

__all__ = [
    "NAYLOR",
    "BetaEstimate",
    "Betas",
    "ConvergenceWarning",
    "Forecast",
    "OneStepAhead",
    "Posterior",
    "Priors",
    "Simulation",
    "betas",
    "fit",
    "simulate",
]
