from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

import corrfast as cf
from corrfast.evaluate.summary import SAMPLE_SIZES
from corrfast.storage import sources
from tests import markets

BATCH = markets.correlations(60, 6)


def test_counts_and_means_cover_every_matrix(monkeypatch):
    monkeypatch.setitem(SAMPLE_SIZES, "facts", 10)
    batch = np.concatenate([BATCH, [np.full((6, 6), np.nan), markets.indefinite(6)]])
    summary = cf.profile(batch, window=30)
    assert (summary.count, len(summary.sample)) == (62, 10)
    assert summary.statuses == {"ok": 60, "indefinite": 1, "non_finite": 1}
    pd.testing.assert_series_equal(summary.means, cf.facts(batch, 30).drop(columns="status").mean())


def test_files_and_packed_triangles(tmp_path):
    np.save(tmp_path / "packed.npy", cf.pack(BATCH))
    assert_allclose(cf.profile(tmp_path / "packed.npy").sample, cf.profile(BATCH).sample)
    assert cf.profile(cf.pack(BATCH[:15]), packed=True).count == 15


def test_the_sample_ignores_chunking_and_order(monkeypatch):
    monkeypatch.setitem(SAMPLE_SIZES, "facts", 400)
    sorted_by_regime = np.linspace(0, 0.9, 4000)[:, None]
    whole = cf.profile(sorted_by_regime, packed=True).sample
    monkeypatch.setattr(sources, "CHUNK_MATRICES", 333)
    assert_allclose(cf.profile(sorted_by_regime, packed=True).sample, whole, atol=1e-12)
    assert whole["mean"].mean() == pytest.approx(0.45, abs=0.04)


def test_profiles_add_up():
    total = cf.profile(BATCH[:13]) + cf.profile(BATCH[13:])
    assert total.count == 60
    assert_allclose(total.means, cf.profile(BATCH).means)
    with pytest.raises(ValueError, match="different sizes"):
        total + cf.profile(np.eye(3))


def test_adding_like_shards_keeps_the_sample_uniform(monkeypatch):
    monkeypatch.setitem(SAMPLE_SIZES, "facts", 200)
    jitter = np.random.default_rng(0).uniform(0, 0.001, (40, 100, 1))
    shards = [cf.profile(np.arange(100)[:, None] / 110 + noise, packed=True) for noise in jitter]
    positions = (110 * sum(shards[1:], shards[0]).sample["mean"]).round()
    assert positions.nunique() > 75


def test_a_window_once_known_is_never_dropped():
    unknown = cf.profile(BATCH)
    for known in (cf.profile(unknown, window=28), cf.profile(BATCH, window=28) + unknown):
        assert known.window == 28 and "mp_count" not in known.sample
        with pytest.raises(ValueError, match="windows of 28 and 50"):
            known + cf.profile(BATCH, window=50)


def test_returns_are_not_taken_for_triangles():
    returns = pd.DataFrame(markets.returns(50, 10))
    assert cf.profile(returns).n == 10
    assert cf.profile(returns, packed=True).n == 5


def test_an_empty_batch():
    assert cf.profile(BATCH[:0]).count == 0


@pytest.mark.usefixtures("isa")
def test_the_views_cover_every_matrix():
    batch = np.concatenate([BATCH, [markets.indefinite(6), markets.indefinite(6, 1)]])
    summary = cf.profile(np.concatenate([batch, batch[:1] * np.nan]))
    counts, edges = summary.entry_histogram
    assert counts.tolist() == np.histogram(cf.pack(batch), edges)[0].tolist()
    assert_allclose(summary.mean_spectrum, np.linalg.eigvalsh(batch).mean(0))
    in_order = np.take_along_axis(cf.perron(batch).vector, cf.canonical_permutation(batch), 1)
    assert_allclose(summary.mean_perron, in_order.mean(0))
    assert_allclose(
        summary.degree_frequencies,
        np.bincount(cf.mst_degrees(batch).ravel(), minlength=6) / (62 * 5),
    )
    assert all(np.abs(batch - example).max((1, 2)).min() < 1e-7 for example in summary.examples)


def test_a_saved_profile_is_whole(tmp_path):
    summary = cf.profile(BATCH, window=28)
    summary.save(tmp_path / "any name.npy")
    loaded = cf.profile(tmp_path / "any name.npy")
    assert (loaded.window, loaded.statuses) == (28, summary.statuses)
    np.testing.assert_equal((loaded.totals, loaded.samples), (summary.totals, summary.samples))


def test_a_stored_profile_of_version_1():
    stored = cf.Profile.load(Path(__file__).parents[1] / "stored" / "v1.profile")
    levels = np.linspace(0.1, 0.6, 6)  # of equicorrelated matrices of 4 assets
    assert (stored.count, stored.n, stored.window) == (6, 4, 60)
    assert_allclose(stored.sample["eigen_max"], 1 + 3 * levels)
    assert_allclose(stored.mean_spectrum, [0.65, 0.65, 0.65, 2.05])
    assert (stored + cf.profile(np.eye(4), window=60)).count == 7


def test_the_bundled_reference():
    reference = cf.profile("sp500")
    assert (reference.n, reference.window, reference.market["start"][:4]) == (100, 252, "2000")
    with pytest.raises(ValueError, match="windows of 252 and 126"):
        cf.profile("sp500", window=126)


def test_progress_goes_to_standard_error(capsys):
    cf.profile(BATCH, progress=True)
    shown = capsys.readouterr()
    assert "60/60" in shown.err and not shown.out
