"""Reading changes a number only on evidence, and names what it doubts."""

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from pandas.testing import assert_frame_equal

import corrfast as cf
from tests import markets
from tests.market.expected import assert_returns_of, read, spanning_returns

CLEAN = markets.prices(400, 8)
SPLITS = [(50, 0, 2), (90, 1, 4), (130, 2, 0.1), (170, 3, 1.5), (210, 4, 3), (250, 5, 20)]


def with_splits(splits=SPLITS):
    prices = CLEAN.copy()
    for row, asset, ratio in splits:
        prices.iloc[row:, asset] /= ratio
    return prices


def test_an_unadjusted_table_loses_its_splits_and_keeps_each_days_own_move(capsys):
    assert_returns_of(cf.read_returns(with_splits()), CLEAN)
    assert "Mended 6 splits (S0 on 2020-03-11" in capsys.readouterr().err
    assert_returns_of(read(with_splits(), splits="keep"), with_splits())
    found = cf.check_returns(with_splits())
    assert list(found["date"]) == [CLEAN.index[row] for row, _, _ in SPLITS]
    assert found["mended"].all() and set(found["kind"]) == {"split"}
    assert "3-for-2" in found["detail"][3] and "1-for-10" in found["detail"][2]


@pytest.mark.parametrize("count", [1, 2])
def test_a_jump_that_may_be_a_crash_stays_and_is_named(count):
    prices = with_splits(SPLITS[:count])
    assert_returns_of(read(prices), prices)
    found = cf.check_returns(prices)
    assert list(found["kind"]) == ["jump"] * count and not found["mended"].any()
    assert_returns_of(read(prices, splits="mend"), CLEAN)


@pytest.mark.parametrize(
    ("title", "suffix", "is_mended"),
    [
        ("", " Adj Close", False),
        ("Adjusted closing prices\n", "", False),
        ("Unadjusted prices\n", "", True),
        ("Prices, not adjusted\n", " Close", True),
    ],
)
def test_a_heading_that_says_adjusted_is_believed(title, suffix, is_mended, tmp_path):
    (tmp_path / "prices.csv").write_text(title + with_splits().add_suffix(suffix).to_csv())
    assert_returns_of(read(tmp_path / "prices.csv"), CLEAN if is_mended else with_splits())


def test_crashes_stay_in_an_unadjusted_table():
    moves = np.zeros(CLEAN.shape)
    moves[300] = np.log(0.5)  # of the whole market
    moves[330, 6] = np.log(0.58)  # no round ratio
    crashes = np.exp(moves.cumsum(0))
    assert_returns_of(read(with_splits() * crashes), CLEAN * crashes)


@pytest.mark.parametrize("factor", [1.75, 0.5, 100, 0.01])
@pytest.mark.parametrize("rows", [[100], [100, 102], [1], [398]])
def test_a_bad_tick_is_missing(factor, rows):
    prices, expected = CLEAN.copy(), CLEAN.copy()
    prices.iloc[rows, 2] *= factor
    expected.iloc[rows, 2] = np.nan
    assert_returns_of(read(prices), expected)
    found = cf.check_returns(prices)
    assert list(found["kind"]) == ["spike"] * len(rows) and found["mended"].all()
    assert_returns_of(read(prices, splits="keep"), prices)


def test_a_crash_with_a_partial_rebound_stays():
    prices = CLEAN.copy()
    prices.iloc[100:, 2] *= 0.5
    prices.iloc[101:, 2] *= 1.5
    assert_returns_of(read(prices), prices)


def test_a_stock_that_reopens_lower_compounds_to_its_loss():
    prices = with_splits()
    prices.iloc[300:320, 7] = np.nan
    prices.iloc[320:, 7] *= 0.4
    returns = read(prices)["S7"]
    assert list(returns.index[returns.isna()]) == list(prices.index[300:320])
    assert returns.sum() == pytest.approx(np.log(prices["S7"].iloc[-1] / prices["S7"].iloc[0]))
    assert "20 days missing" in list(cf.check_returns(prices)["detail"])


@given(st.integers(0, 999), st.floats(0, 0.5), st.booleans())
def test_returns_compound_to_the_price_ratio_whatever_is_missing(seed, share, log):
    prices = CLEAN[:60].mask(np.random.default_rng(seed).random((60, 8)) < share)
    returns = read(prices, log=log)
    total = np.exp(returns.sum()) if log else (1 + returns).prod()
    assert_allclose(total, prices.ffill().iloc[-1] / prices.bfill().iloc[0])
    assert returns.attrs["log"] is log


@pytest.mark.parametrize("log", [True, False])
def test_saved_output_is_not_converted_again(log, tmp_path):
    returns = read(CLEAN, log=log)
    returns.to_csv(tmp_path / "returns.csv")
    again = read(tmp_path / "returns.csv")
    assert again.attrs == {}
    assert_frame_equal(again, returns, check_exact=True)


