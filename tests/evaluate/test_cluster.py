import os
import signal

import dask.array as da
import numpy as np
import pandas as pd
import pytest
from distributed import Client, LocalCluster
from numpy.testing import assert_allclose

import corrfast as cf
from corrfast.evaluate.summary import SAMPLE_SIZES
from tests import markets

BATCH = markets.regimes(240, 12)
BATCH[:30] = np.nan  # a whole block that cannot be measured


def check_same(found, expected):
    assert found.statuses == expected.statuses
    for name, total in expected.totals.items():
        assert_allclose(found.totals[name], total, rtol=1e-10)
    for name, sample in expected.samples.items():
        assert_allclose(found.samples[name].rows, sample.rows, rtol=1e-9)


@pytest.mark.parametrize(
    "array",
    [
        da.from_array(BATCH, (25, 12, 12)),
        da.from_array(BATCH, (100, 5, 7)),
        da.from_array(BATCH.reshape(4, 60, 12, 12), (1, 30, 12, 12)),
        da.from_array(BATCH[:, *np.triu_indices(12, 1)], (66, 66)),
    ],
)
def test_blocks_of_any_shape(array, monkeypatch):
    monkeypatch.setitem(SAMPLE_SIZES, "facts", 50)
    expected = cf.profile(array.compute())
    check_same(cf.profile(array), expected)
    pd.testing.assert_frame_equal(cf.facts(array), cf.facts([array.compute()]), rtol=1e-9)


def test_covariances_are_still_an_error():
    with pytest.raises(ValueError, match=r"no matrix can be measured: matrix 0 .*covariance"):
        cf.profile(da.from_array(BATCH[30:] / 100, (50, 12, 12)))


@pytest.mark.filterwarnings("ignore::ResourceWarning")
def test_a_cluster_that_loses_a_worker(tmp_path):
    marker = tmp_path / "killed"

    def die_once(block, block_id):
        if block_id[0] == 5 and not marker.exists():
            marker.touch()
            os.kill(os.getpid(), signal.SIGKILL)
        return block

    array = da.from_array(BATCH, (20, 12, 12)).map_blocks(die_once, meta=BATCH[:0])
    options = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "local_directory": tmp_path}
    with LocalCluster(n_workers=2, threads_per_worker=1, **options) as cluster, Client(cluster):
        summary, table = cf.profile(array), cf.facts(array)
    assert marker.exists()
    check_same(summary, cf.profile(BATCH))
    pd.testing.assert_frame_equal(table, cf.facts(BATCH), rtol=1e-9)
