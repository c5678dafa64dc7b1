"""Small invented files in forms that people really save, and others of their kinds."""

import gzip
import zipfile
from itertools import product
from pathlib import Path

import numpy as np
import openpyxl
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from openpyxl.utils.datetime import CALENDAR_MAC_1904

import corrfast as cf
from tests import markets
from tests.market.expected import assert_returns_of, read

AWKWARD = Path(__file__).parents[1] / "awkward"
PRICES = markets.prices(60, 3).round(2)


def plain(name, **options):
    return pd.read_csv(AWKWARD / name, **{"index_col": 0, "parse_dates": True} | options)


def dated(table, dates, form=None):
    return table.set_axis(pd.to_datetime(dates, format=form)).sort_index()


def russian():
    table = pd.read_csv(AWKWARD / "bars_russian.csv", decimal=",")
    return dated(table[["Цена"]], table["Дата"], "%d.%m.%Y")


def metastock(name, form, **options):
    table = pd.read_csv(AWKWARD / name, dtype={"<DATE>": str, "<TIME>": str}, **options)
    return dated(table[["<CLOSE>"]], table["<DATE>"] + table["<TIME>"], f"{form}%H%M%S")


def side_by_side():
    table = pd.read_csv(AWKWARD / "dates_for_each_asset.csv", skiprows=2, header=None)
    both = [table[[i, i + 1]].dropna().set_index(i) for i in (0, 3)]
    return pd.concat([dated(one, one.index) for one in both], axis=1, sort=True)


def sheets():
    book = pd.read_excel(AWKWARD / "sheet_per_asset.xlsx", None, index_col=0, engine="openpyxl")
    table = pd.concat({name: sheet["Close"] for name, sheet in book.items()}, axis=1)
    return dated(table, table.index)


def weekdays(name):
    return plain(name).loc[lambda table: table.index.day_of_week < 5]


def without_bad_tick():
    prices = plain("bad_tick.csv")
    prices.loc["2023-03-27", "QQA"] = np.nan
    return prices


EXPECTED = {
    "bars_polish.csv": lambda: plain("bars_polish.csv")[["Zamkniecie"]],
    "bars_last_turnover.csv": lambda: plain("bars_last_turnover.csv")[["Last"]][::-1],
    "bars_russian.csv": russian,
    "bars_no_header.csv": lambda: plain("bars_no_header.csv", header=None)[[5]],
    "two_time_zones.csv": lambda: plain("two_time_zones.csv").resample("B").last(),
    "coin_with_stocks.csv": lambda: weekdays("coin_with_stocks.csv"),
    "weekends_filled.csv": lambda: weekdays("weekends_filled.csv"),
    "bad_tick.csv": without_bad_tick,
    "stale_asset.csv": lambda: plain("stale_asset.csv"),
    "negative_price.csv": lambda: plain("negative_price.csv").where(lambda table: table > 0),
    "vendor_error_text.csv": lambda: plain(
        "vendor_error_text.csv", na_values="#N/A Invalid Security"
    ),
    "prices.csv.gz": lambda: plain("prices.csv.gz"),
    "prices.feather": lambda: dated(
        (table := pd.read_feather(AWKWARD / "prices.feather")).iloc[:, 1:], table["Date"]
    ),
    "date_and_time_columns.txt": lambda: metastock("date_and_time_columns.txt", "%Y%m%d"),
    "six_digit_dates.txt": lambda: metastock("six_digit_dates.txt", "%y%m%d", sep=";"),
    "dates_across.csv": lambda: dated(
        table := pd.read_csv(AWKWARD / "dates_across.csv", index_col=[0, 1]).T, table.index
    ),
    "dates_for_each_asset.csv": side_by_side,
    "sheet_per_asset.xlsx": sheets,
}


@pytest.mark.parametrize("name", EXPECTED)
def test_awkward_prices(name):
    assert_returns_of(read(AWKWARD / name), EXPECTED[name]())


def test_the_names_that_they_give():
    assert list(read(AWKWARD / "sheet_per_asset.xlsx")) == ["QQA", "QQB", "QQC"]
    assert list(read(AWKWARD / "dates_across.csv")) == ["QQA", "QQB", "QQC"]
    assert list(read(AWKWARD / "dates_for_each_asset.csv")) == ["QQA Equity", "QQB Equity"]


