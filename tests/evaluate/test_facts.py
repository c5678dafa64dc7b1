import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

import corrfast as cf
from tests import markets, oracles

pytestmark = pytest.mark.usefixtures("isa")


def check_facts(batch, rtol=1e-9, skip=()):
    expected = pd.DataFrame([oracles.facts(corr, 120) for corr in batch])
    found = cf.facts(batch, window=120)
    assert list(found.columns) == [*expected.columns, "status"]
    for name in expected.columns.drop(list(skip)):
        assert_allclose(found[name], expected[name], rtol=rtol, atol=1e-11, err_msg=name)
    return found


@pytest.mark.parametrize(("count", "n"), [(5, 3), (9, 4), (19, 9), (7, 50), (1, 100), (2, 260)])
def test_markets(count, n, dtype):
    assert (check_facts(markets.correlations(count, n).astype(dtype))["status"] == "ok").all()


def test_matrices_without_a_market_mode():
    check_facts(markets.correlations(11, 31, market=0))


def test_indefinite_matrices_are_measured_with_a_floor():
    batch = np.stack([markets.indefinite(21, seed) for seed in range(6)])
    assert (check_facts(batch, rtol=1e-7)["status"] == "indefinite").all()


def test_rank_deficient_matrices_are_measured_with_a_floor():
    found = check_facts(markets.correlations(5, 30, days=12), rtol=1e-7)
    assert (found["status"] == "singular").all()


def test_rounding_to_float32_leaves_a_singular_matrix_singular():
    batch = markets.correlations(20, 100, days=50).astype(np.float32)
    assert (cf.facts(batch)["status"] == "singular").all()


def test_percentiles_with_ties():
    batch = markets.awkward(27)
    entries = batch[:, *np.triu_indices(27, 1)]
    found = cf.facts(batch).filter(like="entry_q")
    assert_allclose(found.T, np.percentile(entries, [1, 5, 25, 50, 75, 95, 99], axis=1), atol=1e-15)


def test_bad_matrices_cost_only_their_own_rows():
    batch = markets.correlations(20, 12)
    clean = cf.facts(batch)
    batch[1, 2, 3] = np.nan
    batch[4, 2, 3] += 0.1
    batch[5] *= 0.04
    batch[9, 0, 1] = batch[9, 1, 0] = 1e300
    batch[17] = markets.with_twin(batch[17])
    found = cf.facts(batch)
    bad = {1: "non_finite", 4: "asymmetric", 5: "non_unit_diagonal", 9: "out_of_range"}
    assert found["status"][found["status"] != "ok"].to_dict() == bad | {17: "singular"}
    assert found.loc[list(bad)].drop(columns="status").isna().all(axis=None)
    assert found.loc[17].notna().all()
    pd.testing.assert_frame_equal(found.drop([*bad, 17]), clean.drop([*bad, 17]), rtol=1e-10)


def test_the_smallest_matrices():
    one = cf.facts(np.ones((1, 1))).iloc[0]
    assert (one["status"], one["eigen_max"], one["volatility"]) == ("ok", 1, 1)
    assert one[["mean", "eigen_second", "mst_mean_corr"]].isna().all()
    two = cf.facts(markets.equicorrelated(2, 0.5)).iloc[0]
    names = ["mean", "entry_q99", "eigen_second", "volatility", "mst_mean_hops"]
    assert two[names].tolist() == pytest.approx([0.5, 0.5, 0.5, 0.75**0.5, 1])
    assert np.isnan(two["cophenetic_ward"])


def test_an_empty_batch_has_the_columns():
    assert cf.facts(np.empty((0, 4, 4))).columns.equals(cf.facts(np.eye(4)).columns)
    assert "mp_count" not in cf.facts(np.eye(4))


def test_workers_change_no_bit():
    batch = np.tile(np.concatenate([markets.correlations(9, 60), markets.awkward(60)]), (4, 1, 1))
    pd.testing.assert_frame_equal(
        cf.facts(batch, workers=3), cf.facts(batch, workers=1), check_exact=True
    )


def test_real_matrices_agree_with_the_referee():
    referee = markets.referee()
    batch = referee.draw(markets.sp500_prices().loc["2000":], 40)
    expected = referee.table(batch).droplevel(0, axis=1)
    assert_allclose(cf.facts(batch)[expected.columns], expected, rtol=0, atol=1e-8)
