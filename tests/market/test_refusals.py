"""A file that cannot be trusted gets a message with the cause, and the option that settles it."""

import tracemalloc
import zipfile
from contextlib import suppress

import numpy as np
import openpyxl
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose

import corrfast as cf
from corrfast.storage import limits
from tests import markets


def dated(header, *rows):
    return "\n".join([header, *(f"2024-01-{i + 1:02}{row}" for i, row in enumerate(rows))])


@pytest.fixture
def read(tmp_path):
    def call(text, **options):
        (tmp_path / "prices.csv").write_text(text, "utf-8")
        return cf.read_returns(tmp_path / "prices.csv", log=False, **options)

    return call


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (dated("date,A,B", *[",9,5", ",9,-5"] * 3, *[",9,5"] * 3), "B is negative on 3 dates"),
        (dated("date,A,note", ",1,a", ',2,"b', ",3,c", ",4,d"), "quotation mark .* never closed"),
        (dated("date,A,B", ",1,12 EUR", ",1,13 EUR"), "B on 2024-01-01 is '12 EUR'"),
        (dated("date;A", ";1.5", ";1,5", ";1.6"), "A on 2024-01-02 is '1,5'"),
        ("date,A\n2024-01-01,1\n2024-01-01,2\n", "A on 2024-01-01 is given twice, as 1 and as 2"),
        (dated("date,A,A", ",1,1", ",2,3"), "A on 2024-01-02 is given twice"),
        (
            "date,ticker,close\n2024-01-01,X,1\n2024-01-01,Y,2\n2024-01-02,Y,2\n2024-01-02,Y,3\n",
            "Y on 2024-01-02 is given twice",
        ),
        ("date,A\n2024-01-01,1\n2024-02-30,1\n", "'2024-02-30' is not a date"),
        ("date,A\n2024-01-01,1\nMonday,1\n2024-01-03,1\n", "line 3 .* 'Monday' in place of a date"),
        ("date,A\n13/01/2024,1\n01/14/2024,1\n", "some dates have the day first"),
        ("date,A\n24-01-13,1\n24-01-14,1\n24-01-15,1\n", "may have the year first"),
        (dated("date,A,B", ",1,2", ",1,200.5,2", ",1,2"), "line 3 has 4 cells"),
        (dated("date,A,B", ",10,20", ",11,21", ",1"), "line 4 has 2 cells"),
        (dated("date,Apple, Inc,B", ",1,2", ",1,2", ",1,2"), "header on line 1 has 4 cells"),
        (dated("date,A,", ",1,2.5", ",1,2.6"), "column 3 has numbers but no name"),
        (dated("date,Open,Volume", ",1,200", ",1,300"), "closing prices.*column="),
        (
            dated("date,A,B,C,day,D", ",1,3,5,2023-01-01,2", ",1,4,6,2023-01-05,2"),
            "second column of d",
        ),
        (dated("date,A,B", ",1%,100", ",-1%,101"), "A has percent signs and B has none"),
        (dated("date,A", *[",1.01", ",0.99"] * 15), "1 plus returns"),
        (dated("date,A,B,C", *[",100,0.01,0.02", ",101,-0.02,-0.01"] * 15), "A looks like prices"),
        (",A\n2024-0x-01,1.5\n2024-01-02,2\n2024-01-03,2\n", "line 2 .*'2024-0x-01'"),
        ("date,A\n2024-01-01,1\n2024-01-02,2\n2024-0x-03,2\n", "line 4 .*'2024-0x-03'"),
        ("date,A\nJan-12,1\nJan-13,1\n", "need a year"),
        ("date,ticker,open\n2024-01-01,X,1\n2024-01-02,X,2\n", r"\(open\) holds closing"),
        ("2024-01-01,1\n2024-01-02,2\n", "no header"),
        ("A,B\n1.5,2\n1.6,3\n", "no column of dates"),
        (dated("date,A", ",1"), "at least two dates"),
        ("", "prices.csv: it is empty"),
    ],
)
def test_files_that_cannot_be_trusted(read, text, message):
    with pytest.raises(ValueError, match=message):
        read(text)


@pytest.mark.parametrize(
    ("text", "option", "outcomes"),
    [
        ("date,A\n01/02/2024,10\n02/01/2024,11\n", "dayfirst", {False: 0.1, True: -1 / 11}),
        (dated("date;A", ";800", ";1,200"), "decimal", {".": 0.5, ",": 1.2 / 800 - 1}),
        (dated("date,A", ",0.5", ",-0.2", ",-0.3", ",0.4"), "percent", {True: 0.004, False: 0.4}),
        (dated("date,A", ",0.01", ",0.03", ",0.006"), "values", {"prices": -0.8, "returns": 0.006}),
        (
            "date,ticker,bid,ask\n2024-01-01,X,1.0,2.0\n2024-01-02,X,1.1,2.4\n",
            "column",
            {"bid": 0.1, "ask": 0.2},
        ),
        (dated("date A", " 10", " 11"), "separator", {" ": 0.1}),
    ],
)
def test_an_open_question_names_the_option_that_settles_it(read, text, option, outcomes):
    with pytest.raises(ValueError, match=f"{option}=.*--"):
        read(text)
    for value, last_return in outcomes.items():
        assert_allclose(read(text, **{option: value}).iloc[-1], last_return)


