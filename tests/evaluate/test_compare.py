import json

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy.spatial.distance import cdist
from scipy.stats import wasserstein_distance
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import StratifiedKFold, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import corrfast as cf
from corrfast.evaluate import scores, verdicts
from tests import markets

REAL = markets.correlations(300, 12)


@pytest.fixture(scope="module")
def against_calm():
    return cf.compare(REAL, markets.correlations(200, 12, seed=1, market=0.4))


def test_another_market_differs(against_calm):
    assert against_calm.size == 200
    assert against_calm.scores["auc"] > 0.95
    assert [against_calm.differs(name) for name in against_calm.scores] == [False] + [True] * 5
    row = against_calm.features.loc["mean"]
    assert row["differs"] and row["real_mean"] == pytest.approx(cf.pack(REAL).mean())


def test_the_same_market_is_within_noise():
    same = cf.compare(REAL, markets.correlations(300, 12, seed=1))
    assert not any(same.differs(name) for name in same.scores)
    assert same.features["differs"].sum() <= 3


def test_noise_grows_as_the_sample_shrinks(against_calm):
    few = cf.compare(REAL, REAL[:12])
    assert few.ranges["swd_network"][0] > against_calm.ranges["swd_network"][1]


def test_json_has_the_scores_on_top(against_calm):
    data = json.loads(json.dumps(against_calm.to_dict(), allow_nan=False))
    assert {name: data[name] for name in against_calm.scores} == against_calm.scores


def test_invalid_matrices_are_counted_and_scored_where_possible():
    generated = REAL[:40].copy()
    generated[:10] = [markets.indefinite(12, seed) for seed in range(10)]
    generated[10:20] = np.nan
    result = cf.compare(REAL, generated)
    assert (result.scores["valid"], result.size) == (0.5, 30)
    assert result.differs("valid")


def test_constant_matrices_can_be_scored():
    result = cf.compare(REAL[:20], np.tile(np.eye(12), (20, 1, 1)))
    assert result.scores["auc"] == 1 and np.isfinite(list(result.scores.values())).all()


@pytest.mark.parametrize(
    ("generated", "message"),
    [
        (markets.correlations(9, 5), "different sizes, 12 and 5 assets"),
        (REAL[:4], "generated side.*at least 5 measurable matrices, and there are 4"),
        (REAL * 0.01, "generated side.*covariance"),
    ],
)
def test_refusals(generated, message):
    with pytest.raises(ValueError, match=message):
        cf.compare(REAL, generated)


def test_windows_must_match():
    with pytest.raises(ValueError, match="windows of 252 and 126 days"):
        cf.compare(cf.profile(REAL, window=252), cf.profile(REAL, window=126))


def test_distances_against_their_definitions():
    a, b = np.random.default_rng(0).standard_normal((2, 400, 3))
    b += [0.5, 0, 0]
    assert_allclose(
        scores.feature_gaps(a, b), list(map(wasserstein_distance, a.T, b.T, strict=True))
    )
    # A shift of 1 projects on a random direction in three dimensions as 1/2.
    assert scores.sliced_wasserstein(a, a + np.array([1, 0, 0])) == pytest.approx(0.5, abs=0.03)
    expected = cross_val_score(
        make_pipeline(StandardScaler(), LogisticRegression()),
        np.vstack([a, b]),
        np.repeat([0, 1], 400),
        cv=StratifiedKFold(5, shuffle=True, random_state=0),
        scoring="roc_auc",
    )
    assert scores.classifier_auc(a, b) == pytest.approx(expected.mean(), abs=1e-3)


def test_scores_agree_with_the_referee():
    referee, prices = markets.referee(), markets.sp500_prices()
    real, other = (referee.draw(prices.loc[year:], 150, assets=40) for year in ("2000", "2006"))
    expected, found = referee.score(real, other), cf.compare(real, other)
    for name, value in found.scores.items():
        assert name == "auc_trees" or value == pytest.approx(
            expected[name], abs=3e-3 if name == "auc" else 1e-6
        )
    scored = found.features.query("group != 'extra'")
    assert_array_equal(scored.index[:5], list(expected["worst"]))


def test_the_real_side_from_prices_or_returns(tmp_path):
    prices = markets.prices(401, 30)
    prices.to_parquet(tmp_path / "prices.parquet")
    returns = cf.read_returns(tmp_path / "prices.parquet")
    generated = cf.profile(cf.sample_correlations(returns, 100, 8, 50, rng=5), window=50)
    result = cf.compare(tmp_path / "prices.parquet", generated)
    assert (result.real.n, result.real.window) == (8, 50) and not result.differs("auc")
    market = result.real.market
    assert (market["separate_windows"], market["period_days"]) == (8, 100)
    assert market["period_scores"]["auc"] > 0.6 and market["period_scores"]["auc_trees"] > 0.6
    assert "8 non-overlapping windows" in result.market_note
    assert cf.compare(returns.to_numpy(), generated).scores == result.scores
    with pytest.raises(ValueError, match="holds prices"):
        cf.compare(prices, generated)


def test_novelty_exposes_a_copier_that_relabels_its_assets():
    train, fresh = REAL[:100], REAL[200:]
    copier = cf.compare(fresh, cf.permute(train, np.roll(range(12), 5)), train=cf.pack(train))
    assert copier.scores["novelty"] < 1e-4 and "copies" in copier.headline.text

    def to_nearest(batch):
        return np.median(cdist(np.sort(batch.mean(2)), np.sort(train.mean(2))).min(1))

    honest = cf.compare(fresh, REAL[100:200], train=train).scores["novelty"]
    assert honest == pytest.approx(to_nearest(REAL[100:200]) / to_nearest(fresh), rel=1e-5)
    with pytest.raises(ValueError, match="not the training ones"):
        cf.compare(train, fresh, train=train)


def test_the_bundled_reference_is_the_market():
    real = markets.referee().draw(markets.sp500_prices().loc["2000":], 500, seed=7)
    assert not cf.compare("sp500", real).differs("auc")


def test_a_partial_copier_gets_a_warning():
    mixed = np.concatenate([REAL[:45], REAL[145:200]])
    assert "may be copies" in cf.compare(REAL[200:], mixed, train=REAL[:100]).headline.text


def test_the_drawn_real_side_is_fresh_whatever_the_seed():
    returns = pd.DataFrame(markets.returns(90, 30))
    train = cf.sample_correlations(returns, 2000, 5, 60, rng=0)
    assert cf.compare(returns, train[:9], train=train, window=60, rng=0).scores["novelty"] < 1e-4


def test_bad_real_matrices_excuse_no_generated_ones():
    real, generated = REAL[:60].copy(), REAL[60:120].copy()
    real[:30] = generated[:20] = np.nan
    assert cf.compare(real, generated).headline.text.startswith("33.3% of the generated")
    singular = markets.correlations(40, 12, days=6)
    assert not cf.compare(singular[:20], singular[20:]).differs("valid")
    assert cf.compare(singular, markets.noisy(singular, 0.1)).differs("valid")


@pytest.mark.parametrize(
    ("distance", "noise", "word"),
    [
        (0.05, 0.08, "matches"),
        (0.2, 0.08, "close"),
        (0.3, 0.08, "differs"),
        (0.3, 0.27, "too few to tell"),
        (0.3, 0.6, "too few to tell"),
        (1, 0.6, "differs"),
    ],
)
def test_verdicts(distance, noise, word):
    assert verdicts.verdict(distance, noise) == word
