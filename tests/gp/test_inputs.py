import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from hypothesis import given
from hypothesis import strategies as st

from corrfast import gp
from corrfast.gp import ewma
from corrfast.gp.panel import pair

DATA = gp.simulate(30, 3, alpha=[0.2, 0.3], rng=0)
X, Y = DATA.x[..., 0], DATA.y
DATES, ASSETS = pd.date_range("2020-01-03", periods=30, freq="W-FRI"), ["EUR", "BRK.B", "JPY"]


def frame(values):
    return pd.DataFrame(values, DATES, ASSETS)


def changed(values, index, value):
    values = values.copy()
    values[index] = value
    return values


TABLES = {"carry": frame(DATA.x[..., 0]), "value": frame(DATA.x[..., 1])}
NESTED = pd.concat(TABLES, axis=1)


@given(st.integers(0, 99), st.integers(0, 3))
def test_labels_decide_the_pairing_whatever_the_order(seed, lag):
    rng = np.random.default_rng(seed)
    x = frame(X).assign(extra=1.0).iloc[rng.permutation(30), rng.permutation(4)]
    panel = pair(x, frame(Y).assign(other=2.0).iloc[rng.permutation(30)], lag)
    np.testing.assert_array_equal(panel.x[..., 0], X[: 30 - lag])
    np.testing.assert_array_equal(panel.y, Y[lag:])
    np.testing.assert_array_equal(panel.ahead[..., 0], X[30 - lag :])
    assert (list(panel.periods), list(panel.assets)) == (list(DATES[lag:]), ASSETS)


@pytest.mark.parametrize(
    "x",
    [
        DATA.x,
        TABLES,
        NESTED,
        NESTED.swaplevel(axis=1),
        NESTED.set_axis(map(".".join, NESTED), axis=1),
    ],
    ids=["array", "mapping", "levels", "swapped levels", "dotted"],
)
def test_every_form_of_several_factors_is_the_same(x):
    panel = pair(x, frame(Y), constant=True)
    np.testing.assert_array_equal(panel.x, np.dstack([DATA.x, np.ones_like(Y)]))
    assert list(panel.factors) in ([0, 1, "constant"], ["carry", "value", "constant"])
    np.testing.assert_array_equal(panel.future_exposures(x), panel.x)


@pytest.mark.parametrize("convert", [pl.from_pandas, pa.Table.from_pandas])
def test_polars_and_arrow_tables_pair_like_pandas(convert):
    dotted = NESTED.set_axis(map(".".join, NESTED), axis=1)
    x, y = (convert(table[::-1].reset_index(names="date")) for table in (dotted, frame(Y)))
    panel = pair(x, y)
    np.testing.assert_array_equal(panel.x, DATA.x)
    np.testing.assert_array_equal(panel.y, Y)
    np.testing.assert_array_equal(panel.future_exposures(x), DATA.x)
    assert (list(panel.periods), list(panel.assets)) == (list(DATES), ASSETS)


MARKET, STOCK = pd.Series(X[:, 0], DATES, name="SPY.US"), pd.Series(Y[:, 0], DATES, name="JPM")


@pytest.mark.parametrize(
    "x", [MARKET[::-1], MARKET.to_frame(), MARKET.rename(None), X[:, 0], pl.Series(X[:, 0])]
)
@pytest.mark.parametrize("y", [STOCK, STOCK.to_frame(), pl.from_pandas(STOCK.reset_index())])
def test_a_series_is_one_asset_whatever_its_name(x, y):
    panel = pair(x, y)
    assert panel.single and list(panel.assets) == ["JPM"]
    np.testing.assert_array_equal(panel.x[:, 0, 0], X[:, 0])
    np.testing.assert_array_equal(panel.future_exposures(x), panel.x)
    assert panel.future_exposures(0.5).tolist() == [[[0.5]]]


def test_a_lag_counts_the_periods_of_the_returns():
    daily = pd.date_range(DATES[0], DATES[-1])
    x = pd.DataFrame(np.arange(len(daily))[:, None] * np.ones(3), daily, ASSETS)
    np.testing.assert_array_equal(pair(x, frame(Y), lag=1).x[:, 0, 0], 7 * np.arange(29))


def test_missing_exposures_are_zero_and_their_dates_stay():
    x = frame(changed(X, (8, 1), np.nan)).drop(DATES[[0, 5, 28, 29]])
    panel = pair(x, frame(Y), lag=1)
    assert list(panel.periods) == list(DATES[2:29])
    np.testing.assert_array_equal(panel.x[..., 0], changed(changed(X, 5, 0), (8, 1), 0)[1:28])


