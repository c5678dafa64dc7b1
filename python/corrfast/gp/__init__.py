"""A Bayesian time-varying beta for correlated assets. docs/gp.md is the guide."""

from importlib.util import find_spec

if not find_spec("nutpie"):
    raise ImportError('the beta model needs nutpie: run pip install ".[gp]" in corrfast\'s folder')

from corrfast.gp.convergence import ConvergenceWarning
from corrfast.gp.fitting import fit
from corrfast.gp.posterior import Posterior
from corrfast.gp.predictions import Forecast, OneStepAhead
from corrfast.gp.priors import Priors
from corrfast.gp.simulation import Simulation, simulate

__all__ = [
    "ConvergenceWarning",
    "Forecast",
    "OneStepAhead",
    "Posterior",
    "Priors",
    "Simulation",
    "fit",
    "simulate",
]