def test_midnights_in_utc():
    returns = read(AWKWARD / "midnights_in_utc")
    assert returns.shape == (59, 2) and returns.corr().iloc[0, 1] == pytest.approx(0.722, abs=5e-4)


def test_crsp():
    table = plain("crsp.csv", na_values="C", date_format="%Y%m%d")
    assert_allclose(read(AWKWARD / "crsp.csv"), table.pivot(columns="PERMNO")["RET"][1:])


def test_a_stale_asset_is_absent_and_named():
    matrices = cf.rolling_correlations(read(AWKWARD / "stale_asset.csv"), 60, quiet=True)
    assert np.isnan(matrices[:, 3]).all() and np.isfinite(matrices[:, :3, :3]).all()
    assert set(cf.check_returns(AWKWARD / "stale_asset.csv")["asset"]) == {"QQD"}


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("two_series_a_day.csv", "Series is EQ"),
        ("with_dividends", r"QQA\.csv and .* dividends\.csv"),
    ],
)
def test_two_values_for_a_day_are_traced_to_their_cause(name, message):
    with pytest.raises(ValueError, match=message):
        read(AWKWARD / name)


@pytest.mark.parametrize(
    ("cell", "kind"),
    [("0", "bad price"), ("-7.25", "bad price"), ("halted", "bad cell"), ("1o1.5", "bad cell"),
     ("inf", "bad cell"), ("#N/A Requesting Data...", "gap"), ("#WERT!", "gap")],
)  # fmt: skip
@pytest.mark.parametrize("is_long", [False, True])
def test_one_bad_cell_is_a_finding(cell, kind, is_long, tmp_path):
    table, expected = PRICES.astype(object), PRICES.copy()
    table.iloc[20, 1], expected.iloc[20, 1] = cell, np.nan
    (table.stack().rename("close").rename_axis(["date", "ticker"]) if is_long else table).to_csv(
        tmp_path / "a.csv"
    )
    assert_returns_of(read(tmp_path / "a.csv"), expected)
    found = cf.check_returns(tmp_path / "a.csv")
    assert found[["asset", "date", "kind"]].to_numpy().tolist() == [["S1", PRICES.index[20], kind]]


@pytest.mark.parametrize(
    ("text", "row"), [("Monday", 20), *product(["2020-02-30", "2020-0x-03"], [0, 20, 59])]
)
def test_one_bad_date_is_a_finding(text, row, tmp_path):
    dates = list(PRICES.index.strftime("%F"))
    dates[row] = text
    PRICES.set_axis(dates).to_csv(tmp_path / "a.csv")
    assert_returns_of(read(tmp_path / "a.csv"), PRICES.drop(PRICES.index[row]))
    assert list(cf.check_returns(tmp_path / "a.csv")["kind"]) == ["bad date"]


def test_one_bad_file_of_a_folder_is_a_finding(tmp_path, capsys):
    for name in PRICES:
        PRICES[name].to_csv(tmp_path / f"{name}.csv")
    (tmp_path / "S3.xlsx").write_bytes(b"half a download")
    (tmp_path / "S4.csv.gz").write_bytes(gzip.compress(PRICES.to_csv().encode())[:-50])
    (tmp_path / "S5.csv").write_text("<html>Too many requests</html>")
    (tmp_path / "S6.csv").write_text("date,close\n2020-01-02,5\n2020-01-02,6\n")
    assert_returns_of(cf.read_returns(tmp_path), PRICES)
    assert "Could not read 4 bad files (S3.xlsx: it cannot be read" in capsys.readouterr().err
    assert list(cf.check_returns(tmp_path)["asset"]) == ["S3", "S4", "S5", "S6"]


def test_archives(tmp_path):
    PRICES.to_csv(tmp_path / "prices.zip")
    PRICES.to_csv(tmp_path / "prices.csv.zip")
    PRICES.to_csv(tmp_path / "prices.tsv.bz2", sep="\t")
    with zipfile.ZipFile(tmp_path / "folder.zip", "w") as archive:
        for name in PRICES:
            archive.writestr(f"data/{name}.csv", PRICES[name].rename("Close").to_csv())
        archive.writestr("__MACOSX/data/._S0.csv", b"\0\5")
    for path in tmp_path.iterdir():
        assert list(read(path)) == list(PRICES)
        assert_returns_of(read(path), PRICES)


