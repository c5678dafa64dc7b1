import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from scipy.cluster import hierarchy
from scipy.spatial.distance import squareform

import corrfast as cf
from tests import markets, oracles

pytestmark = pytest.mark.usefixtures("isa")
every_method = pytest.mark.parametrize("method", ["ward", "single", "complete", "average"])
every_distance = pytest.mark.parametrize("distance", ["linear", "sqrt"])
SIZES = [2, 3, 5, 8, 17, 64, 100]


def path_length(order, corr, distance):
    order = np.asarray(order)
    return squareform(oracles.distances(corr, distance))[order[..., :-1], order[..., 1:]].sum(-1)


@pytest.mark.parametrize("n", SIZES)
def test_mst_is_networkx_tree(n, dtype):
    batch = markets.correlations(3, n).astype(dtype)
    for corr, edges, degrees in zip(batch, cf.mst(batch), cf.mst_degrees(batch), strict=True):
        tree = oracles.spanning_tree(corr)
        assert set(map(frozenset, edges.tolist())) == set(map(frozenset, tree.edges))
        assert degrees.tolist() == [tree.degree[i] for i in range(n)]


@pytest.mark.parametrize("n", [2, 3, 9, 30])
def test_mst_with_ties_and_twins_is_a_minimal_tree(n):
    batch = markets.awkward(n)
    for corr, edges in zip(batch, cf.mst(batch), strict=True):
        tree = nx.Graph(edges.tolist())
        assert len(tree) == n and nx.is_tree(tree)
        expected = sorted(corr[edge] for edge in oracles.spanning_tree(corr).edges)
        assert_allclose(np.sort(corr[tuple(edges.T)]), expected, atol=1e-15)


def test_mst_ties_go_to_the_first_asset():
    assert cf.mst(np.ones((4, 4))).tolist() == [[0, 1], [0, 2], [0, 3]]


@every_method
@every_distance
def test_linkage_and_cophenetic_match_scipy(method, distance, dtype):
    for n in [*SIZES, 300]:
        batch = markets.correlations(2, n).astype(dtype)
        fits = cf.cophenetic(batch, method, distance)
        assert fits.dtype == dtype
        for corr, merges, fit in zip(batch, cf.linkage(batch, method, distance), fits, strict=True):
            condensed = oracles.distances(corr, distance)
            assert_allclose(merges, hierarchy.linkage(condensed, method), rtol=1e-12)
            expected = hierarchy.cophenet(merges, condensed)[0] if n > 2 else np.nan
            assert_allclose(fit, expected, atol=1000 * np.finfo(dtype).eps)


@every_method
def test_linkage_matches_fastcluster(method):
    fastcluster = pytest.importorskip("fastcluster")  # other platforms lack its wheels
    for n in [*SIZES, 300]:
        corr = markets.correlations(1, n)[0]
        expected = fastcluster.linkage(oracles.distances(corr, "sqrt"), method)
        assert_allclose(cf.linkage(corr, method, "sqrt"), expected, rtol=1e-12)


@pytest.mark.parametrize("method", ["single", "complete", "average"])
@every_distance
def test_linkage_breaks_ties_as_scipy_does(method, distance):
    for n in (3, 10, 37, 203):
        batch = markets.awkward(n).round(12)
        for corr, merges in zip(batch, cf.linkage(batch, method, distance), strict=True):
            assert_array_equal(merges, hierarchy.linkage(oracles.distances(corr, distance), method))


@every_distance
def test_ward_with_ties_always_merges_a_nearest_pair(distance):
    batch = markets.awkward(13)
    for corr, merges in zip(batch, cf.linkage(batch, "ward", distance), strict=True):
        squares = squareform(oracles.distances(corr, distance)) ** 2

        def ward_squared(a, b, squares=squares):
            across, in_a, in_b = (squares[np.ix_(x, y)].mean() for x, y in ((a, b), (a, a), (b, b)))
            return len(a) * len(b) / (len(a) + len(b)) * (2 * across - in_a - in_b)

        clusters = {i: [i] for i in range(13)}
        for node, (x, y, height, size) in enumerate(merges, 13):
            least = min(
                ward_squared(a, b) for a in clusters.values() for b in clusters.values() if a != b
            )
            a, b = clusters.pop(int(x)), clusters.pop(int(y))
            assert_allclose([height**2, ward_squared(a, b)], least, atol=1e-12)
            clusters[node] = a + b
            assert size == len(a + b)


@every_method
@given(
    st.integers(2, 10), st.integers(0, 10**6), st.sampled_from(["linear", "sqrt"]), st.booleans()
)
def test_optimal_order_is_the_best_of_all(method, n, seed, distance, ties):
    corr = markets.indefinite(n, seed).round(1 if ties else 15)
    orders = oracles.orders_of(cf.linkage(corr, method, distance))
    order = cf.leaf_order(corr, method, distance)
    assert tuple(order) in orders
    assert_allclose(path_length(order, corr, distance), path_length(orders, corr, distance).min())


@every_method
def test_optimal_order_at_full_size_matches_a_plain_recursion(method):
    corr = markets.correlations(1, 70)[0]
    gaps = squareform(oracles.distances(corr, "linear"))
    paths = {i: ([i], np.zeros((1, 1))) for i in range(70)}
    for node, (x, y) in enumerate(cf.linkage(corr, method)[:, :2].astype(int), 70):
        (a, in_a), (b, in_b) = paths[x], paths[y]
        across = ((in_a[:, :, None] + gaps[np.ix_(a, b)]).min(1)[:, :, None] + in_b).min(1)
        paths[node] = a + b, np.block([[in_a + np.inf, across], [across.T, in_b + np.inf]])
    assert_allclose(path_length(cf.leaf_order(corr, method), corr, "linear"), paths[138][1].min())


@every_method
@every_distance
def test_scipy_and_tree_orders(method, distance):
    for n in SIZES:
        batch = markets.correlations(4, n)
        if method != "ward":
            batch = np.concatenate([batch, batch.round(2)])
        orders = (cf.leaf_order(batch, method, distance, kind) for kind in ("scipy", "tree"))
        for corr, scipy_order, tree_order in zip(batch, *orders, strict=True):
            condensed = oracles.distances(corr, distance)
            merges = hierarchy.linkage(condensed, method)
            assert_array_equal(tree_order, hierarchy.leaves_list(merges))
            flipped = hierarchy.optimal_leaf_ordering(merges, condensed)
            assert_array_equal(scipy_order, hierarchy.leaves_list(flipped))


@every_method
@pytest.mark.parametrize("kind", ["optimal", "scipy", "tree"])
def test_orders_of_awkward_matrices_are_permutations(method, kind):
    assert (np.sort(cf.leaf_order(markets.awkward(41), method, order=kind)) == np.arange(41)).all()


@every_method
def test_a_constant_matrix_has_no_cophenetic_correlation(method):
    assert np.isnan(cf.cophenetic(markets.equicorrelated(23, 0.3), method))


def test_one_asset():
    one = np.ones((1, 1))
    assert cf.mst(one).shape == (0, 2)
    assert cf.linkage(one).shape == (0, 4)
    assert cf.mst_degrees(one).tolist() == cf.leaf_order(one).tolist() == [0]
    assert cf.leaf_order(one, order="scipy").tolist() == [0]
    assert np.isnan(cf.cophenetic(one))


def test_unknown_options_list_the_known_ones():
    with pytest.raises(ValueError, match=r"method must be one of 'ward'.*not 'median'"):
        cf.linkage(np.eye(3), "median")
    with pytest.raises(ValueError, match="order must be one of"):
        cf.leaf_order(np.eye(3), order="best")
