"""Which day a price belongs to, and which days stay."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

import corrfast as cf
from tests import markets
from tests.market.expected import assert_returns_of, read

PRICES = markets.prices(260, 4)
MIDNIGHTS = (
    *("Europe/Berlin", "Europe/London", "Europe/Moscow", "Asia/Kolkata", "Asia/Hong_Kong"),
    *("Asia/Tokyo", "Australia/Sydney", "Pacific/Auckland", "America/Sao_Paulo"),
)


def stamped(series, zone, written_in, hour=0):
    return series.shift(hour, "h").tz_localize(zone).tz_convert(written_in)


@pytest.mark.parametrize("zone", MIDNIGHTS)
@pytest.mark.parametrize("written_in", ["UTC", "America/New_York", None])
def test_midnights_written_in_another_zone(zone, written_in, tmp_path):
    both = [
        stamped(PRICES["S0"], "America/New_York", written_in),
        stamped(PRICES["S1"], zone, written_in),
    ]
    for series in both:
        series.to_csv(tmp_path / f"{series.name}.csv")
    assert_returns_of(read(tmp_path), PRICES[["S0", "S1"]])
    assert_returns_of(read(pd.concat(both, axis=1, sort=True)), PRICES[["S0", "S1"]])


@pytest.mark.parametrize(
    ("zone", "hour", "written_in"),
    [
        ("America/New_York", 16, "UTC"),
        ("America/New_York", 16, "Asia/Tokyo"),
        ("Asia/Tokyo", 15, "UTC"),
        ("Asia/Tokyo", 0, "UTC"),
        ("Australia/Sydney", 10, "UTC"),
    ],
)
def test_one_market_in_another_zone(zone, hour, written_in):
    assert_returns_of(read(stamped(PRICES, zone, written_in, hour)), PRICES)


def test_a_market_that_trades_from_sunday_to_thursday():
    prices = PRICES.shift(-1, "D")
    for table in (prices, prices.shift(15, "h"), stamped(prices, *["Asia/Riyadh"] * 2, 15)):
        assert_returns_of(read(table), prices)
    assert_returns_of(read(prices.asfreq("D").ffill()), prices)
    assert set(read(prices, freq="weekly").index[:-1].day_name()) == {"Thursday"}


def test_month_starts_in_utc_join_those_of_other_assets():
    months = PRICES.iloc[:60, :2].set_axis(pd.date_range("2015", periods=60, freq="MS"))
    both = [
        stamped(months["S0"], "America/Chicago", "UTC"),
        stamped(months["S1"], "Asia/Tokyo", "UTC"),
    ]
    assert_returns_of(read(pd.concat(both, axis=1, sort=True)), months)


EVERY_DAY = PRICES.set_axis(pd.date_range("2024-01-06", periods=260))
IS_WEEKDAY = EVERY_DAY.index.day_of_week < 5


@pytest.mark.parametrize("stocks", [1, 3, 4])
@pytest.mark.parametrize("filled", [False, True])
def test_weekends_go_if_any_asset_rests_on_them(stocks, filled):
    prices = EVERY_DAY.copy()
    prices.iloc[~IS_WEEKDAY, :stocks] = np.nan
    prices = prices.ffill().bfill() if filled else prices
    assert_returns_of(read(prices[2:]), EVERY_DAY[IS_WEEKDAY])
    if stocks < 4 or filled:
        assert_returns_of(read(prices, calendar="all"), prices)


def test_weekends_stay_if_all_assets_trade_on_them():
    prices = EVERY_DAY.assign(peg=1.0)
    prices.iloc[:100, 0] = np.nan
    assert_returns_of(read(prices), prices)


def test_a_weekends_returns_compound_into_mondays():
    returns = read(EVERY_DAY[2:], log=False)
    weekdays = read(EVERY_DAY[IS_WEEKDAY], log=False)
    returns["S0"] = weekdays["S0"]
    assert_allclose(read(returns, log=False), weekdays, atol=1e-12)


def test_holidays_that_were_filled_go_with_the_weekends():
    prices = PRICES.drop(PRICES.index[[30, 77]])
    assert_returns_of(read(prices.asfreq("D").ffill()), prices)


def test_the_common_calendar_waits_for_no_unlisted_asset():
    prices = PRICES.copy()
    prices.iloc[:50, 0] = prices.iloc[200:, 1] = prices.iloc[[70, 71, 90], 2] = np.nan
    assert_returns_of(read(prices, calendar="common"), prices.drop(prices.index[[70, 71, 90]]))
    assert_returns_of(read(prices), prices)


@pytest.mark.parametrize(("freq", "rule"), [("weekly", "W"), ("monthly", "M")])
def test_longer_periods_end_on_their_last_row(freq, rule):
    prices = PRICES.mask(np.random.default_rng(0).random(PRICES.shape) < 0.1)
    prices.iloc[:50, 0] = prices.iloc[100:160, 1] = np.nan
    periods = prices.index.to_period(rule)
    closes = prices.groupby(periods).last().set_axis(prices.index[~periods.duplicated("last")])
    assert_returns_of(read(prices, freq=freq), closes)
    assert_allclose(read(prices, freq=freq, log=False), np.expm1(read(prices, freq=freq)))
    daily = read(prices)
    sums = daily.groupby(daily.index.to_period(rule)).sum(min_count=1)
    assert_allclose(read(daily, freq=freq), sums, atol=1e-12)


def test_hours_become_days_but_months_do_not_become_weeks():
    hours = PRICES.set_axis(pd.date_range("2024-01-08", periods=260, freq="h"))
    assert_allclose(read(hours, freq="daily"), np.log(hours.resample("D").last()).diff()[1:])
    with pytest.raises(ValueError, match="its rows are months, so it has no weekly returns"):
        cf.read_returns(PRICES.resample("ME").last(), freq="weekly")


@pytest.mark.parametrize("zone", ["America/St_Johns", "Asia/Kathmandu", "Africa/Monrovia"])
def test_zones_with_odd_offsets_keep_their_days(zone):
    prices = PRICES.set_axis(pd.bdate_range("1970", periods=len(PRICES)))
    assert_returns_of(read(prices.tz_localize(zone)), prices)