@pytest.mark.parametrize("form", ["%y%m%d", "%d%m%y", "%m%d%y"])
def test_six_digit_dates_in_any_order(form, tmp_path):
    PRICES.to_csv(tmp_path / "a.csv", date_format=form)
    assert_returns_of(read(tmp_path / "a.csv"), PRICES)


@pytest.mark.parametrize("clock", ["%H%M%S", "%H%M", "%H:%M"])
def test_times_of_day_as_digits(clock, tmp_path):
    prices = PRICES.set_axis(pd.date_range("2024-01-12 09:30", periods=60, freq="30min"))
    index = [prices.index.strftime("%Y%m%d"), prices.index.strftime(clock)]
    if clock == "%H%M":
        index[1] = index[1].astype(int)  # without the leading zero
    prices.set_index(index).rename_axis(["Datum", "Zeit"]).to_csv(tmp_path / "a.csv")
    assert_returns_of(read(tmp_path / "a.csv"), prices)


@pytest.mark.parametrize("suffix", ["csv", "xlsx"])
@pytest.mark.parametrize("layout", ["across", "pairs", "titled pairs"])
def test_other_places_for_the_dates(layout, suffix, tmp_path):
    prices = PRICES.copy()
    prices.iloc[:9, 1] = prices.iloc[30, 2] = np.nan
    blocks = {name: prices[name].dropna().reset_index() for name in prices}
    table = {
        "across": prices.T.rename_axis("Fonds").assign(ISIN="XX").set_index("ISIN", append=True),
        "pairs": pd.concat(blocks.values(), axis=1),
        "titled pairs": pd.concat(
            {k: v.set_axis(["Dag", "Koers"], axis=1) for k, v in blocks.items()}, axis=1
        ),
    }[layout]
    path = tmp_path / f"a.{suffix}"
    table.to_csv(path) if suffix == "csv" else table.to_excel(path)
    assert list(read(path)) == list(prices)
    assert_returns_of(read(path), prices)


@pytest.mark.parametrize(
    ("heading", "scale"), [("return (%)", 100), ("Return %", 100), ("ret (bps)", 10_000)]
)
def test_a_heading_settles_the_unit(heading, scale, tmp_path):
    returns = PRICES.pct_change()[1:] / 100  # too small to be known for percentages
    long = (returns * scale).stack().rename(heading).rename_axis(["date", "ticker"])
    long.to_csv(tmp_path / "a.csv")
    assert_allclose(read(tmp_path / "a.csv"), returns)
    assert_allclose(read((returns * 100).add_suffix(" (%)")), returns)
    assert_allclose(read(returns.add_suffix(" 4.5% 2030")), returns)


def test_serial_dates_from_1904(tmp_path):
    book = openpyxl.Workbook()
    book.epoch = CALENDAR_MAC_1904
    book.active.append(["Date", *PRICES])
    for day, row in PRICES.iterrows():
        book.active.append([(day - pd.Timestamp("1904")).days, *row])
    book.save(tmp_path / "a.xlsx")
    assert_returns_of(read(tmp_path / "a.xlsx"), PRICES)


def test_other_dates_among_the_fields_start_no_second_table(tmp_path):
    long = PRICES.stack().rename("close").rename_axis(["date", "ticker"]).to_frame()
    long.assign(updated="2024-01-01", volume=5).to_csv(tmp_path / "long.csv")
    assert_returns_of(read(tmp_path / "long.csv"), PRICES)
    bars = PRICES["S0"].rename("close").rename_axis("open_time").to_frame()
    bars.assign(close_time=bars.index.shift(23, "h"), volume=5).to_csv(tmp_path / "bars.csv")
    assert_returns_of(read(tmp_path / "bars.csv"), PRICES[["S0"]])


def test_a_few_days_of_oil_are_prices():
    oil = pd.Series([18.27, -37.63, 10.01, 13.78, 16.5], pd.bdate_range("2020-04-17", periods=5))
    assert_returns_of(read(oil), oil.where(oil > 0).to_frame())
