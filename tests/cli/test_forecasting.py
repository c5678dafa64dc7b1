from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

import corrfast as cf
from tests import markets

BOOK = {"S3": 0.625, "S0": -0.25}


@pytest.fixture(autouse=True)
def files(corrfast):
    prices = markets.prices(400, 5)
    prices.iloc[300:, 4] = np.nan
    prices.to_csv("prices.csv")
    Path("book.csv").write_text("Titel;Gewicht\nS3;62,5%\nS0;-25%\n")


def test_forecast(corrfast):
    said = corrfast("forecast prices.csv --horizon 10 --weights book.csv --html a.html -o cov.csv")
    outlook = cf.forecast(cf.read_returns("prices.csv"), 10)
    assert str(outlook.risk(BOOK)) in said and "4 assets, over the 10 days after 2021-07-13" in said
    assert "on 2 assets: 62.5% long and 25.0% short" in said
    assert_allclose(cf.read_matrix("cov.csv"), outlook.covariance)
    assert "Forecast for prices.csv" in Path("a.html").read_text()


def test_a_stressed_forecast_from_an_earlier_date(corrfast):
    pd.Series(BOOK).to_excel("book.xlsx", sheet_name="now")
    cf.forecasting.load().save("own.safetensors")
    said = corrfast(
        "forecast prices.csv --end 2020 --mean-corr 0.8 --vol-scale 2 --level 0.95 --count 500 "
        "--seed 1 --weights book.xlsx::now --model own.safetensors"
    )
    outlook = cf.forecast(cf.read_returns("prices.csv").loc[:"2020"]).stressed(0.8, 2)
    assert str(outlook.risk(BOOK, 0.95, count=500, rng=1)) in said and "Stressed: " in said


def test_backtest(corrfast):
    said = corrfast("backtest prices.csv --since 2021 --weights book.csv --html b.html -o all.csv")
    record = cf.backtest(cf.read_returns("prices.csv"), since="2021", weights=BOOK)
    assert str(record) in said
    assert_allclose(pd.read_csv("all.csv", index_col=[0, 1]), record.records)
    assert "Backtest of prices.csv" in Path("b.html").read_text()


@pytest.mark.parametrize("command", ["forecast", "backtest"])
@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--weights book.csv -o book.csv", "would replace the input"),
        ("-o prices.csv", "would replace the input"),
        ("--html page.txt", "must end in .html"),
        ("--weights missing.csv", "missing.csv: No such file"),
        ("--weights prices.csv", "several columns"),
        ("--weights-column new", "needs a file of weights"),
        ("--freq weekly", "7 days apart"),
        ("--horizon 300", "at most 252"),
        ("--max-gap 3", "does not apply"),
    ],
)
def test_a_mistake_gets_one_line_and_no_file(corrfast, command, options, message):
    before = {path: path.read_bytes() for path in Path().iterdir()}
    error = corrfast(f"{command} prices.csv {options}", fails=True)
    assert message in error and "\n" not in error
    assert {path: path.read_bytes() for path in Path().iterdir()} == before


def test_a_weight_on_an_absent_asset(corrfast):
    Path("book.csv").write_text("S4,1\n")
    error = corrfast("forecast prices.csv --weights book.csv -o cov.csv", fails=True)
    assert "'S4', whose risk is unknown" in error and not Path("cov.csv").exists()
