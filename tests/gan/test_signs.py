"""Markets with negative correlations."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

import corrfast as cf
from corrfast import gan
from corrfast.gan.backend import Backend
from corrfast.gan.mirrors import mirrored_shares
from corrfast.gan.pinning import pin_level
from tests import markets

SIGNS = np.resize([1, -1], 12)


def flipped(corr):
    return corr * np.outer(SIGNS, SIGNS)


@pytest.fixture(scope="module")
def mirrored(tmp_path_factory):
    real = flipped(gan.load("sp500").sample(600, 12, rng=0))
    path = tmp_path_factory.mktemp("signs") / "model"
    gan.train(real, steps=2, start="sp500", device="cpu", rng=0, progress=False).save(path)
    return path


def test_a_market_with_half_of_its_signs_flipped_is_learnt(mirrored):
    fresh = flipped(gan.load("sp500").sample(600, 12, rng=1))
    assert cf.compare(fresh, gan.load(mirrored).sample(600, rng=2)).scores["auc"] < 0.62


@pytest.mark.parametrize("assets", [2, 5, 12])
def test_a_negative_mean_is_hit(mirrored, assets, device):
    model = gan.load(mirrored, device)
    levels = np.linspace(*model.mean_corr_range, 200)
    assert levels[0] < -0.03
    drawn = model.sample(200, assets, mean_corr=levels, rng=0)
    assert_allclose(cf.pack(drawn).mean(1), levels, atol=1.1e-5)
    assert np.linalg.eigvalsh(drawn.astype(np.float64)).min() > 0
    returns = model.sample_returns(200, assets=assets, mean_corr=levels, rng=0)
    assert_allclose([np.corrcoef(each.T) for each in returns], drawn, atol=2e-4)


def test_a_mean_that_no_matrix_has_is_refused(mirrored):
    with pytest.raises(ValueError, match=r"always above -0\.0101"):
        gan.load(mirrored).batches(3, 100, mean_corr=-0.02)


def test_a_mean_that_is_missed_is_an_error():
    corr = markets.correlations(2, 12).astype(np.float32)
    with pytest.raises(ValueError, match=r"mean_corr=-0\.2 cannot be reached"):
        pin_level(corr, np.array([0.3, -0.2]), Backend(0))


def test_groups_that_oppose_each_other_are_no_mirrors():
    rng = np.random.default_rng(0)
    groups = rng.standard_normal((50, 2, 300))
    groups[:, 1] -= 0.7 * groups[:, 0]
    series = groups.repeat(6, 1) + 0.7 * rng.standard_normal((50, 12, 300))
    corr = np.array([np.corrcoef(each) for each in series])
    assert corr[:, :6, 6:].mean() < -0.3 and not mirrored_shares(corr).any()
    assert not mirrored_shares(markets.correlations(50, 12)).any()
    assert np.median(mirrored_shares(flipped(markets.correlations(50, 12)))) == 0.5
