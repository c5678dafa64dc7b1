"""One table, saved in many ways, gives the same returns."""

import csv
import sys

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose

import corrfast as cf
from tests import markets
from tests.market.expected import spanning_returns

NAMES = ["NA", "0700", "LOW", "Nestlé"]
PRICES = (markets.prices(40, 4) * [1, 25, 0.3, 9000]).round(2).set_axis(NAMES, axis=1)
PRICES.iloc[10, 1] = PRICES.iloc[:3, 2] = np.nan
FIELDS = {"Open": 1.5, "High": 2, "Low": 0.5, "Close": 1, "Adj Close": 0, "Volume": 3}


def check(path, prices=PRICES, **options):
    returns = cf.read_returns(path, **options)
    assert sorted(returns.columns) == sorted(prices.columns)
    assert list(returns.index) == list(prices.index[1:])
    assert_allclose(returns[prices.columns], spanning_returns(prices), atol=1e-12)


def with_fields(prices=PRICES):
    """Only the adjusted close has the right returns."""
    drift = np.linspace(0, 1, len(prices))[:, None]
    fields = {name: prices * (1 + k * drift) for name, k in FIELDS.items()}
    return pd.concat(fields, axis=1, names=["Price", "Ticker"]).rename_axis("Date")


def long(prices=PRICES):
    return with_fields(prices).stack("Ticker", future_stack=True).reset_index()


def by_ticker():
    return with_fields().swaplevel(axis=1)[NAMES]


def flat(form):
    table = with_fields()
    return table.set_axis([form.format(*pair) for pair in table.columns], axis=1)


TABLES = {
    "wide": lambda: PRICES,
    "newest first": lambda: PRICES[::-1],
    "shuffled": lambda: PRICES.sample(frac=1, random_state=0),
    "row numbers": lambda: PRICES.reset_index(),
    "numbered twice": lambda: PRICES.reset_index().reset_index(),
    "dates last": lambda: PRICES.reset_index().iloc[:, ::-1],
    "unnamed dates": lambda: PRICES.rename_axis(None),
    "a column of remarks": lambda: PRICES.assign(remark="checked"),
    "a column of volumes": lambda: PRICES.assign(Volume=np.arange(40) ** 2 + 5),
    "a repeated row": lambda: pd.concat([PRICES, PRICES[5:9]]),
    "empty weekends": lambda: PRICES.asfreq("D"),
    "long": long,
    "long by ticker": lambda: long().sort_values("Ticker", kind="stable").set_index("Ticker"),
    "long with two keys": lambda: long().set_index(["Date", "Ticker"]),
    "long without gaps": lambda: long().dropna(),
    "melted": lambda: PRICES.reset_index().melt("date"),
    "long in Dutch": lambda: PRICES.reset_index().melt("date", None, "fonds", "koers"),
    "yfinance": with_fields,
    "yfinance by ticker": by_ticker,
    "yfinance without level names": lambda: by_ticker().rename_axis([None, None], axis=1),
    "field after ticker": lambda: flat("{1}.{0}"),
    "field before ticker": lambda: flat("{0}_{1}"),
    "tuples": lambda: flat("('{0}', '{1}')"),
}
WRITERS = {
    "csv": pd.DataFrame.to_csv,
    "tsv": lambda table, path: table.to_csv(path, sep="\t"),
    "xlsx": pd.DataFrame.to_excel,
    "parquet": pd.DataFrame.to_parquet,
}


@pytest.mark.parametrize("suffix", WRITERS)
@pytest.mark.parametrize("layout", TABLES)
def test_layouts(layout, suffix, tmp_path):
    WRITERS[suffix](TABLES[layout](), tmp_path / f"prices.{suffix}")
    check(tmp_path / f"prices.{suffix}")


@pytest.mark.parametrize("suffix", WRITERS)
@pytest.mark.parametrize("form", ["fields", "one column", "yfinance"])
def test_a_folder_with_a_file_per_ticker(form, suffix, tmp_path, capsys):
    for name in NAMES:
        table = by_ticker()[[name]] if form == "yfinance" else by_ticker()[name]
        if form == "one column":
            table = PRICES[[name]].set_axis(["koers"], axis=1)
        WRITERS[suffix](table.dropna(), tmp_path / f"{name}.{suffix}")
    (tmp_path / "README.txt").write_text("Downloaded on Monday, by me.\n")
    (tmp_path / f"~$NA.{suffix}").write_text("locked")
    check(tmp_path)
    assert "README.txt, which has no dated rows" in capsys.readouterr().err


