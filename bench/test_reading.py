"""`read_returns` beside a plain `pandas.read_csv` of the clean file. The unit is one file."""

from functools import partial

import numpy as np
import pandas as pd
import pytest

import corrfast as cf
from tests import markets


def prices(days, assets):
    steps = markets.returns(days, assets) * min(1, (6000 / days) ** 0.5)
    dates = pd.bdate_range("1990", periods=days) if days < 9000 else hours(days)
    columns = [f"S{i}" for i in range(assets)]
    return pd.DataFrame(100 * np.exp(steps.cumsum(0)), dates.rename("date"), columns).round(4)


def hours(count):
    return pd.date_range("2010", periods=count, freq="h")


def long(days, assets):
    table = prices(days, assets).reset_index().melt("date", None, "ticker", "close")
    return table.set_index("date")


def with_gaps(days, assets):
    table = prices(days, assets)
    return table.mask(np.arange(days)[:, None] < np.arange(assets) * days // (2 * assets))


def european(table, path):
    text = table[::-1].to_csv(sep=";", decimal=",", date_format="%d.%m.%Y", na_rep="n/a")
    path.write_text(f"Schlusskurse für März\n\n{text}\nQuelle: Börse\n", "cp1252")


def thousands(table, path):
    (table * 100).to_csv(path, float_format="{:,.2f}".format, date_format="%m/%d/%Y")


def folder(table, path):
    path.mkdir()
    for name in table:
        fields = dict.fromkeys(["Open", "High", "Low", "Close", "Adj Close", "Volume"], table[name])
        pd.DataFrame(fields).to_csv(path / f"{name}.csv")


# form -> (its table, how it is saved, or None for the clean file itself)
FORMS = {
    "wide 700 x 50": (partial(prices, 700, 50), None),
    "wide 7,000 x 20": (partial(with_gaps, 7000, 20), None),
    "wide 800 x 500": (partial(prices, 800, 500), None),
    "wide 8,000 x 500": (partial(prices, 8000, 500), None),
    "hourly 10,000 x 50": (partial(prices, 10_000, 50), None),
    "hourly 100,000 x 50": (partial(prices, 100_000, 50), None),
    "wide 250 x 13,000": (partial(prices, 250, 13_000), None),
    "long 100,000 rows": (partial(long, 500, 200), None),
    "long 1,000,000 rows": (partial(long, 5000, 200), None),
    "European 5,000 x 200": (partial(with_gaps, 5000, 200), european),
    "thousands 5,000 x 200": (partial(prices, 5000, 200), thousands),
    "Parquet 5,000 x 200": (partial(prices, 5000, 200), pd.DataFrame.to_parquet),
    "Excel 1,000 x 100": (partial(prices, 1000, 100), pd.DataFrame.to_excel),
    "folder 5,000 x 50": (partial(prices, 5000, 50), folder),
}
SUFFIXES = {"Parquet": ".parquet", "Excel": ".xlsx", "folder": ""}


def files_of(form, place):
    """The file in that form, and the clean CSV files of the same table."""
    make, save = FORMS[form]
    table, path = make(), place / f"saved{SUFFIXES.get(form.split()[0], '.csv')}"
    (save or pd.DataFrame.to_csv)(table, path)
    if save is folder:
        return path, sorted(path.iterdir())
    if save is not None:
        table.to_csv(place / "clean.csv")
    return path, [path if save is None else place / "clean.csv"]


@pytest.fixture(scope="module", params=FORMS)
def saved(request, tmp_path_factory):
    return request.param, *files_of(request.param, tmp_path_factory.mktemp("prices"))


@pytest.mark.parametrize("contender", ["corrfast", "pandas.read_csv of the clean file"])
def test_reading(race, saved, contender):
    form, path, clean = saved
    ours = partial(cf.read_returns, path, quiet=True)
    race(
        form, contender, ours if contender == "corrfast" else lambda: [*map(pd.read_csv, clean)], 1
    )
