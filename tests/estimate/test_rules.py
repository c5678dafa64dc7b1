"""The rules of rolling windows: point in time, pair by pair, and absent assets."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal

import corrfast as cf
from corrfast.engine.estimate import USABLE, series_of, usability
from tests import markets, oracles

pytestmark = pytest.mark.usefixtures("isa")
both_calls = pytest.mark.parametrize("call", [cf.rolling_correlations, cf.rolling_covariances])
STEPS = st.sampled_from([1, 2, 7, 50, "week", "month"])
HALF_LIVES = st.sampled_from([None, None, 1, 6.5, 100])


@st.composite
def patchy(draw, fillers=(np.nan, np.nan, np.nan, 0, 0, -0.7, np.inf, 1e200)):
    """Returns with gaps, halts, crashes and bad values."""
    seed = draw(st.integers(0, 2**32))
    rng, table = (
        np.random.default_rng(seed),
        markets.return_table(130, draw(st.integers(2, 11)), seed),
    )
    for _ in range(draw(st.integers(0, 14))):
        start, step = rng.integers([0, 1], [len(table), 4])
        filler = rng.choice(fillers)
        size = 1 if abs(filler) > 0 else rng.choice([1, 2, 5, 9, 10, 11, 12, 25, 60])
        table.iloc[start : start + size : step, rng.integers(table.shape[1])] = filler
    return table


def assert_same(found, expected):
    assert_allclose(found, expected, rtol=1e-9, atol=1e-15)


@given(patchy(), st.integers(2, 90), STEPS, HALF_LIVES, st.integers(0, 12), st.booleans())
def test_each_window_follows_the_rules_alone(table, window, step, half_life, max_gap, keep_stale):
    options = {"half_life": half_life, "max_gap": max_gap, "keep_stale": keep_stale}
    stack = cf.rolling_covariances(table, window, step, labelled=True, **options)
    ends = table.index.get_indexer(stack.indexes["date"]) + 1
    for found, end in zip(stack.values, ends, strict=True):
        days = table.to_numpy()[end - window : end]
        share = 1 if keep_stale else 0.5
        present = np.array([oracles.is_present(column, max_gap, share) for column in days.T])
        assert_array_equal(~np.isnan(found), np.outer(present, present))
        own = found[np.ix_(present, present)]
        assert_same(own, oracles.gappy_covariance(days[:, present], half_life or np.inf))
        assert_array_equal(own, own.T)
        assert (np.linalg.eigvalsh(own) >= -1e-15).all()


@given(patchy(), st.integers(2, 130), st.integers(0, 12))
def test_sampling_has_the_same_rules_with_fewer_zeros(table, window, max_gap):
    series = series_of(table.to_numpy())
    found = usability(series, window, max_gap, 0.2, False)
    windows = np.lib.stride_tricks.sliding_window_view(series, window, axis=1)
    expected = np.array([[oracles.is_present(x, max_gap, 0.2) for x in one] for one in windows])
    assert_array_equal(found.at(np.arange(expected.shape[1])) == USABLE, expected.T)
    assert_array_equal(found.counts(expected.shape[1]), expected.sum(0))


@pytest.mark.parametrize("shrinkage", [None, "ledoit-wolf", "nonlinear"])
@given(patchy(), st.integers(20, 60), STEPS, HALF_LIVES, st.integers(60, 129))
def test_later_rows_change_nothing(shrinkage, table, window, step, half_life, cut):
    early, whole = (
        cf.rolling_covariances(rows, window, step, shrinkage, half_life=half_life, labelled=True)
        for rows in (table[:cut], table)
    )
    dates = early.indexes["date"].intersection(whole.indexes["date"])
    assert len(dates) >= len(early) - 1  # the last period may be unfinished
    assert_allclose(early.sel(date=dates), whole.sel(date=dates), rtol=1e-6, atol=1e-13)


@both_calls
@given(st.integers(20, 60), STEPS, HALF_LIVES, st.integers(60, 129))
def test_later_rows_change_no_bit_of_a_complete_table(call, window, step, half_life, cut):
    table = markets.return_table(130, 9)
    early, whole = (call(rows, window, step, half_life=half_life) for rows in (table[:cut], table))
    assert_array_equal(early[:-1], whole[: len(early) - 1])


@both_calls
@given(patchy(), st.integers(2, 90), STEPS, HALF_LIVES, st.randoms())
def test_a_pair_depends_on_no_other_column(call, table, window, step, half_life, random):
    def estimate(columns):
        return call(columns, window, step, half_life=half_life, labelled=True)

    whole, names = estimate(table), random.sample(list(table), len(table.columns))
    assert_same(estimate(table[names]), whole.sel(asset=names, other=names))
    pair = {"asset": names[:2], "other": names[:2]}
    assert_same(estimate(table[names[:2]]), whole.sel(pair))
    blanked = table.assign(**dict.fromkeys(names[2:], np.nan), new=table[names[0]].shift(3))
    assert_same(estimate(blanked).sel(pair), whole.sel(pair))


@given(patchy([np.nan, -0.7]), st.integers(20, 90), HALF_LIVES)
def test_a_variance_is_pandas_own(table, window, half_life):
    found = cf.rolling_covariances(table, window, half_life=half_life, max_gap=99)[-1].diagonal()
    days = table[-window:]
    expected = days.var() if half_life is None else days.ewm(halflife=half_life).var().iloc[-1]
    assert_same(found, expected.where(2 * days.count() >= window))


@pytest.mark.parametrize("half_life", [0.25, 3, 40.5, 1e9, np.inf])
def test_weights_are_those_of_pandas(half_life):
    table = markets.return_table(150, 4) + 0.01
    cov, corr = (
        call(table, 100, 5, half_life=half_life)
        for call in (cf.rolling_covariances, cf.rolling_correlations)
    )
    for i in range(len(cov)):
        days = table[5 * i : 5 * i + 100].ewm(halflife=min(half_life, 1e13))
        assert_same(cov[i], days.cov()[-4:])
        assert_same(corr[i], days.corr()[-4:])


@pytest.mark.parametrize("half_life", [0, -1, np.nan, "21D"])
def test_bad_half_lives(half_life):
    with pytest.raises(ValueError, match="half_life must be at least"):
        cf.rolling_covariances(markets.returns(30, 2), 10, half_life=half_life)


@pytest.mark.parametrize(("step", "period"), [("week", "W"), ("month", "M"), ("quarter", "Q")])
@pytest.mark.parametrize("zone", [None, "Asia/Tokyo"])
def test_windows_end_on_the_last_row_of_each_period(step, period, zone):
    table = markets.return_table(400, 3).drop(pd.to_datetime(["2020-07-31", "2020-12-31"]))
    ends = table.groupby(table.index.to_period(period)).tail(1).index
    ends = ends[ends >= table.index[59]]
    stack = cf.rolling_covariances(table.tz_localize(zone), 60, step, labelled=True)
    assert stack.dims == ("date", "asset", "other") and stack.attrs == {"window": 60}
    assert list(stack.indexes["date"]) == list(ends.tz_localize(zone))
    assert_same(stack, [table[:end][-60:].cov() for end in ends])


def test_a_calendar_step_needs_dates():
    with pytest.raises(ValueError, match="needs returns with dates"):
        cf.rolling_correlations(markets.returns(90, 3), 30, "month")
    with pytest.raises(ValueError, match="'week', 'month'"):
        cf.rolling_correlations(markets.return_table(90, 3), 30, "M")


def test_one_halted_stock_leaves_the_others_their_crash():
    table = markets.return_table(252, 20)
    table[100:108] *= 8
    halted = table.copy()
    halted.iloc[100:108, 0] = np.nan
    assert_same(cf.rolling_covariances(halted)[0, 1:, 1:], table.cov().iloc[1:, 1:])


def test_gaps_lower_neither_a_variance_nor_correlations_beyond_their_share():
    table = markets.returns(20_000, 3)
    gappy = table.copy()
    gappy[np.random.default_rng(0).random(len(table)) < 0.15, 0] = np.nan
    cov = cf.rolling_covariances(gappy, len(table))[0]
    assert cov[0, 0] == pytest.approx(table[:, 0].var(), rel=0.02)
    ratios = oracles.as_correlation(cov)[0, 1:] / np.corrcoef(table.T)[0, 1:]
    assert ((ratios > 0.85) & (ratios < 1)).all()


def test_a_jump_like_a_split_stays():
    table = markets.returns(252, 8)
    table[100, 3] = np.log(0.5)
    assert_same(cf.rolling_covariances(table)[0], np.cov(table.T))
    drawn = cf.sample_correlations(table, 1, 8, 252)
    assert_same(np.sort(drawn, None), np.sort(np.corrcoef(table.T), None))


def test_absent_assets_are_named(capsys):
    table = markets.changing_universe()
    cf.rolling_correlations(table, 100, "quarter")
    assert capsys.readouterr().err == (
        "In 5 of 7 windows, assets are absent (NaN) for missing returns (S0, S4); "
        "stale prices (S2).\n"
    )
    cf.rolling_covariances(table, 100, quiet=True)
    assert capsys.readouterr() == ("", "")


def test_workers_change_no_bit():
    table = markets.returns(4000, 150)
    table[:1000, ::7], table[2000:2100, ::11], table[::97, 5] = np.nan, 0, np.nan
    assert_array_equal(*(cf.rolling_covariances(table, 252, 40, workers=n) for n in (1, 3)))


@given(st.integers(1, 70), st.integers(1, 150), st.sampled_from(["f8", "f4", "f2", ">f8", "i4"]))
def test_series_from_any_layout(assets, days, stored):
    table = np.random.default_rng(0).normal(0, 100, (days, assets)).astype(stored)
    for view in (table, np.asfortranarray(table), table[::-2], table[:, ::-1], table[:, ::2]):
        series = series_of(view)
        assert series.dtype == np.float64 and series.flags.c_contiguous
        assert_array_equal(series, view.T)
