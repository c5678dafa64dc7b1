import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import special, stats

import corrfast as cf


@pytest.mark.parametrize(("assets", "eta"), [(2, 0.3), (3, 1), (3, 3), (7, 0.5), (12, 10)])
def test_every_correlation_has_the_beta_law(isa, assets, eta):
    draws = cf.lkj(20_000, assets, eta, rng=0)
    shape = eta - 1 + assets / 2
    law = stats.beta(shape, shape, loc=-1, scale=2)
    for i, j in {(1, 0), (assets - 1, 0), (assets - 1, assets - 2), (assets // 2, 0)}:
        assert stats.kstest(draws[:, i, j], law.cdf).pvalue > 1e-3


def test_the_joint_law_has_the_right_determinant():
    """The determinant is a product of independent Beta variables, one for each row."""
    assets, eta = 6, 2.5
    logs = np.linalg.slogdet(cf.lkj(50_000, assets, eta, rng=1))[1]
    whole = eta + (assets - 1) / 2
    expected = (special.digamma(whole - np.arange(assets) / 2) - special.digamma(whole)).sum()
    assert logs.mean() == pytest.approx(expected, abs=4 * stats.sem(logs))


@given(st.integers(0, 30), st.integers(1, 40), st.floats(-8, 12).map(np.exp), st.integers(0, 99))
def test_draws_are_correlation_matrices_with_the_factors_given(isa, count, assets, eta, seed):
    draws, roots = (cf.lkj(count, assets, eta, seed, cholesky=flag) for flag in (False, True))
    assert draws.shape == (count, assets, assets)
    np.testing.assert_array_equal(draws, draws.mT)
    np.testing.assert_array_equal(roots, np.tril(roots))
    assert (np.einsum("kii->ki", draws) == 1).all()
    assert (np.einsum("kii->ki", roots) >= 0).all()
    np.testing.assert_allclose(roots @ roots.mT, draws, atol=1e-14)


def test_the_seed_alone_decides_and_no_draw_repeats():
    one, two = (cf.lkj(400_000, 3, 2, rng=5, workers=workers) for workers in (1, 2))
    np.testing.assert_array_equal(one, two)
    assert len(np.unique(one[:, 1, 0])) == len(one)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [((-1, 3, 1), "count"), ((1, 0, 1), "assets"), ((1, 10**6, 1), "at most 2,000")]
    + [((1, 3, eta), "eta") for eta in (0, -1, np.nan, np.inf, "1")],
)
def test_bad_arguments_are_named(arguments, cause):
    with pytest.raises(ValueError, match=cause):
        cf.lkj(*arguments)
