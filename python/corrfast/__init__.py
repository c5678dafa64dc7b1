"""Estimate, measure, compare and generate financial correlation matrices in bulk."""

from importlib import import_module
from typing import TYPE_CHECKING

from corrfast.engine.canonical import canonical
from corrfast.engine.canonical_permutation import canonical_permutation
from corrfast.engine.cophenetic import cophenetic
from corrfast.engine.eigh import eigh
from corrfast.engine.eigvalsh import eigvalsh
from corrfast.engine.leaf_order import leaf_order
from corrfast.engine.linkage import linkage
from corrfast.engine.lkj import lkj
from corrfast.engine.mst import mst
from corrfast.engine.mst_degrees import mst_degrees
from corrfast.engine.native import isa
from corrfast.engine.nearest import nearest
from corrfast.engine.pack import pack
from corrfast.engine.permute import permute
from corrfast.engine.perron import perron
from corrfast.engine.unpack import unpack
from corrfast.portfolio.hrp_weights import hrp_weights
from corrfast.portfolio.min_variance_weights import min_variance_weights
from corrfast.portfolio.stress import stress

if TYPE_CHECKING:
    from corrfast.estimate.denoise import denoise
    from corrfast.estimate.rolling_correlations import rolling_correlations
    from corrfast.estimate.rolling_covariances import rolling_covariances
    from corrfast.estimate.sample_correlations import sample_correlations
    from corrfast.evaluate import figures
    from corrfast.evaluate.compare import compare
    from corrfast.evaluate.comparison import Comparison
    from corrfast.evaluate.facts import facts
    from corrfast.evaluate.profile import profile
    from corrfast.evaluate.ranking import Ranking
    from corrfast.evaluate.summary import Profile
    from corrfast.forecasting.backtest import backtest
    from corrfast.forecasting.forecast import forecast
    from corrfast.forecasting.outlook import Forecast
    from corrfast.forecasting.rolling_forecasts import rolling_forecasts
    from corrfast.market.check_returns import check_returns
    from corrfast.market.example_returns import example_returns
    from corrfast.market.read_matrix import read_matrix
    from corrfast.market.read_returns import read_returns
    from corrfast.market.read_weights import read_weights

__version__ = "0.2.0"

__all__ = [
    "Comparison",
    "Forecast",
    "Profile",
    "Ranking",
    "backtest",
    "canonical",
    "canonical_permutation",
    "check_returns",
    "compare",
    "cophenetic",
    "denoise",
    "eigh",
    "eigvalsh",
    "example_returns",
    "facts",
    "figures",
    "forecast",
    "hrp_weights",
    "isa",
    "leaf_order",
    "linkage",
    "lkj",
    "min_variance_weights",
    "mst",
    "mst_degrees",
    "nearest",
    "pack",
    "permute",
    "perron",
    "profile",
    "read_matrix",
    "read_returns",
    "read_weights",
    "rolling_correlations",
    "rolling_covariances",
    "rolling_forecasts",
    "sample_correlations",
    "stress",
    "unpack",
]

# These need pandas or more, so they load on first use.
_HOMES = {
    "Comparison": "evaluate.comparison",
    "Ranking": "evaluate.ranking",
    "Profile": "evaluate.summary",
    "compare": "evaluate.compare",
    "denoise": "estimate.denoise",
    "facts": "evaluate.facts",
    "profile": "evaluate.profile",
    "Forecast": "forecasting.outlook",
    "forecast": "forecasting.forecast",
    "backtest": "forecasting.backtest",
    "example_returns": "market.example_returns",
    "read_weights": "market.read_weights",
    "rolling_forecasts": "forecasting.rolling_forecasts",
    "check_returns": "market.check_returns",
    "read_matrix": "market.read_matrix",
    "read_returns": "market.read_returns",
    "rolling_correlations": "estimate.rolling_correlations",
    "rolling_covariances": "estimate.rolling_covariances",
    "sample_correlations": "estimate.sample_correlations",
}
_MODULES = {"figures": "evaluate.figures", "forecasting": "forecasting", "gan": "gan", "gp": "gp"}

if not TYPE_CHECKING:  # or checkers would accept any name

    def __getattr__(name: str) -> object:
        if name in _MODULES:
            return import_module(f"corrfast.{_MODULES[name]}")
        if name not in _HOMES:
            raise AttributeError(f"module 'corrfast' has no attribute {name!r}")
        globals()[name] = getattr(import_module(f"corrfast.{_HOMES[name]}"), name)
        return globals()[name]


def __dir__() -> list[str]:
    return __all__
