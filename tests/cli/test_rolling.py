from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

from tests import markets


@pytest.fixture
def prices(corrfast):
    table = markets.prices(300, 5).rename(columns={"S1": "<b>$x^$"})
    table.iloc[:130, 0] = np.nan
    table.to_csv("prices.csv")
    return table


def test_facts_through_time(corrfast, prices):
    told = corrfast("rolling prices.csv -o facts.csv --html page.html --window 60")
    assert "12 windows of 60 rows to facts.csv and page.html" in told
    facts = pd.read_csv("facts.csv", index_col="date", parse_dates=True)
    assert facts["assets"].tolist() == [4] * 6 + [5] * 6
    for date, row in facts.iterrows():
        corr = np.log(prices).diff()[:date][-60:].dropna(axis=1).corr().to_numpy()
        assert_allclose(row["mean"], corr[np.triu_indices(len(corr), 1)].mean())
    page = Path("page.html").read_text()
    assert page.count("<img") == 5 and "<b>" not in page
    assert "3 windows" in corrfast("rolling prices.csv -o facts.parquet --step 20 --half-life 9")


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("", "name a table to write"),
        ("-o prices.csv", "input"),
        ("-o out.csv --step monthly", "'week', 'month'"),
        ("-o out.csv --step 0", "step must be at least 1"),
        ("-o out.csv --window 400", "longer than the 299"),
    ],
)
def test_mistakes(corrfast, prices, options, cause):
    assert cause in corrfast(f"rolling prices.csv {options}", fails=True)
    assert not Path("out.csv").exists()
