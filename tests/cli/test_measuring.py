import json
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import corrfast as cf
from tests import markets


@pytest.fixture(autouse=True)
def files(corrfast):
    markets.prices(780, 15).to_csv("prices.csv")
    np.save("small.npy", markets.correlations(20, 4))
    np.save("covariances.npy", markets.correlations(20, 4) * 0.01)


def test_from_prices_to_a_comparison(corrfast):
    options = "--count 40 --assets 10 --window 60"
    assert "2021-01-01 to 2021-12-31" in corrfast(
        f"estimate prices.csv -o a.npy {options} --start 2021 --end 2021"
    )
    corrfast(f"estimate prices.csv -o b.npy {options} --seed 1")
    expected = cf.sample_correlations(cf.read_returns("prices.csv"), 40, 10, 60, rng=1)
    np.testing.assert_array_equal(np.load("b.npy"), expected)

    for name, read in (("facts.csv", pd.read_csv), ("facts.parquet", pd.read_parquet)):
        assert "40 ok" in corrfast(f"facts b.npy -o {name} --window 60")
        pd.testing.assert_frame_equal(read(name), cf.facts(expected, 60), check_dtype=False)

    scores = json.loads(corrfast("compare a.npy b.npy --json"))
    table = corrfast("compare a.npy b.npy")
    assert f"{scores['swd_network']:.3f}" in table and "cophenetic_average" in table


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("estimate absent.csv -o a.npy", "absent.csv: No such file"),
        ("estimate prices.csv -o a.npy --assets 100", "only 15 usable"),
        ("estimate prices.csv -o a.npy --start 2040", "run from 2020-01-02"),
        ("estimate prices.csv -o a.npy --end soon", "--end must look like"),
        ("estimate prices.csv -o prices.csv", "must end in .npy"),
        ("facts small.npy -o absent/facts.csv", "does not exist"),
        ("facts covariances.npy -o facts.csv", "covariance"),
        ("compare small.npy prices.csv", "expected matrices, got returns"),
    ],
)
def test_mistakes_get_one_line_and_no_file(corrfast, line, message):
    before = set(Path().iterdir())
    error = corrfast(line, fails=True)
    assert message in error and "\n" not in error
    assert set(Path().iterdir()) == before