def test_the_files_of_a_folder_settle_the_day_for_each_other(tmp_path):
    prices = PRICES[["NA", "0700"]].copy()
    prices.iloc[6:, 1] = np.nan
    for name in prices:
        prices[name].dropna().to_csv(tmp_path / f"{name}.csv", date_format="%d/%m/%Y")
    check(tmp_path, prices)


@pytest.mark.parametrize("hour", [0, 15])
def test_daily_closes_of_different_time_zones_share_a_row(hour, tmp_path):
    prices = markets.prices(80, 2)
    for name, zone in zip(prices, ("Asia/Tokyo", "America/New_York"), strict=True):
        series = prices[name].shift(hour, "h").tz_localize(zone)
        series.to_csv(tmp_path / f"{name}.csv")
    check(tmp_path, prices)


DATES = (
    *("%Y-%m-%d", "%Y/%m/%d", "%Y%m%d", "%d/%m/%Y", "%m/%d/%Y", "%-m/%-d/%y", "%d.%m.%y"),
    *("%d-%b-%Y", "%d-%b-%y", "%b %d, %Y", "%d %B %Y", "%d%b%Y", "%Y-%m-%d %H:%M:%S"),
    *("%Y-%m-%dT%H:%M:%SZ", "%m/%d/%Y %I:%M:%S %p", "%a, %d %b %Y", "%d.%m.%Y %H:%M"),
)
MARKS = (("", "."), (",", "."), ("'", "."), ("", ","), (".", ","), ("\u00a0", ","), (" ", ","))


@pytest.mark.parametrize("form", DATES)
@pytest.mark.parametrize("first", ["1965-04-26", "2024-05-02"])
def test_spellings_of_dates(form, first, tmp_path):
    prices = PRICES.set_axis(pd.bdate_range(first, periods=40, name="date"))
    form = form.replace("%-", "%#") if sys.platform == "win32" else form  # no leading zero
    prices.to_csv(tmp_path / "prices.csv", date_format=form)
    check(tmp_path / "prices.csv", prices)


@pytest.mark.parametrize(("origin", "unit"), [("1899-12-30", "D"), ("1970", "s"), ("1970", "ms")])
def test_dates_as_numbers(origin, unit, tmp_path):
    numbers = (PRICES.index - pd.Timestamp(origin)) // pd.Timedelta(1, unit)
    PRICES.set_axis(numbers).to_csv(tmp_path / "prices.csv")
    check(tmp_path / "prices.csv")


@given(
    separator=st.sampled_from(",;\t|"),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"]),
    marks=st.sampled_from(MARKS),
    currency=st.sampled_from(["{}", "${}", "{} €", " {} "]),
    missing=st.sampled_from(["", "NA", "#N/A", "null", "-", ".", "NaN", "n/a", "-999"]),
    dates=st.sampled_from(DATES),
    quoting=st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    line_end=st.sampled_from(["\n", "\r\n", "\r"]),
    extras=st.sets(st.sampled_from(["title", "units", "blank", "footer", "trailing", "paged"])),
)
def test_any_mix_of_habits(
    tmp_path, separator, encoding, marks, currency, missing, dates, quoting, line_end, extras
):
    local = str.maketrans(dict(zip(",.", marks, strict=True)))
    rows = [
        [f"{day:{dates}}"]
        + [missing if np.isnan(x) else currency.format(f"{x:,.2f}".translate(local)) for x in row]
        for day, row in PRICES.iterrows()
    ]
    header = ["Date", *NAMES]
    rows[20:20] = [[]] * ("blank" in extras) + [["Page 2"], header] * ("paged" in extras)
    rows = [header] + [["", "USD", "HKD", "USD", "CHF"]] * ("units" in extras) + rows
    rows = [[*row, ""] for row in rows] if "trailing" in extras else rows
    rows = [["Closing prices, daily"], ["Saved", "2024-01-31"], []] * ("title" in extras) + rows
    rows += [[], ["Mean", "1", "2", "3", "4"], ["Source: my broker"], ["2024-03-01 saved"]] * (
        "footer" in extras
    )
    with (tmp_path / "prices.csv").open("w", encoding=encoding, newline="") as file:
        csv.writer(file, delimiter=separator, quoting=quoting, lineterminator=line_end).writerows(
            rows
        )
    check(tmp_path / "prices.csv")


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("cp1252", ["Müller", "Ørsted"]),
        ("cp949", ["삼성전자", "현대차"]),
        ("cp1251", ["Газпром", "Сбербанк"]),
        ("cp932", ["トヨタ", "任天堂"]),
        ("gbk", ["贵州茅台", "中国平安"]),
    ],
)
def test_names_in_other_scripts(encoding, names, tmp_path):
    prices = PRICES.iloc[:, :2].set_axis(names, axis=1)
    prices.to_csv(tmp_path / "prices.csv", encoding=encoding)
    check(tmp_path / "prices.csv", prices)


