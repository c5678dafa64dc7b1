import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

import corrfast as cf
from corrfast.evaluate import profiles
from tests import markets

BATCH = markets.correlations(60, 6)


def test_counts_and_means_cover_every_matrix(monkeypatch):
    monkeypatch.setattr(profiles, "SAMPLE_SIZE", 10)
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
    monkeypatch.setattr(profiles, "SAMPLE_SIZE", 400)
    sorted_by_regime = np.linspace(0, 0.9, 4000)[:, None]
    whole = cf.profile(sorted_by_regime).sample
    monkeypatch.setattr(profiles, "_MATRICES_AT_ONCE", 333)
    assert_allclose(cf.profile(sorted_by_regime).sample, whole, atol=1e-12)
    assert whole["mean"].mean() == pytest.approx(0.45, abs=0.04)


def test_profiles_add_up():
    total = cf.profile(BATCH[:13]) + cf.profile(BATCH[13:])
    assert total.count == 60
    assert_allclose(total.means, cf.profile(BATCH).means)
    with pytest.raises(ValueError, match="different sizes"):
        total + cf.profile(np.eye(3))


def test_an_empty_batch():
    assert cf.profile(BATCH[:0]).count == 0
