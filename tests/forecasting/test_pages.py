import html
import re

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

import corrfast as cf
from corrfast.forecasting import figures
from tests import markets

NAMES = ["<script>alert(1)</script>", "$\\oops{$", "\u30c8\u30e8\u30bf", "x" * 300, "gone", "S5"]


def words(path):
    return " ".join(html.unescape(re.sub("<[^>]*>", " ", path.read_text())).split())


def test_the_page_shows_the_books_own_figures(tmp_path, monkeypatch):
    drawn, plot = {}, figures.plot_outlook

    def spy(ax, past, reach, draws, title):
        drawn[title] = past, draws
        plot(ax, past, reach, draws, title)

    monkeypatch.setattr(figures, "plot_outlook", spy)
    table, path = markets.changing_universe().set_axis(NAMES, axis=1), tmp_path / "page.html"
    outlook, book = cf.forecast(table).stressed(0.6, 2), pd.Series([3e5, -1e5, 2e5, 1e5], NAMES[:4])
    risk, text = outlook.save_html(path, book, 0.975, name="<b>"), words(path)
    assert risk.value_at_risk == outlook.risk(book, 0.975).value_at_risk
    for expected in (
        "Stressed forecast for <b>",
        "a mean correlation of 0.6; volatilities times 2",
        f"2.5% chance of losing {risk.value_at_risk:,.0f} or more in 21 days",
        f"whole book 500,000 {risk.volatility * 252**0.5:,.0f} {risk.expected_shortfall:,.0f}",
        f"S5 0 {(252 * outlook.covariance['S5']['S5']) ** 0.5:.1%}",
        "hardly traded of late: gone",
        NAMES[0],
    ):
        assert expected in text
    assert "<script>" not in path.read_text() and path.read_text().count("<img") == 5

    past, _ = drawn["Yearly volatility"]
    daily = table[NAMES[:4]] @ book  # unknown until the first asset is listed
    assert_allclose(past, np.sqrt(252 * (daily**2).rolling(21).mean()[past.index]), equal_nan=False)
    assert past.index[-1] == table.index[-1]
    assert np.mean(drawn["Mean correlation"][1]) == pytest.approx(0.6, abs=0.05)


@pytest.mark.parametrize(
    ("table", "horizon", "images"),
    [
        (markets.returns(63, 1), 252, 2),
        (cf.example_returns(100, 2).to_period("D"), 1, 4),
        (cf.example_returns(70, 65).rename(index=lambda day: f"{day:%a %j}"), 5, 6),
    ],
    ids=["one asset", "one day", "many assets"],
)
def test_pages_at_the_corners(tmp_path, table, horizon, images):
    cf.forecast(table, horizon).save_html(path := tmp_path / "page.html", count=200)
    assert path.read_text().count("<img") == images and "nan" not in words(path)


@pytest.mark.parametrize(("days", "assets", "images"), [(130, 1, 3), (200, 3, 4)])
def test_the_backtests_page(tmp_path, days, assets, images):
    record = cf.backtest(markets.returns(days, assets), 42, count=99)
    record.save_html(path := tmp_path / "page.html")
    assert f"log score gain {record.scores.gain['forecast']:z.1f} " in words(path)
    assert record.notes[0] in words(path) and "Too few forecasts" in words(path)
    assert path.read_text().count("<img") == images and "nan" not in words(path)


def test_a_refused_book_leaves_the_old_page(tmp_path):
    (path := tmp_path / "page.html").write_text("old")
    with pytest.raises(ValueError, match="no such column"):
        cf.forecast(cf.example_returns(99)).save_html(path, {"oil1": 1})
    assert path.read_text() == "old"
