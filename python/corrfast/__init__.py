"""Estimate, measure, compare and generate financial correlation matrices in bulk."""

from importlib import import_module
from typing import TYPE_CHECKING

from corrfast.engine.hierarchy import cophenetic, leaf_order, linkage
from corrfast.engine.layout import canonical, canonical_permutation, pack, permute, unpack
from corrfast.engine.lkj import lkj
from corrfast.engine.native import isa
from corrfast.engine.portfolio import hrp_weights, min_variance_weights
from corrfast.engine.repair import nearest
from corrfast.engine.spanning import mst, mst_degrees
from corrfast.engine.spectral import eigh, eigvalsh, perron
from corrfast.engine.stressing import stress

if TYPE_CHECKING:
    from corrfast.evaluate import figures
    from corrfast.evaluate.comparison import Comparison
    from corrfast.evaluate.judge import compare
    from corrfast.evaluate.profiles import Profile
    from corrfast.evaluate.summarise import profile
    from corrfast.evaluate.table import facts
    from corrfast.market.covariances import rolling_covariances
    from corrfast.market.prices import read_returns
    from corrfast.market.windows import rolling_correlations, sample_correlations

__version__ = "0.1.1"

__all__ = [
    "Comparison",
    "Profile",
    "canonical",
    "canonical_permutation",
    "compare",
    "cophenetic",
    "eigh",
    "eigvalsh",
    "facts",
    "figures",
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
    "read_returns",
    "rolling_correlations",
    "rolling_covariances",
    "sample_correlations",
    "stress",
    "unpack",
]

# These need pandas or more, so they load on first use.
_HOMES = {
    "Comparison": "evaluate.comparison",
    "compare": "evaluate.judge",
    "Profile": "evaluate.profiles",
    "profile": "evaluate.summarise",
    "facts": "evaluate.table",
    "read_returns": "market.prices",
    "rolling_correlations": "market.windows",
    "rolling_covariances": "market.covariances",
    "sample_correlations": "market.windows",
}
_MODULES = {"figures": "evaluate.figures", "gan": "gan", "gp": "gp"}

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
