from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_allclose

import corrfast as cf
from tests import markets

CORR = markets.return_table(90, 5).rename(columns={"S1": "EURUSD=X", "S2": "Banks, Inc"}).corr()


def test_blocks_and_a_level(corrfast):
    CORR.to_csv("corr.csv")
    first, second = (
        "--assets 'S0, EURUSD=X' --against '\"Banks, Inc\"' --level 0.9",
        "--assets S3 --against S4 --level -0.5",
    )
    corrfast(f"stress corr.csv -o out.xlsx {first} {second}")
    blocks = [(["S0", "EURUSD=X"], "Banks, Inc", 0.9), ("S3", "S4", -0.5)]
    found = cf.read_matrix("out.xlsx")
    assert list(found) == list(CORR) and found.loc["S3", "S4"] == -0.5
    assert_allclose(found, cf.stress(CORR, blocks=blocks), atol=1e-9)
    assert "to 0.700." in corrfast("stress corr.csv -o out.csv --mean-corr 0.7")


def test_a_matrix_without_names(corrfast):
    np.savetxt("corr.csv", CORR, delimiter=",")
    corrfast("stress corr.csv -o out.csv --assets 0,3 --level 0.8")
    assert np.loadtxt("out.csv", delimiter=",")[3, 0] == 0.8


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("", "give --mean-corr"),
        ("--assets S0,S3", "each block needs"),
        ("--assets S0,JPM --level 0.5", "no asset 'JPM'"),
        ("--assets S0,S3,S4 --level -0.6", "has block 1 (S0, S3, S4 against"),
    ],
)
def test_mistakes(corrfast, options, cause):
    CORR.to_csv("corr.csv")
    assert cause in corrfast(f"stress corr.csv -o out.csv {options}", fails=True)
    assert not Path("out.csv").exists()
