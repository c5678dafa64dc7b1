"""Tables of returns from any library, in any order."""

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
import xarray as xr
from numpy.testing import assert_array_equal

import corrfast as cf
from tests import markets

TABLE = markets.return_table(80, 4)
FLAT = TABLE.reset_index()


def written(form):
    return FLAT.assign(date=FLAT["date"].dt.strftime(form))


FORMS = {
    "a column of dates": FLAT,
    "dates last": FLAT[[*TABLE, "date"]],
    "newest first": TABLE[::-1],
    "shuffled": FLAT.sample(frac=1, random_state=0),
    "polars": pl.from_pandas(FLAT[::-1]),
    "polars days": pl.from_pandas(FLAT).with_columns(pl.col("date").dt.date()),
    "lazy polars": pl.from_pandas(FLAT).lazy(),
    "Arrow": pa.Table.from_pandas(FLAT[::-1], preserve_index=False),
    "Arrow with an index": pa.Table.from_pandas(TABLE),
    "xarray": xr.DataArray(TABLE),
    "xarray by asset": xr.DataArray(TABLE.T),
    "ISO text": written("%Y-%m-%d")[::-1],
    "text in the index": written("%Y-%m-%d 00:00:00-05:00").set_index("date")[::-1],
    "day first": written("%d/%m/%Y")[::-1],
    "month first": written("%m/%d/%Y")[::-1],
    "whole numbers": written("%Y%m%d").astype({"date": int})[::-1],
    "numbers under any heading": written("%Y%m%d")
    .astype({"date": int})
    .rename(columns={"date": "Datum"})[::-1],
    "digits as text": written("%Y%m%d").set_index("date")[::-1],
    "nullable": TABLE.convert_dtypes(),
    "Arrow dtypes": FLAT.convert_dtypes(dtype_backend="pyarrow")[::-1],
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_same_stack(form):
    found, expected = (
        cf.rolling_covariances(table, 30, "week", labelled=True) for table in (FORMS[form], TABLE)
    )
    assert_array_equal(found, expected)
    assert list(found.indexes["date"]) == list(expected.indexes["date"])
    assert list(found.indexes["asset"]) == list(TABLE)


def test_periods_and_plain_rows():
    monthly = TABLE.set_axis(pd.period_range("2000-01", periods=80, freq="M"))
    stack = cf.rolling_correlations(monthly[::-1], 70, "quarter", labelled=True)
    assert [str(date) for date in stack.indexes["date"]][:2] == ["2005-12", "2006-03"]
    stack = cf.rolling_correlations(TABLE.to_numpy(), 70, 5, labelled=True)
    assert stack["date"].values.tolist() == [69, 74, 79]


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        (pd.concat([TABLE, TABLE[5:6]]), "2020-01-09 has several rows"),
        (FLAT.assign(date=FLAT["date"].mask(FLAT.index == 3)), "row 3 has no date"),
        (written("%d/%m/%Y")[:6], "cannot be read in one way only"),
    ],
)
def test_doubtful_dates_are_refused(table, cause):
    with pytest.raises(ValueError, match=cause):
        cf.rolling_covariances(table, 3)


def test_the_table_is_left_as_it_was():
    table = TABLE[::-1].mask(lambda x: x > 0.02)
    before = table.copy()
    cf.rolling_covariances(table, 30, shrinkage="nonlinear"), cf.sample_correlations(table, 5)
    pd.testing.assert_frame_equal(table, before)


@pytest.mark.parametrize(
    ("days", "assets", "size"), [(600, 20, 20), (200, 20, 20), (200, 150, 50), (600, 150, 100)]
)
def test_the_defaults_fit_the_table(days, assets, size):
    drawn = cf.sample_correlations(markets.returns(days, assets), 30, rng=0)
    assert drawn.shape == (30, size, size)
    assert np.linalg.eigvalsh(drawn).min() > 1e-3


def test_holidays_do_not_empty_the_sampled_windows():
    table = markets.return_table(100, 12)
    table.iloc[7::25, :3] = np.nan
    drawn, whole = cf.sample_correlations(table, 2, 12, 100), cf.rolling_correlations(table, 100)
    np.testing.assert_allclose(cf.canonical(drawn)[1], cf.canonical(whole)[0], atol=1e-14)
    with pytest.raises(ValueError, match="only 9 usable"):
        cf.sample_correlations(table, 2, 12, 100, max_gap=0)


def test_the_user_learns_what_sampling_left_out(capsys):
    table = markets.return_table(1000, 8)
    table.iloc[:540, :3] = np.nan
    table.iloc[::3, 3] = 0
    table["peg"], table["twin"], table["empty"] = 0.0, table["S7"], np.nan
    assert cf.sample_correlations(table, 5).shape == (5, 4, 4)
    assert "Matrices have 4 assets" in capsys.readouterr().err
    cf.sample_correlations(table, 5, 7)
    assert capsys.readouterr().err.splitlines() == [
        "Left out of the windows where they are stale (S3); pegged (peg); duplicates (twin of S7); "
        "always incomplete (empty).",
        "No window with 7 usable assets covers 2020 to 2021.",
        "The history is short: it holds 1 separate window of 252 days, so the matrices will be "
        "much alike.",
    ]
    cf.sample_correlations(table, 5, 7, quiet=True)
    cf.sample_correlations(pd.DataFrame(markets.returns(1100, 8)), 5, 7)
    assert capsys.readouterr() == ("", "")


def test_messages_speak_of_months_where_the_rows_are_such(capsys):
    monthly = TABLE.set_axis(pd.date_range("2000-01", periods=80, freq="ME"))
    cf.rolling_correlations(monthly)
    assert capsys.readouterr().err == "Windows are 40 months, since there are only 80.\n"
    with pytest.raises(ValueError, match="longer than the 80 months"):
        cf.sample_correlations(monthly, 1, window=252)
