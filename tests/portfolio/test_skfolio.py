import numpy as np
import pytest
from numpy.testing import assert_allclose
from skfolio.cluster import HierarchicalClustering, LinkageMethod
from skfolio.optimization import HierarchicalRiskParity, MeanRisk
from skfolio.seriation import HierarchicalSeriation

import corrfast as cf
from tests import markets

RETURNS = markets.returns(200, 37) * np.linspace(0.5, 3, 37)


@pytest.mark.parametrize("method", ["single", "ward", "average", "complete"])
def test_hrp(method):
    clustering = HierarchicalClustering(linkage_method=LinkageMethod(method))
    seriation = HierarchicalSeriation(hierarchical_clustering_estimator=clustering)
    expected = HierarchicalRiskParity(seriation_estimator=seriation).fit(RETURNS)
    assert_allclose(cf.hrp_weights(np.cov(RETURNS.T), method, "scipy"), expected.weights_, 1e-9)


@pytest.mark.parametrize("long_only", [False, True])
def test_min_variance(long_only):
    expected = MeanRisk(min_weights=0 if long_only else None, max_weights=None).fit(RETURNS)
    weights = cf.min_variance_weights(np.cov(RETURNS.T), long_only)
    assert_allclose(weights, expected.weights_, atol=1e-4)  # its solver's accuracy


@pytest.mark.parametrize(("low", "high"), [(0.02, 0.035), (0, 0.04), (0.015, 1)])
def test_bounds(low, high):
    cov, limits = np.cov(RETURNS.T), {"min_weights": low, "max_weights": high}
    expected = HierarchicalRiskParity(**limits).fit(RETURNS).weights_
    assert_allclose(cf.hrp_weights(cov, "ward", "scipy", bounds=(low, high)), expected, 1e-9)
    expected = MeanRisk(**limits).fit(RETURNS).weights_
    assert_allclose(cf.min_variance_weights(cov, bounds=(low, high)), expected, atol=1e-4)
