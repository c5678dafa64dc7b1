"""Open, high, low and close are known by their numbers, and separate assets are not."""

from itertools import permutations

import numpy as np
import pandas as pd
import pytest

import corrfast as cf
from tests import markets
from tests.market.expected import assert_returns_of, read

LANGUAGES = {
    "Czech": ["Den", "Otevření", "Nejvyšší", "Nejnižší", "Závěr", "Objem"],
    "Dutch": ["Dag", "Opening", "Hoog", "Laag", "Slot", "Volume"],
    "Korean": ["날짜", "시가", "고가", "저가", "현재가", "거래량"],
    "half English": ["Date", "Open", "High", "Low", "Final", "Volume"],
    "letters": ["t", "o", "h", "l", "c", "v"],
}


def bars(days=60, seed=0, words=LANGUAGES["Czech"]):
    """From a walk of twenty steps a day, three of them overnight."""
    rng = np.random.default_rng(seed)
    walk = 80 * np.exp(rng.normal(0, 0.004, days * 20).cumsum()).reshape(days, 20)[:, 2:]
    fields = [walk[:, 0], walk.max(1), walk.min(1), walk[:, -1], rng.lognormal(12, 0.4, days) // 1]
    dates = pd.bdate_range("2023-01-02", periods=days, name=words[0])
    return pd.DataFrame(np.transpose(fields), dates, words[1:]).round(2)


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("days", [15, 60, 1500])
def test_bars_in_any_language(language, days, tmp_path):
    table = bars(days, days, LANGUAGES[language])
    table[::-1].to_csv(tmp_path / "QQA.csv")
    returns = read(tmp_path / "QQA.csv")
    assert list(returns.columns) == ["QQA"]
    assert_returns_of(returns, table.iloc[:, [3]])


@pytest.mark.parametrize("fields", [(0, 1, 2, 3), (1, 2, 3), (1, 2, 3, 4), (3, 4)])
def test_bars_in_any_order_of_columns_and_rows(fields):
    for seed, order in enumerate(permutations(fields)):
        table = bars(seed=seed)
        shuffled = table.iloc[:, list(order)].sample(frac=1, random_state=seed)
        assert_returns_of(read(shuffled), table.iloc[:, [3]])


@pytest.mark.parametrize("unit", ["s", "ms", "us"])
def test_bars_without_a_header_in_unix_time(unit, tmp_path):
    table = bars()
    stamps = (table.index - pd.Timestamp(0)) // pd.Timedelta(1, unit)
    table.set_axis(stamps).to_csv(tmp_path / "QQA.csv", header=False)
    assert_returns_of(read(tmp_path / "QQA.csv"), table.iloc[:, [3]])


def test_an_adjusted_close_is_known_by_its_numbers():
    table = bars()
    adjusted = table["Závěr"] * np.where(np.arange(60) < 30, 0.96, 1)
    assert_returns_of(read(table.assign(Upravená=adjusted)), adjusted.to_frame())


@pytest.mark.parametrize("layout", ["long", "two rows", "swapped", "joined", "field first"])
def test_bars_of_several_assets(layout, tmp_path):
    wide = pd.concat({name: bars(seed=i) for i, name in enumerate(["QQA", "QQB", "QQC"])}, axis=1)
    table = {
        "long": wide.stack(0, future_stack=True).rename_axis(["Den", "Akcie"]),
        "two rows": wide,
        "swapped": wide.swaplevel(axis=1).sort_index(axis=1),
        "joined": wide.set_axis(wide.columns.map("{0[0]}.IS {0[1]}".format), axis=1),
        "field first": wide.set_axis(wide.columns.map("{0[1]}_{0[0]}".format), axis=1),
    }[layout]
    table.to_csv(tmp_path / "prices.csv")
    returns = read(tmp_path / "prices.csv")
    assert [name[:3] for name in returns] == ["QQA", "QQB", "QQC"]
    assert_returns_of(returns, wide.xs("Závěr", axis=1, level=1))


def test_the_options_that_overrule_the_numbers():
    table = bars()
    assert_returns_of(read(table, column="Otevření"), table.iloc[:, [0]])
    assert list(read(table.iloc[:, :4], bars=False).columns) == list(table.columns[:4])
    unnamed = pd.concat([table, bars(seed=1)], axis=1).set_axis(list("ABCDEFGHIJ"), axis=1)
    with pytest.raises(ValueError, match=r"several assets.*bars=False"):
        read(unnamed)


@pytest.mark.parametrize("days", [8, 15, 30, 250])
def test_assets_that_start_together_are_no_bar(days):
    for seed in range(40):
        prices = markets.prices(days, 3 + seed % 6, seed).round(2)
        assert read(prices).shape[1] == prices.shape[1]


def test_a_curve_of_futures_is_no_bar():
    rng = np.random.default_rng(0)
    slope = 0.01 + rng.normal(0, 0.0003, (120, 1)).cumsum(0)
    curve = markets.prices(120, 1).to_numpy() * np.exp(
        slope * np.arange(5) + rng.normal(0, 0.0005, (120, 5))
    )
    prices = pd.DataFrame(curve, markets.prices(120, 1).index, [f"CL{i}" for i in range(5)])
    assert cf.read_returns(prices).shape[1] == 5
