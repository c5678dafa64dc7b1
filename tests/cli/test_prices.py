"""Every command that takes prices reads the same files, with the same options."""

import csv
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import corrfast as cf
from corrfast.storage.npy import open_npy
from corrfast.storage.tables import save_table
from tests import markets

COMMANDS = {
    "estimate": "estimate {} -o out.npy --count 20",
    "profile": "profile {} -o out.profile --count 20",
    "compare": "compare {} batch.npy",
    "train": "train {} -o out.safetensors --kind mlp --steps 1",
}


@pytest.fixture
def folder(corrfast):
    """No day is past the 12th, and three assets have a split."""
    dates = pd.bdate_range("2020", periods=400, name="date")
    prices = markets.prices(100, 5).set_axis(dates[dates.day <= 12][:100])
    for asset in range(3):
        prices.iloc[30 + 20 * asset :, asset] /= 4
    Path("prices").mkdir()
    for name in prices:
        prices[name].rename("Close").to_csv(f"prices/{name}.csv", date_format="%d/%m/%Y")
    np.save("batch.npy", markets.correlations(20, 4))
    return "prices"


@pytest.mark.parametrize("command", COMMANDS)
def test_the_option_that_a_message_names_works(corrfast, folder, command, monkeypatch):
    told = []
    monkeypatch.setattr("corrfast.gan.training_data._MOST_DRAWN", 50)
    monkeypatch.setattr("corrfast.estimate.history.tell", told.extend)
    line = COMMANDS[command].format(folder)
    assert "--day-first or --month-first" in corrfast(line, fails=True) and not told
    corrfast(f"{line} --day-first")
    assert told[0].startswith("Read prices: prices from Close, 5 assets, 99 returns each")
    assert sum("Mended 3 splits (S0 on" in note for note in told) == 1


def test_estimate_fits_its_defaults_and_can_keep_splits(corrfast, folder):
    for flag, splits in (("", None), ("--keep-splits", "keep"), ("--mend-splits", "mend")):
        returns = cf.read_returns(folder, dayfirst=True, splits=splits)
        corrfast(f"estimate {folder} -o out.npy --count 9 --day-first {flag}")
        matrices, window = open_npy(Path("out.npy"))
        assert window == 49
        expected = cf.sample_correlations(returns, 9, rng=0)
        np.testing.assert_array_equal(matrices, expected)


def test_a_folder_of_matrices_is_not_taken_for_prices(corrfast):
    Path("matrices").mkdir()
    for i, matrix in enumerate(markets.correlations(3, 4)):
        pd.DataFrame(matrix, list("ABCD"), list("ABCD")).to_csv(f"matrices/{i}.csv")
    assert "3 ok" in corrfast("profile matrices -o out.profile")
    assert "not a price file" in corrfast("profile matrices -o out.profile --end 2020", fails=True)


def test_names_in_a_csv_are_not_formulas(tmp_path):
    names = ["=1+1", "+A", "-B", "@SUM(A1)", "\t=C", "BRK-B"]
    table = pd.DataFrame({"=name": names, "kind": pd.Categorical(names), "value": -1.5})
    save_table(tmp_path / "out.csv", [table[:2], table[2:]])
    header, *rows = csv.reader((tmp_path / "out.csv").read_text().splitlines())
    marked = [f"'{name}" for name in names[:-1]] + names[-1:]
    assert header[0] == "'=name" and rows == [[name, name, "-1.5"] for name in marked]
    save_table(tmp_path / "out.parquet", [table])
    assert list(pd.read_parquet(tmp_path / "out.parquet")["=name"]) == names


def test_check_lists_the_findings(corrfast, folder):
    shown = corrfast(f"check {folder} --day-first")
    assert shown.count("4-for-1 split") == 3 and "Mended 3 of 3: split 3." in shown
    assert "Mended 1 of 1" in corrfast(f"check {folder} --day-first --end 2020-05")
    corrfast(f"check {folder} --day-first --keep-splits -o found.csv")
    found = pd.read_csv("found.csv")
    assert list(found["asset"]) == ["S0", "S1", "S2"] and not found["mended"].any()
    markets.prices(30, 3).to_csv("clean.csv")
    assert corrfast("check clean.csv -o none.parquet").endswith("No findings.\n")


def test_commands_take_weeks_and_saved_returns(corrfast):
    prices = markets.prices(400, 4)
    prices.to_csv("prices.csv")
    weekly = cf.read_returns(prices, freq="weekly")
    weekly.to_csv("returns.csv")
    for source in ("prices.csv --freq weekly --calendar common", "returns.csv"):
        corrfast(f"estimate {source} -o out.npy --count 3")
        np.testing.assert_allclose(np.load("out.npy"), cf.sample_correlations(weekly, 3, rng=0))
