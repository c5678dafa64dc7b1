import numpy as np
import pytest
from numpy.testing import assert_allclose

import corrfast as cf
from tests import markets

WRITERS = {
    "plain.csv": lambda table, path: table.to_csv(path),
    "newest_first.csv": lambda table, path: table[::-1].to_csv(path),
    "windows.CSV": lambda table, path: table.to_csv(
        path, encoding="utf-8-sig", lineterminator="\r\n"
    ),
    "indexed.parquet": lambda table, path: table.to_parquet(path),
    "date_column.parquet": lambda table, path: table.reset_index().to_parquet(path, index=False),
}


@pytest.mark.parametrize("name", WRITERS)
def test_returns_and_gaps(name, tmp_path):
    prices = markets.prices(30, 3).set_axis(["NA", "0700", "C"], axis=1)
    prices.iloc[10, 1] = np.nan
    WRITERS[name](prices, tmp_path / name)
    returns = cf.read_returns(tmp_path / name)
    assert list(returns.columns) == ["NA", "0700", "C"]
    assert list(returns.index) == list(prices.index[1:])
    assert_allclose(returns, np.log(prices).diff()[1:], atol=1e-13)
    assert np.flatnonzero(returns["0700"].isna()).tolist() == [9, 10]
    assert_allclose(cf.read_returns(tmp_path / name, log=False), np.expm1(returns), atol=1e-13)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("date,A\n2024-01-01,1\n2024-01-02,0\n", "A on 2024-01-02 is 0; prices must be positive"),
        ("date,A\n2024-01-01,1\n2024-01-02,halted\n", "A on 2024-01-02 is 'halted'"),
        ("date,A\n2024-01-01,1\n2024-01-01,2\n", "2024-01-01.*more than one row"),
        ("date,A\n01/02/2024,1\n02/02/2024,2\n", "must hold dates.*'01/02/2024'"),
        ("A,B\n1.5,2\n1.6,3\n", "must hold dates"),
        ("date;A\n2024-01-01;1\n2024-01-02;2\n", "comma-separated"),
        ("", "prices.csv"),
    ],
)
def test_files_that_cannot_be_trusted(text, message, tmp_path):
    (tmp_path / "prices.csv").write_text(text)
    with pytest.raises(ValueError, match=message):
        cf.read_returns(tmp_path / "prices.csv")
