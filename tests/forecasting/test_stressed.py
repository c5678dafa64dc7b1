"""Stress tests and scenario matrices, as a risk manager uses them."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

import corrfast as cf
from tests import markets


@pytest.fixture(scope="module", params=["invented", "real"])
def market(request):
    """The returns, two banks, and a gold miner."""
    if request.param == "invented":
        return cf.example_returns(), "bank1", "bank2", "gold1"
    names = ["JPM", "BAC", "C", "WFC", "NEM", "XOM", "AAPL", "MSFT", "KO", "DUK", "JNJ", "WMT"]
    return markets.sp500_returns().loc[:"2024", names], "JPM", "BAC", "NEM"


def drawn_mean(outlook):
    return outlook.sample(400, rng=0, labelled=True).mean("path").to_pandas()


def test_the_users_own_structure_holds_under_stress(market):
    returns, bank, other, gold = market
    outlook = cf.forecast(returns)
    calm = drawn_mean(outlook)[bank]
    assert calm[other] > 0.65 and calm[gold] < 0.3
    for level in (0.5, 0.7, 0.9):
        crisis = outlook.stressed(mean_corr=level)
        assert cf.pack(crisis.correlation).mean() == pytest.approx(level)
        assert_allclose(np.diag(crisis.covariance), np.diag(outlook.covariance))
        drawn = drawn_mean(crisis)
        assert cf.pack(drawn).mean() == pytest.approx(level, abs=0.04)
        assert 1 - drawn[bank][other] < 0.6 * (1 - drawn[bank][gold])


def test_stress_raises_the_risk_of_a_book_of_banks(market):
    returns, bank, other, gold = market
    outlook = cf.forecast(returns)
    steps = [outlook, outlook.stressed(0.9), outlook.stressed(0.9, vol_scale=2)]
    for book in ({bank: 0.5, other: 0.5}, {bank: 0.4, other: 0.3, gold: 0.3}):
        risks = [step.risk(book, count=5000) for step in steps]
        for figure in ("volatility", "value_at_risk", "expected_shortfall", "drawdown"):
            assert (np.diff([getattr(risk, figure) for risk in risks]) > 0).all(), figure
        assert risks[2].volatility == pytest.approx(2 * risks[1].volatility)


def test_a_hedge_that_breaks(market):
    returns, bank, other, _ = market
    outlook, pair = cf.forecast(returns), {bank: 1, other: -1}
    broken = outlook.stressed(blocks=[([bank], [other], 0.2)])
    assert drawn_mean(broken)[bank][other] == pytest.approx(0.2, abs=0.06)
    assert broken.risk(pair).value_at_risk > 1.4 * outlook.risk(pair).value_at_risk


@pytest.mark.parametrize("labelled", [False, True])
def test_scenario_matrices_go_straight_into_the_other_calls(labelled):
    returns = cf.example_returns()
    outlook = cf.forecast(returns, 63)
    corr = outlook.sample(200, rng=0, labelled=labelled)
    cov = outlook.sample(200, rng=0, covariance=True, labelled=labelled)
    facts = cf.facts(corr)
    assert (facts["status"] == "ok").all()
    assert_allclose(facts["mean"], np.asarray(cf.pack(corr)).mean(1))
    real = cf.sample_correlations(returns, 200, 12, 63, rng=0, labelled=labelled)
    assert 0.4 < cf.compare(real, corr).scores["auc"] <= 1
    for weights in (cf.hrp_weights(cov), cf.min_variance_weights(cov, long_only=True)):
        assert_allclose(np.asarray(weights).sum(1), 1)
        assert outlook.risk(weights.mean(axis=0), count=100).volatility < outlook.risk().volatility


def test_scenario_matrices_with_an_absent_asset():
    cov = cf.forecast(markets.changing_universe()).sample(20, 0, covariance=True, labelled=True)
    assert (cf.min_variance_weights(cov)["S4"] == 0).all()
