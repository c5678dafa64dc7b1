import itertools

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal

import corrfast as cf
from corrfast.engine.returns import neutralise, series_of, survey, usability
from tests import markets

pytestmark = pytest.mark.usefixtures("isa")


@st.composite
def patchy_series(draw):
    """Returns with stretches that are missing, infinite, zero or constant."""
    rng = np.random.default_rng(draw(st.integers(0, 2**32)))
    series = rng.normal(0, 0.01, (draw(st.integers(1, 4)), draw(st.integers(2, 200))))
    for _ in range(draw(st.integers(0, 12))):
        start, size, step = rng.integers([0, 1, 1], [series.shape[1], 70, 4])
        filler = rng.choice([np.nan, np.inf, 1e200, 0, 0, 0, 0.001, 0.001])
        series[rng.integers(len(series)), start : start + size : step] = filler
    return series


@given(patchy_series(), st.data())
def test_usability_is_that_of_each_window_alone(series, data):
    window = data.draw(st.integers(2, series.shape[1]))
    windows = np.lib.stride_tricks.sliding_window_view(series, window, axis=1)
    complete = (np.abs(windows) < 1e150).all(-1)
    pegged = complete & (windows == windows[..., :1]).all(-1)
    stale = complete & ((windows == 0).sum(-1) > window // 5)
    expected = complete & ~pegged & ~stale

    found = usability(series, window, window // 5)
    for start, column in enumerate(expected.T):
        assert_array_equal(found.assets_at(start), np.flatnonzero(column))
    assert_array_equal(found.counts(expected.shape[1]), expected.sum(0))
    assert_array_equal(found.pegged, np.flatnonzero(pegged.any(1)))
    assert_array_equal(found.stale, np.flatnonzero(stale.any(1) & ~pegged.any(1)))


@given(patchy_series())
def test_survey_finds_every_gap(series):
    gaps = []
    for asset, missing in enumerate(np.isnan(series)):
        for is_gap, days in itertools.groupby(range(len(missing)), missing.__getitem__):
            days = list(days)
            gaps += [[asset, days[0], days[-1] + 1]] * int(is_gap)
    found = survey(series, None)
    assert found.gaps.tolist() == gaps
    assert (found.rises, found.falls) == ((series > 0).sum(), (series < 0).sum())


@given(st.integers(1, 70), st.integers(1, 150), st.sampled_from(["f8", "f4", "f2", ">f8", "i4"]))
def test_series_from_any_layout(assets, days, stored):
    table = np.random.default_rng(0).normal(0, 100, (days, assets)).astype(stored)
    for view in (table, np.asfortranarray(table), table[::-2], table[:, ::-1], table[:, ::2]):
        series = series_of(view)
        assert series.dtype == np.float64
        assert series.flags.c_contiguous
        assert_array_equal(series, view.T)


def test_a_large_table_is_the_same_on_several_threads():
    table = markets.returns(4000, 300)
    table[:1000, ::7], table[2000:2100, ::11] = np.nan, 0
    series = series_of(table, workers=3)
    assert_array_equal(series, table.T)
    for one, several in zip(*(usability(series, 252, 50, n) for n in (1, 3)), strict=True):
        assert_array_equal(one, several)


def test_neutralised_cells_take_no_part_in_each_other():
    series = np.arange(60.0)[None].copy()
    series[0, 5] = np.inf
    neutralise(series, np.array([[0, 2], [0, 3], [0, 59]]))
    around = [np.setdiff1d(np.arange(day + 21), [2, 3, 5]).mean() for day in (2, 3)]
    assert_allclose(series[0, [2, 3, 59]], [*around, np.arange(39, 59).mean()])


def test_attributes_of_a_users_own_are_ignored():
    frame = pd.DataFrame(markets.returns(300, 4))
    frame.iloc[100, 0] = np.log(0.5)
    expected = cf.rolling_correlations(frame)
    frame.attrs["log"] = ["loaded", "merged"]
    assert_array_equal(cf.rolling_correlations(frame), expected)


@pytest.mark.parametrize("log", [False, np.False_, 0])
def test_a_table_may_say_that_its_returns_are_simple(log):
    table = markets.returns(300, 4) / 10
    table[100, 0], table[200, 1] = -0.5, np.log(0.5)
    assert survey(series_of(table), log).splits.tolist() == [[0, 100]]


@pytest.mark.parametrize("call", [cf.rolling_correlations, cf.rolling_covariances])
@pytest.mark.parametrize("huge", [1e160, 1e200, -1e300])
def test_a_return_whose_square_overflows_counts_as_missing(call, huge):
    table = markets.returns(70, 3)
    table[30, 0] = np.inf
    expected = call(table, 20)
    table[30, 0] = huge
    assert np.isnan(expected[11:31, 0]).all()
    assert_allclose(call(table, 20), expected, rtol=1e-12)