@pytest.mark.parametrize("suffix", WRITERS)
@pytest.mark.parametrize("layout", ["wide", "long"])
def test_tickers_that_are_numbers(layout, suffix, tmp_path):
    prices = PRICES.set_axis(["7203", "200012", "43831", "2002"], axis=1)
    table = prices if layout == "wide" else long(prices).astype({"Ticker": int})
    WRITERS[suffix](table, tmp_path / f"prices.{suffix}")
    check(tmp_path / f"prices.{suffix}", prices)


@pytest.mark.parametrize(
    "names",
    [
        ["LOW", "OPEN", "HIGH", "NAV"],
        ["Value", "High Yield", "Low Vol", "T. Rowe Price"],
        ["ID", "NAME", "TIME", "Index"],
        ["AAPL.O", "OPEN.O", "LOW.O", "MSFT.O"],
        ["Close Brothers", "Barclays", "Open Text", "BP"],
        ["T. Rowe Price", "Close Brothers", "High Tide", "BP"],
    ],
)
def test_assets_whose_names_are_like_headings(names, tmp_path):
    prices = PRICES.set_axis(names, axis=1).assign(A=PRICES["NA"], B=PRICES["NA"] ** 2)
    prices = prices.assign(C=prices["A"] ** 3)
    prices.to_csv(tmp_path / "prices.csv")
    check(tmp_path / "prices.csv", prices)


@pytest.mark.parametrize("form", ["%Y%m", "%Y-%m", "%m/%Y", "%b %Y", "%b-%y"])
def test_months(form, tmp_path):
    prices = PRICES.set_axis(pd.date_range("1998", periods=40, freq="MS"))
    prices.to_csv(tmp_path / "prices.csv", date_format=form)
    check(tmp_path / "prices.csv", prices)


@pytest.mark.parametrize("suffix", ["csv", "xlsx"])
def test_times_in_a_column_of_their_own(suffix, tmp_path):
    prices = PRICES.set_axis(pd.date_range("2024-01-12", periods=40, freq="h"))
    table = prices.set_index([prices.index.date, prices.index.time]).rename_axis(["Date", "Time"])
    WRITERS[suffix](table, tmp_path / f"prices.{suffix}")
    check(tmp_path / f"prices.{suffix}", prices)


def test_one_ticker_with_its_accent_spelt_two_ways(tmp_path):
    text = long().to_csv().replace("Nestlé", "Nestle\u0301", 5)
    (tmp_path / "prices.csv").write_text(text, "utf-8")
    check(tmp_path / "prices.csv")


def test_tickers_protected_from_a_spreadsheet(tmp_path):
    PRICES.iloc[:, :2].set_axis(["'=A", '="0700"'], axis=1).to_csv(tmp_path / "prices.csv")
    check(tmp_path / "prices.csv", PRICES.iloc[:, :2].set_axis(["=A", "0700"], axis=1))


def test_a_header_without_a_cell_for_the_dates(tmp_path):
    PRICES.to_csv(tmp_path / "prices.csv", index_label=False)
    check(tmp_path / "prices.csv")


def test_the_close_stands_in_for_an_empty_adjusted_close(tmp_path):
    table = with_fields()
    table["Close", "NA"], table["Adj Close", "NA"] = PRICES["NA"], np.nan
    for suffix in ("csv", "parquet"):
        WRITERS[suffix](table, tmp_path / f"prices.{suffix}")
        check(tmp_path / f"prices.{suffix}")


@pytest.mark.parametrize("layout", [long, with_fields])
def test_another_field_by_name(layout, tmp_path):
    layout().to_csv(tmp_path / "prices.csv")
    check(tmp_path / "prices.csv", with_fields()["Open"], column="open")


