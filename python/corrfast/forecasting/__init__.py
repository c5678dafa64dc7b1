"""Forecasts and scenarios for a user's own assets. docs/forecasting.md is the guide."""

from corrfast.forecasting.loading import load
from corrfast.forecasting.model import Model
from corrfast.forecasting.outlook import Forecast
from corrfast.forecasting.training import train

__all__ = ["Forecast", "Model", "load", "train"]