@pytest.mark.parametrize("suffix", ["xlsx", "xls", "parquet", "csv", "pkl"])
def test_damaged_files(suffix, tmp_path):
    (tmp_path / f"prices.{suffix}").write_bytes(np.random.default_rng(0).bytes(3000))
    with pytest.raises(ValueError, match=f"prices.{suffix}: "):
        cf.read_returns(tmp_path / f"prices.{suffix}")


CELLS = ["", "date", "Close", "ticker", "A", "1", "-0.5", "1,5", "2%", '"', "NA", "inf", "202401"]
CELLS += ["2024-01-01", "2024-01-02", "13/01/24", "45000", "Jan 2024", "1e999", "\0"]


@settings(max_examples=300)
@given(st.lists(st.lists(st.sampled_from(CELLS), min_size=2, max_size=4), max_size=6))
def test_no_jumble_gives_another_kind_of_error(read, rows):
    with suppress(ValueError):
        returns = read("\n".join(map(";".join, rows)))
        assert returns.index.is_monotonic_increasing and returns.columns.is_unique


def refused_without_memory(call, error, message):
    tracemalloc.start()
    try:
        with pytest.raises(error, match=message):
            call()
        assert tracemalloc.get_traced_memory()[1] < 50e6
    finally:
        tracemalloc.stop()


def test_files_past_the_limits(tmp_path, monkeypatch):
    with (tmp_path / "huge.csv").open("wb") as file:
        file.truncate(limits.MAX_TEXT_BYTES + 1)  # a hole, which takes no room
    refused_without_memory(lambda: cf.read_returns(file.name), ValueError, "over the limit")

    book = openpyxl.Workbook()
    book.active["A1"] = book.active["XFD1048576"] = 1
    book.save(tmp_path / "stray.xlsx")
    with pytest.raises(ValueError, match="XFD1048576 in a sheet are over the limit"):
        cf.read_returns(tmp_path / "stray.xlsx")

    monkeypatch.setattr(limits, "MAX_WORKBOOK_BYTES", 10**6)
    with zipfile.ZipFile(tmp_path / "packed.xlsx", "w", zipfile.ZIP_DEFLATED) as book:
        book.writestr("xl/worksheets/sheet1.xml", " " * (10**6 + 1))
    with pytest.raises(ValueError, match="unpacked workbook are over the limit"):
        cf.read_returns(tmp_path / "packed.xlsx")


def test_a_short_long_table_that_would_spread_into_a_huge_one(tmp_path):
    days = pd.date_range("1900", periods=40_000).repeat(2)
    table = pd.DataFrame({"date": days, "ticker": np.arange(80_000) % 40_000, "close": 1.5})
    table.to_parquet(tmp_path / "prices.parquet")
    refused_without_memory(
        lambda: cf.read_returns(tmp_path / "prices.parquet"), ValueError, "dates by assets"
    )


def test_results_past_the_limits():
    returns = markets.returns(30, 5)
    refused_without_memory(
        lambda: cf.sample_correlations(returns, 10**12, 5, 20), MemoryError, "lower `count`"
    )
    refused_without_memory(
        lambda: cf.rolling_correlations(np.zeros((3, 50_001)), 2), ValueError, "limit of 50,000"
    )
    huge = np.broadcast_to(0.0, (1, 50_001, 50_001))
    refused_without_memory(lambda: cf.profile(huge), ValueError, "limit of 50,000")


def test_thirteen_thousand_assets_are_ordinary(tmp_path):
    prices = markets.prices(24, 13_000).round(3)
    lines = [
        f"{day:%F},{','.join(map(str, row))}"
        for day, row in zip(prices.index, prices.values.tolist(), strict=True)
    ]
    (tmp_path / "prices.csv").write_text("\n".join([f"date,{','.join(prices)}", *lines]))
    returns = cf.read_returns(tmp_path / "prices.csv")
    assert_allclose(returns, np.diff(np.log(prices), axis=0), atol=1e-12)
    assert np.isfinite(cf.sample_correlations(returns, 3, 10, 20)).all()


def test_cumulative_percentages_are_not_returns(read):
    totals = markets.returns(300, 3).cumsum(0)
    table = pd.DataFrame(totals, pd.bdate_range("2020", periods=300), list("ABC"))
    with pytest.raises(ValueError, match="cumulative"):
        read(table.map("{:.2%}".format).to_csv())


@pytest.mark.parametrize("quote", [0, -37.6])
def test_prices_with_a_bad_quote_are_still_prices(quote):
    prices = markets.prices(300, 4)
    prices.iloc[0, 0] = quote
    with pytest.raises(ValueError, match="holds prices"):
        cf.rolling_covariances(prices)
