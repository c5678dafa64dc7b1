import numpy as np
import pytest

import corrfast as cf
from corrfast import gan
from corrfast.gan.share_classes import find_classes
from tests import markets


def test_a_share_class_is_like_those_in_the_returns():
    returns = markets.returns(300, 30)
    returns[:, 1] = returns[:, 0] + 0.14 * returns[:, 0].std() * np.random.default_rng(
        1
    ).standard_normal(300)
    model = gan.train(returns, window=150, assets=12, steps=1, rng=0, progress=False)
    sides = cf.sample_correlations(returns, 3000, 12, 150, rng=0), model.sample(3000, rng=0)
    real, drawn = (cf.pack(side).max(1) for side in sides)
    assert (drawn > 0.96).mean() == pytest.approx((real > 0.96).mean(), abs=0.07)
    assert np.median(drawn[drawn > 0.96]) == pytest.approx(np.median(real[real > 0.96]), abs=0.004)
    real, drawn = (cf.facts(side).query("entry_max > 0.96").max_weight.median() for side in sides)
    assert drawn < 1.5 * real  # the spread between two classes is no free hedge


def test_a_tight_sector_has_no_share_classes():
    corr = markets.equicorrelated(5, 0.97)[None]
    assert not find_classes(corr).any()
    corr[0, 0, 1] = corr[0, 1, 0] = 0.997
    np.testing.assert_allclose(find_classes(corr), [[1, np.log(0.003)]])