def test_returns_are_converted_when_their_kind_is_known_or_asked_for(tmp_path):
    simple = read(CLEAN, log=False)
    simple.to_csv(tmp_path / "returns.csv")
    simple.add_suffix(" simple return").to_csv(tmp_path / "headed.csv")
    for returns in (
        read(tmp_path / "returns.csv", log=True),
        read(tmp_path / "returns.csv", values="returns"),
        read(tmp_path / "headed.csv"),
        read(simple),
        read(read(CLEAN)),
    ):
        assert_returns_of(returns, CLEAN)
        assert returns.attrs["log"] is True
    with pytest.raises(ValueError, match=r"simple or logarithms.*values="):
        read(tmp_path / "returns.csv", freq="monthly")


TABLES = {
    "pandas": lambda: CLEAN,
    "newest first": lambda: CLEAN[::-1],
    "a date column": lambda: CLEAN.reset_index(),
    "dates across": lambda: CLEAN.T,
    "dates as text": lambda: CLEAN.set_axis(CLEAN.index.strftime("%d/%m/%Y")),
    "periods": lambda: CLEAN.to_period("D"),
    "a time zone": lambda: CLEAN.tz_localize("Asia/Tokyo"),
    "objects": lambda: CLEAN.astype(object),
    "nullable": lambda: CLEAN.astype("Float64"),
    "polars": lambda: pl.from_pandas(CLEAN.reset_index()).with_columns(pl.col("date").dt.date()),
    "lazy polars": lambda: pl.from_pandas(CLEAN.reset_index()).lazy().reverse(),
    "long polars": lambda: pl.from_pandas(CLEAN.reset_index()).unpivot(index="date"),
    "Arrow": lambda: pa.table(CLEAN.reset_index()),
}


@pytest.mark.parametrize("kind", TABLES)
def test_tables_in_memory(kind):
    returns = read(TABLES[kind]())
    assert list(returns.columns) == list(CLEAN.columns)
    assert_returns_of(returns, CLEAN)


def test_a_table_keeps_its_labels_and_is_left_alone():
    prices = with_splits().set_axis(range(7200, 7208), axis=1)
    before = prices.copy()
    assert list(read(prices).columns) == list(prices.columns)
    assert list(cf.check_returns(prices)["asset"]) == list(range(7200, 7206))
    assert list(read(prices[7207]).columns) == [7207]
    assert_frame_equal(prices, before)
    with pytest.raises(TypeError, match="a table with dates, got ndarray"):
        read(prices.to_numpy())
    with pytest.raises(TypeError, match="pass freq= by its name"):
        cf.read_returns(prices, "weekly")


def test_a_clean_table_has_no_findings():
    found = cf.check_returns(CLEAN)
    assert found.empty and list(found.columns) == ["asset", "date", "kind", "mended", "detail"]


@pytest.mark.parametrize("rule", [None, "W", "ME"])
def test_no_return_of_the_adjusted_panel_changes(rule):
    prices = markets.sp500_prices().astype(float)
    prices = prices if rule is None else prices.resample(rule).last()
    assert_returns_of(read(prices), prices)
    found = cf.check_returns(prices)
    likeliest = found[found["detail"].str.contains("split")]["asset"].unique()
    rng = np.random.default_rng(0)
    sets = [["AES", "DVA", "GL", "HUBB", "JCI", "MCK", "NVR", "OKE", "PWR"], ["DG", "AIG", "EQIX"]]
    for names in [*sets, *(rng.choice(likeliest, 4, replace=False) for _ in range(10))]:
        few = prices[names].dropna(how="all")
        assert_returns_of(read(few), few)


def test_splits_put_back_into_the_panel_are_found():
    prices, rng = markets.sp500_prices().loc["2000":].astype(float), np.random.default_rng(0)
    ratios = rng.choice([1.5, 2, 2, 2, 3, 4, 0.1], prices.shape)
    ratios = np.where(rng.random(prices.shape) < 1 / 2500, ratios, 1)
    clean = spanning_returns(prices).to_numpy()
    wrong = np.abs(read(prices / ratios.cumprod(0)).to_numpy() - clean) > 1e-9
    is_split = (ratios[1:] != 1) & ~np.isnan(clean)
    assert wrong[is_split].mean() < 0.012 and wrong[~is_split].sum() <= 122


def test_findings_speak_of_the_rows_that_there_are(capsys):
    months = CLEAN[:40].set_axis(pd.date_range("2020", periods=40, freq="ME"))
    months.iloc[10:13, 0] = np.nan
    assert list(cf.check_returns(months)["detail"]) == ["3 months missing"]
    cf.read_returns(months)
    assert "39 monthly returns each" in capsys.readouterr().err
