"""Things that look like splits, assets, days or known returns, and are not."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import corrfast as cf
from tests import markets

PRICES = markets.prices(400, 2)
RETURNS = np.log(PRICES).diff()[1:]


def test_a_fall_that_is_soon_taken_back_is_no_split():
    prices = PRICES.copy()
    prices.iloc[100:103, 0] *= 0.4
    prices.iloc[200:, 1] /= 2
    found = cf.read_returns(prices, splits="mend")
    assert_allclose(found.sum(), RETURNS.sum())


def test_the_mark_of_a_kind_does_not_outlive_a_conversion():
    simple, logs = cf.read_returns(PRICES, log=False), cf.read_returns(PRICES)
    assert_allclose(cf.read_returns(simple), RETURNS)
    assert_allclose(cf.read_returns(np.log1p(simple)), RETURNS)
    with pytest.raises(ValueError, match="values="):
        cf.read_returns(np.expm1(logs), freq="monthly")


@pytest.mark.parametrize(
    ("zones", "hours", "written"),
    [
        (("Asia/Tokyo", "Europe/Berlin"), (0, 0), "Europe/Berlin"),
        (("Australia/Sydney", "America/New_York"), (0, 0), "Europe/Helsinki"),
        (("Asia/Hong_Kong", "Africa/Johannesburg"), (0, 0), "Africa/Johannesburg"),
        (("Europe/London", "Asia/Singapore"), (16, 17), "Asia/Singapore"),
        (("America/New_York", "Europe/Moscow"), (16, 19), "Europe/Moscow"),
    ],
)
def test_stamps_written_in_another_zone_keep_their_day(zones, hours, written):
    prices = PRICES["2020-04":]
    columns = (
        prices[name].shift(hour, "h").tz_localize(zone).tz_convert(written)
        for name, zone, hour in zip(prices, zones, hours, strict=True)
    )
    found = cf.read_returns(pd.concat(columns, axis=1, sort=True))
    assert_array_equal(found.index, prices.index[1:])
    assert_allclose(found, np.log(prices).diff()[1:])


@pytest.mark.parametrize(
    "headings",
    [
        {"Zamkniecie": "close", "Wolumen": "volume", "Obrot": "turnover"},
        {"Otwarcie": "open", "Zamkniecie": "close", "Wolumen": "volume"},
        {"Zamkniecie": "close", "Otwarcie": "open", "Wolumen": "volume"},
        {"A Kapanis": "close", "A Hacim": "volume", "B Kapanis": "other", "B Hacim": "turnover"},
    ],
)
def test_volumes_are_no_assets_without_a_high_and_a_low(headings):
    rng, close = np.random.default_rng(0), PRICES["S0"]
    volume = rng.lognormal(13, 0.4, len(close)).round()
    opens = close.shift(fill_value=100) * rng.lognormal(0, 0.003, len(close))
    fields = {
        "close": close,
        "other": PRICES["S1"],
        "open": opens,
        "volume": volume,
        "turnover": volume * close,
    }
    found = cf.read_returns(pd.DataFrame({name: fields[kind] for name, kind in headings.items()}))
    assert_allclose(found, RETURNS.iloc[:, : 1 + ("B Hacim" in headings)])


@pytest.mark.parametrize("form", ["{}年{}月{}日", "{}. {:02}. {:02}.", "{}년 {}월 {}일"])
def test_east_asian_dates(form, tmp_path):
    dates = [form.format(day.year, day.month, day.day) for day in PRICES.index]
    PRICES.set_axis(dates).to_csv(tmp_path / "prices.csv")
    assert_array_equal(cf.read_returns(tmp_path / "prices.csv").index, RETURNS.index)


def test_two_matrices_in_one_file_are_refused(tmp_path):
    calm, crisis = RETURNS.corr().to_csv(), cf.stress(RETURNS.corr(), 0.9).to_csv()
    (tmp_path / "both.csv").write_text(f"Calm\n{calm}\nCrisis\n{crisis}")
    with pytest.raises(ValueError, match="several matrices"):
        cf.read_matrix(tmp_path / "both.csv")
