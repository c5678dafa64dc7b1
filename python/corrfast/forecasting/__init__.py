"""Forecasts and scenarios for a user's own assets. docs/forecasting.md is the guide."""

from importlib import import_module
from typing import TYPE_CHECKING

from corrfast.forecasting.loading import load
from corrfast.forecasting.model import Model
from corrfast.forecasting.outlook import Forecast
from corrfast.forecasting.risk import Risk
from corrfast.forecasting.training import train

# These load on first use, so that a forecast does not wait for scikit-learn, skfolio or Jinja.
_HOMES = {"Backtest": "track_record", "ForecastCovariance": "forecast_covariance"}

if TYPE_CHECKING:
    from corrfast.forecasting.forecast_covariance import ForecastCovariance
    from corrfast.forecasting.track_record import Backtest
else:

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)


__all__ = ["Backtest", "Forecast", "ForecastCovariance", "Model", "Risk", "load", "train"]