def test_masks_and_nullable_columns_are_missing_returns():
    holes = changed(Y, (3, 1), np.nan)
    for y in (np.ma.array(Y, mask=np.isnan(holes)), frame(holes).convert_dtypes()):
        np.testing.assert_array_equal(pair(X, y).y, holes)


@given(st.integers(0, 99), st.floats(0, 0.7))
def test_weighted_covariances_are_definite_and_blind_to_their_own_period(seed, gaps):
    y = changed(Y, np.random.default_rng(seed).random(Y.shape) < gaps, np.nan)
    covariances, ready = ewma.lagged_covariances(y, 4, 1)
    for covariance, usable in zip(covariances, ready, strict=True):
        assert (np.linalg.eigvalsh(covariance[np.ix_(usable, usable)]) > 0).all()
    np.testing.assert_allclose(
        ewma.lagged_covariances(changed(y, 20, 9), 4, 1)[0][:21], covariances[:21], atol=1e-13
    )


BAD_FITS = {
    "x has 29 periods and y has 30": {"x": X[1:]},
    "30 periods and 1 assets, not .30, 3": {"y": Y[:, 0]},
    "y must have a row per period": {"y": DATA.x},
    "x is one series.*gp.betas": {"x": X[:, 0]},
    "x is one series and y has 3": {"x": frame(X)["EUR"], "y": frame(Y)},
    "'market'. is one series": {"x": {"market": frame(X).mean(axis=1)}, "y": frame(Y)},
    "dates of x must ascend": {"x": frame(X)[::-1]},
    "x is inf in period 4 for asset 2": {"x": changed(X, (4, 2), np.inf)},
    "y is -inf in period 2020-01-03.* asset EUR": {"y": frame(changed(Y, (0, 0), -np.inf))},
    "y must hold real numbers": {"y": frame(Y).assign(EUR="high")},
    "x must hold real numbers": {"x": X * 1j},
    "no date in common": {"x": frame(X).shift(1, "D"), "y": frame(Y)},
    "no asset in common": {"x": frame(X).add_prefix("a"), "y": frame(Y).add_prefix("b")},
    "same frequency": {"x": frame(X)[::4], "y": frame(Y)},
    "x: 2020-01-03 has several rows": {"x": frame(X).iloc[[0, *range(29)]]},
    "dates of y must ascend": {"y": frame(Y)[::-1]},
    "asset 1 has 0 returns": {"y": changed(Y, np.s_[:, 1], np.nan)},
    "every return of asset 1 is 0": {"y": changed(Y, np.s_[:, 1], 0)},
    "assets 0, 2 determine each other": {"y": changed(Y, np.s_[:, 2], -2 * Y[:, 0])},
    "x explains asset 1 exactly": {"y": changed(Y, np.s_[:, 1], 2 * X[:, 1])},
    "at least 2 periods": {"lag": 29},
    "lag must be at least 0": {"lag": -1},
    "needs 53.*shorten half_life": {"covariance": "ewma"},
    "half_life must be positive": {"covariance": "ewma", "half_life": 0},
    "covariance must be one of": {"covariance": "sample"},
    "max_draws must be at least 1000": {"max_draws": 500},
    "over 4 GB": {"draws": 10**8},
    "1 to 16 factors": {"x": np.ones((30, 3, 17))},
    "at most 40 assets": {"x": np.ones((5, 41)), "y": np.ones((5, 41))},
    "limit is 976 periods": {"x": np.ones((1000, 1, 16)), "y": np.ones((1000, 1))},
    "sigma_scale must be one number or 3": {"priors": gp.Priors(sigma_scale=[1, 2])},
}


@pytest.mark.parametrize("cause", BAD_FITS)
def test_a_bad_fit_is_refused_with_its_cause(cause):
    with pytest.raises(ValueError, match=cause):
        gp.fit(**{"x": X, "y": Y, **BAD_FITS[cause]})


@pytest.mark.parametrize(
    ("call", "name", "value"),
    [
        (gp.Priors, "eta", 0),
        (gp.Priors, "level_scale", -1),
        (gp.Priors, "alpha_location", np.nan),
        (gp.Priors, "rho_scale", "5"),
        (gp.simulate, "rho", -1),
        (gp.simulate, "sigma", [1, 2]),
        (gp.simulate, "periods", 10**9),
    ],
)
def test_a_bad_setting_is_named(call, name, value):
    with pytest.raises(ValueError, match=name):
        call(**{name: value})
