import json
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import corrfast as cf
from corrfast.storage.save_matrix import save_matrix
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
        ("facts prices.csv -o facts.csv", "prices.csv: it is not one square matrix"),
        ("repair small.npy -o fixed.csv", "can hold one matrix, and small.npy has 20"),
        ("repair covariances.npy -o fixed.npy", "covariance"),
        ("sample sp500 --count 1 --assets 50001 -o a.npy", "over the limit of 50,000"),
        ("compare small.npy prices.csv", "expected matrices, got returns"),
    ],
)
def test_mistakes_get_one_line_and_no_file(corrfast, line, message):
    before = set(Path().iterdir())
    error = corrfast(line, fails=True)
    assert message in error and "\n" not in error
    assert set(Path().iterdir()) == before


@pytest.mark.parametrize("given", ["csv", "xlsx"])
@pytest.mark.parametrize("wanted", ["csv", "xlsx"])
def test_repair_keeps_the_names_and_says_what_moved(corrfast, given, wanted):
    matrix = cf.read_matrix(Path(__file__).parents[1] / "awkward" / "matrix.csv")
    save_matrix(Path(f"corr.{given}"), matrix)
    told = corrfast(f"repair corr.{given} -o fixed.{wanted}").splitlines()
    expected = cf.nearest(matrix)
    pd.testing.assert_frame_equal(cf.read_matrix(f"fixed.{wanted}"), expected, rtol=1e-14)
    assert told[0].endswith("1 needed repair.")
    assert told[2] == f"  QQA and QQB: 0.9 to {expected.loc['QQA', 'QQB']:.4g}"
    assert "1 ok" in corrfast(f"facts fixed.{wanted} -o facts.csv")
    assert "1 ok" in corrfast(f"profile fixed.{wanted} -o fixed.profile")


def test_repair_of_triangles_and_of_covariances(corrfast):
    broken = markets.noisy(markets.correlations(6, 5), 0.4).clip(-1, 1).reshape(2, 3, 5, 5)
    np.save("packed.npy", cf.pack(broken))
    corrfast("repair packed.npy -o fixed.npy")
    np.testing.assert_allclose(np.load("fixed.npy"), cf.pack(cf.nearest(broken)), atol=1e-12)
    np.save("large.npy", 9 * broken)
    corrfast("repair large.npy -o fixed.npy --covariance")
    np.testing.assert_allclose(np.load("fixed.npy"), 9 * cf.nearest(broken), atol=1e-9)


@pytest.mark.parametrize("broken", [None, lambda *_: np.zeros(2) + np.zeros(3)])
def test_a_fault_of_ours_shows_its_traceback(corrfast, monkeypatch, broken):
    np.save("batch.npy", np.eye(3))
    monkeypatch.setattr("corrfast.evaluate.facts.measure", broken)
    with pytest.raises((TypeError, ValueError), match=r"not callable|broadcast"):
        corrfast("facts batch.npy -o facts.csv")