def test_workbooks_with_several_sheets(tmp_path):
    with pd.ExcelWriter(tmp_path / "one.xlsx") as book:
        pd.DataFrame({"Notes": ["Saved on Monday"]}).to_excel(book, sheet_name="About")
        PRICES.to_excel(book, sheet_name="Prices", startrow=3, startcol=2)
    check(tmp_path / "one.xlsx")
    with pd.ExcelWriter(tmp_path / "two.xlsx") as book:
        (PRICES**2).to_excel(book, sheet_name="Volumes")
        PRICES.to_excel(book, sheet_name="Prices")
    with pytest.raises(ValueError, match=r"Volumes, Prices.*sheet="):
        cf.read_returns(tmp_path / "two.xlsx")
    check(tmp_path / "two.xlsx", sheet="Prices")


@pytest.mark.parametrize("form", ["fraction", "percent", "percent signs", "brackets", "log"])
def test_files_of_returns(form, tmp_path):
    simple = np.expm1(spanning_returns(PRICES))
    table = {
        "fraction": simple,
        "percent": simple * 100,
        "percent signs": simple.map("{:.12%}".format, na_action="ignore"),
        "brackets": simple.map(lambda x: f"({-x:.14f})" if x < 0 else x),
        "log": np.log1p(simple),
    }[form]
    table.to_csv(tmp_path / "returns.csv")
    options = {"values": "log-returns"} if form == "log" else {}
    check(tmp_path / "returns.csv", log=True, **options)
    assert_allclose(cf.read_returns(tmp_path / "returns.csv", False, **options), simple, atol=1e-12)


def test_only_the_first_of_stacked_tables(tmp_path, capsys):
    (tmp_path / "prices.csv").write_bytes(
        f"Prices\n{PRICES.to_csv()}\nMarket values\n{(PRICES**2).to_csv()}".encode()
    )
    check(tmp_path / "prices.csv")
    assert "further tables from line 45" in capsys.readouterr().err


def test_simple_returns_and_what_the_user_is_told(tmp_path, capsys):
    long().to_csv(tmp_path / "prices.csv", index=False, date_format="%d/%m/%Y")
    returns = cf.read_returns(tmp_path / "prices.csv", log=False)
    assert_allclose(returns, np.expm1(spanning_returns(PRICES)), atol=1e-12)
    assert capsys.readouterr().err.splitlines() == [
        "Read prices.csv: prices from Adj Close, 4 assets, 39 returns each, 2020-01-02 to "
        "2020-02-25, written day first.",
        "Passed over 5 other columns (Open, High, Low and 2 more).",
        "Missing: 4 returns (2.6%); 3 before an asset's first or after its last; 1 in gaps (0700).",
    ]
    cf.read_returns(tmp_path / "prices.csv", quiet=True)
    assert capsys.readouterr() == ("", "")


def real_file(name):
    return markets.reference_file(f"data/layouts/{name}")


@pytest.mark.parametrize(
    ("name", "assets", "prices_of"),
    [
        ("wide_pyportfolioopt.csv", 20, lambda path: pd.read_csv(path, index_col=0)),
        (
            "yfinance_multiheader_hourly.csv",
            5,
            lambda path: pd.read_csv(path, header=[0, 1], index_col=0)["Close"],
        ),
        (
            "long_ohlcv_ticker.csv",
            6,
            lambda path: pd.read_csv(path).pivot(index="Date", columns="Ticker", values="Close"),
        ),
        ("ecb_eurofxref-hist.csv", 41, lambda path: pd.read_csv(path, index_col=0).iloc[::-1, :-1]),
        (
            "semicolon_bom_PX.csv",
            1,
            lambda path: pd.read_csv(path, sep=";", index_col=0)["Last Close"].to_frame(path.stem),
        ),
        (
            "excel_riskfolio_Assets.xlsx",
            19,
            lambda path: pd.read_excel(path, index_col=0, engine="openpyxl"),
        ),
    ],
)
def test_real_price_files(name, assets, prices_of):
    prices = prices_of(real_file(name))
    assert prices.shape[1] == assets
    check(real_file(name), prices.set_axis(pd.to_datetime(prices.index).tz_localize(None)))


