import networkx as nx
import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import special, stats
from scipy.cluster import hierarchy

import corrfast as cf
from corrfast.engine import native, simulation
from tests import markets, oracles

pytestmark = pytest.mark.usefixtures("isa")


def normals(seed, size, workers=1):
    out = np.full(size, np.nan, np.float32)
    simulation.fill_normal(seed, out, workers)
    return out


def test_normals_are_normal_and_independent():
    values = normals(1, 2_000_003).astype(np.float64)
    assert stats.kstest(values, "norm").pvalue > 1e-3
    assert np.mean(np.abs(values) > 4) == pytest.approx(2 * stats.norm.sf(4), rel=0.3)
    for lag in (1, 16, 32, 1 << 18):
        for power in (1, 2):
            assert abs(np.corrcoef(values[lag:] ** power, values[:-lag] ** power)[0, 1]) < 0.003
    assert abs(np.corrcoef(values, normals(2, len(values)))[0, 1]) < 0.003


def test_normals_depend_on_the_seed_alone(monkeypatch):
    found = normals(7, 600_001, workers=3)
    monkeypatch.setattr(native, "kernels", native.load(native.RUNNABLE[0]))
    assert_allclose(found, normals(7, 600_001), atol=1e-5)


@pytest.mark.parametrize(("n", "days"), [(1, 5), (7, 3), (37, 300)])
def test_correlations_of_series(n, days):
    series = np.float32([markets.returns(days, n, seed).T + 0.1 for seed in range(3)])
    out = np.empty((3, n, n), np.float32)
    simulation.correlate_series(series.copy(), 0.25, out, 2)
    expected = [(np.corrcoef(each) + 0.25 * np.eye(n)) / 1.25 for each in series]
    assert_allclose(out, expected, atol=1e-5)


@pytest.mark.parametrize(("size", "inputs", "outputs"), [(1, 1, 1), (7, 10, 31), (23, 64, 70)])
def test_dense_layers(size, inputs, outputs):
    rng = np.random.default_rng(0)
    shapes = (3, size, inputs), (inputs, outputs), (5, outputs), (2, 3, 1, outputs)
    rows, matrix, biases, film = (3 * rng.standard_normal(shape, np.float32) for shape in shapes)
    found = simulation.dense_layer(rows, matrix, biases[0], None, None, False)
    assert_allclose(found, rows @ matrix + biases[0], atol=1e-4)
    kinds = rng.integers(5, size=(3, size))
    values = (rows @ matrix + biases[kinds]) * film[0] + film[1]
    found = simulation.dense_layer(rows, matrix, biases, kinds, tuple(film), True)
    assert_allclose(found, values * special.expit(values), rtol=1e-5, atol=5e-4)


@pytest.mark.parametrize("n", [2, 5, 37])
def test_neighbours_and_merge_steps(n):
    batch = markets.correlations(3, n).astype(np.float32)
    ranked = np.argsort(3 * np.eye(n) - batch, kind="stable")
    assert_array_equal(simulation.neighbours(batch, 4, 1), ranked[..., : min(4, n - 1)])
    for corr, steps, pairs, heights in zip(
        batch, *simulation.merge_steps(batch, "average", 1), strict=True
    ):
        merges = hierarchy.linkage(oracles.distances(corr, "sqrt"), "average")
        assert_allclose(heights[steps], hierarchy.cophenet(merges), rtol=1e-6)
        assert_array_equal(pairs, np.bincount(steps))


def test_tree_shapes():
    batch = markets.correlations(3, 25)
    for corr, shape in zip(batch, simulation.tree_shape(batch, 0.01, 1)[0], strict=True):
        tree = oracles.spanning_tree(corr)
        degrees = np.array([degree for _, degree in tree.degree])
        moments = np.mean([degrees == 1, degrees == 2, degrees**2], axis=1)
        assert_allclose(shape, [*moments, nx.average_shortest_path_length(tree)], rtol=1e-6)


def test_tree_slopes_give_the_change_in_the_expected_shape():
    rng = np.random.default_rng(0)
    flat = rng.uniform(0, 0.5, (60_000, 21))
    towards_a_hub = np.r_[np.ones(6), np.zeros(15)]
    flat += 0.1 * towards_a_hub
    after, before = (
        simulation.tree_shape(cf.unpack(flat + step * towards_a_hub), 0.002, 2)[0]
        for step in (0.02, -0.02)
    )
    slopes = simulation.tree_shape(cf.unpack(flat), 0.002, 2)[1] @ towards_a_hub
    assert_allclose(slopes.mean(0), (after - before).mean(0) / 0.04, rtol=0.12)
