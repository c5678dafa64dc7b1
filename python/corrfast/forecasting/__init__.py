"""Forecasts and scenarios for a user's own assets. docs/forecasting.md is the guide."""

from typing import TYPE_CHECKING

from corrfast.forecasting.loading import load
from corrfast.forecasting.model import Model
from corrfast.forecasting.outlook import Forecast
from corrfast.forecasting.risk import Risk
from corrfast.forecasting.track_record import Backtest
from corrfast.forecasting.training import train

if TYPE_CHECKING:
    from corrfast.forecasting.forecast_covariance import ForecastCovariance
else:

    def __getattr__(name: str) -> object:
        """scikit-learn and skfolio take seconds to load, so they wait until they are wanted."""
        if name != "ForecastCovariance":
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from corrfast.forecasting.forecast_covariance import ForecastCovariance

        return ForecastCovariance


__all__ = ["Backtest", "Forecast", "ForecastCovariance", "Model", "Risk", "load", "train"]