def test_a_real_file_of_stacked_returns():
    path = real_file("ken_french_48_industries_monthly.CSV")
    percent = pd.read_csv(path, skiprows=11, nrows=1169, index_col=0)
    returns = cf.read_returns(path, log=False)
    assert list(returns.columns) == list(percent.columns.str.strip())
    assert list(returns.index.strftime("%Y%m").astype(int)) == list(percent.index)
    assert_allclose(returns, percent.mask(percent == -99.99) / 100)


LARGE = (markets.prices(120, 4) * [1, 25, 0.3, 9000]).round(2).set_axis(NAMES, axis=1)
LARGE.iloc[90, 1] = LARGE.iloc[:80, 2] = np.nan
LARGE_TEXTS = {
    "wide": lambda: LARGE.to_csv(),
    "from R": lambda: LARGE.to_csv(na_rep="NA", index_label=False),
    "European": lambda: "Kurse\n\n" + LARGE.to_csv(sep=";", decimal=",") + "\nQuelle: Börse\n",
    "remarks": lambda: LARGE.assign(remark="a").reset_index().to_csv(sep=";", decimal=","),
    "long": lambda: long(LARGE).sort_values("Ticker", kind="stable").to_csv(),
    "long from NA": lambda: LARGE.reset_index().melt("date", None, "fonds").to_csv(index=False),
    "yfinance": lambda: with_fields(LARGE).to_csv(),
    "a late word": lambda: LARGE.to_csv().replace(",,", ",none,").replace(",none,", ",,", 80),
    "a late blank line": lambda: LARGE[:100].to_csv() + "\n" + LARGE[100:].to_csv(header=False),
    "totals": lambda: LARGE.to_csv() + "Total,1,2,3,4\n",
    "stacked": lambda: f"{LARGE.to_csv()}\nMarket values\n{(LARGE**2).to_csv()}",
}


@pytest.mark.parametrize("form", LARGE_TEXTS)
def test_oddities_below_the_first_lines(form, tmp_path):
    (tmp_path / "prices.csv").write_text(LARGE_TEXTS[form](), "cp1252")
    check(tmp_path / "prices.csv", LARGE)


def test_a_quoted_line_break_reads_the_same_in_a_large_file(tmp_path):
    for days in (30, 3000):
        prices = markets.prices(days, 2).rename(columns={"S0": "First\nasset"})
        prices.assign(remark="checked,\n" + "by me " * 400).to_csv(tmp_path / "prices.csv")
        check(tmp_path / "prices.csv", prices)


def test_numbered_headings(tmp_path):
    for name in NAMES:
        table = by_ticker()[name]
        table.columns = [f"{i + 1}. {field.lower()}" for i, field in enumerate(table)]
        table.to_csv(tmp_path / f"{name}.csv")
    check(tmp_path)


@pytest.mark.parametrize("suffix", ["_log_return", "_logret", " Log Returns"])
def test_joined_headings_say_that_returns_are_logs(suffix, tmp_path):
    spanning_returns(PRICES).add_suffix(suffix).to_csv(tmp_path / "returns.csv")
    check(tmp_path / "returns.csv")


def test_a_missing_code_in_float32(tmp_path):
    percent = (100 * (PRICES / PRICES.shift() - 1)[1:]).fillna(-99.99).astype(np.float32)
    percent.to_parquet(tmp_path / "returns.parquet")
    read = cf.read_returns(tmp_path / "returns.parquet", log=False, percent=True)
    assert_allclose(read, (PRICES / PRICES.shift() - 1)[1:], atol=1e-7)


@pytest.mark.parametrize(("hour", "last_hour"), [(0, 14), (20, 20), (7, 7)])
def test_zoned_rows_keep_their_local_date(hour, last_hour, tmp_path):
    prices = markets.prices(80, 3)
    stamps = prices.index + pd.to_timedelta([hour] * 79 + [last_hour], "h")
    for name, zone in zip(
        prices, ("Australia/Sydney", "America/New_York", "Europe/Berlin"), strict=True
    ):
        prices[name].set_axis(stamps.tz_localize(zone)).to_csv(tmp_path / f"{name}.csv")
        check(tmp_path / f"{name}.csv", prices[[name]])
    check(tmp_path, prices)


def test_intraday_times_become_utc_through_a_change_of_the_clocks(tmp_path):
    prices = markets.prices(72, 2).set_axis(pd.date_range("2024-11-02", periods=72, freq="h"))
    prices.tz_localize("UTC").tz_convert("America/New_York").to_csv(tmp_path / "prices.csv")
    check(tmp_path / "prices.csv", prices)
