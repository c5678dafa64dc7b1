"""Labels in, labels out; and absent assets."""

from functools import partial

import numpy as np
import pandas as pd
import polars as pl
import pytest
import xarray as xr
from matplotlib.figure import Figure
from numpy.testing import assert_allclose, assert_array_equal

import corrfast as cf
from corrfast.engine import absent
from tests import markets

TABLE = markets.changing_universe()
STACK = cf.rolling_correlations(TABLE, 100, "month", labelled=True, quiet=True)
WHOLE = cf.rolling_correlations(markets.return_table(200, 6), 100, "month", labelled=True)
DATES, NAMES = STACK.indexes["date"], list(TABLE)


def present_frames():
    for corr in STACK:
        yield corr["date"].values, corr.to_pandas().dropna(how="all").dropna(axis=1)


BY_ASSET = {
    "hrp": (partial(cf.hrp_weights, vols=pd.Series(range(6, 0, -1), NAMES[::-1])), 0),
    "least": (partial(cf.min_variance_weights, vols=1), 0),
    "long": (partial(cf.min_variance_weights, long_only=True, vols=1), 0),
    "bounded": (partial(cf.min_variance_weights, vols=1, bounds=(0.15, 0.3)), 0),
    "hrp bounded": (partial(cf.hrp_weights, vols=1, bounds=(0.1, 0.26)), 0),
    "degrees": (cf.mst_degrees, 0),
    "perron": (lambda corr: cf.perron(corr).vector, np.nan),
}
BY_PAIR = {
    "nearest": partial(cf.nearest, min_eigenvalue=0.6),
    "covariances": lambda corr: cf.nearest(corr * 4, 0.6, covariance=True),
    "stress": partial(cf.stress, mean_corr=0.8),
    "blocks": partial(cf.stress, blocks=[("S1", ["S3", "S5"], 0.95)]),
    "denoise": partial(cf.denoise, window=100),
}


@pytest.fixture(params=[False, True], ids=["at once", "in chunks"])
def _chunks(request, monkeypatch):
    if request.param:
        monkeypatch.setattr(absent, "_CHUNK_ENTRIES", 5 * 36)


@pytest.mark.usefixtures("_chunks")
@pytest.mark.parametrize("name", BY_ASSET)
def test_results_by_asset_are_those_of_the_present_ones(name):
    call, fill = BY_ASSET[name]
    found = call(STACK)
    assert found.index.equals(DATES) and list(found) == NAMES
    for date, frame in present_frames():
        assert_allclose(found.loc[date], call(frame).reindex(NAMES, fill_value=fill), atol=1e-12)


@pytest.mark.usefixtures("_chunks")
@pytest.mark.parametrize("name", BY_PAIR)
def test_matrices_keep_their_labels_and_absent_assets(name):
    found = BY_PAIR[name](STACK)
    assert found.dims == STACK.dims and found.coords.equals(STACK.coords)
    for date, frame in present_frames():
        expected = BY_PAIR[name](frame).reindex(index=NAMES, columns=NAMES)
        assert_allclose(found.sel(date=date), expected, atol=1e-9)


@pytest.mark.usefixtures("_chunks")
def test_spectra_trees_and_facts_of_a_changing_universe():
    facts, (values, vectors) = cf.facts(STACK), cf.eigh(STACK)
    edges, orders = cf.mst(STACK, labelled=True), cf.leaf_order(STACK, labelled=True)
    assert facts.index.equals(DATES) and (facts["status"] == "ok").all()
    assert_allclose(cf.eigvalsh(STACK), values)
    for date, frame in present_frames():
        n, names = len(frame), list(frame)
        assert_allclose(
            facts.loc[date][:-1].astype(float), cf.facts(frame, 100).iloc[0, :-1].astype(float)
        )
        assert_allclose(values.loc[date], np.r_[[np.nan] * (6 - n), np.linalg.eigvalsh(frame)])
        own = vectors.sel(date=date, asset=names).values[:, -n:]
        assert_allclose(own * values.loc[date].to_numpy()[-n:] @ own.T, frame, atol=1e-12)
        assert_array_equal(edges.loc[date], frame.columns.to_numpy()[cf.mst(frame)])
        others = [name for name in NAMES if name not in names]
        assert list(orders.loc[date]) == [*frame.columns[cf.leaf_order(frame)], *others]
        assert cf.cophenetic(STACK)[date] == pytest.approx(cf.cophenetic(frame))


def test_reordering_keeps_names_with_their_numbers():
    for found in (cf.permute(STACK, cf.leaf_order(STACK)), cf.canonical(STACK)):
        for matrix, corr in zip(found, STACK, strict=True):
            names = matrix["name"].values
            assert_array_equal(matrix, corr.sel(asset=names, other=names))
    xr.testing.assert_identical(cf.permute(STACK, range(5, -1, -1)), STACK[:, ::-1, ::-1])
    assert_array_equal(cf.canonical(STACK.values), cf.canonical(STACK))


def test_packing_and_linkage_keep_dates_but_need_every_asset():
    flat = cf.pack(WHOLE)
    assert_array_equal(flat["S1", "S4"], WHOLE.sel(asset="S1", other="S4"))
    xr.testing.assert_identical(cf.unpack(flat), WHOLE)
    assert cf.profile(flat).window == 100
    assert cf.linkage(WHOLE).indexes["date"].equals(WHOLE.indexes["date"])
    for call in (cf.pack, cf.linkage, cf.mst):
        with pytest.raises(ValueError, match=r"the matrix of 2020-05-29 .*'S0' is absent"):
            call(STACK)


def test_pandas_stacked_matrices():
    table = TABLE.drop(columns="S2")
    stacked = table.rolling(100).cov()
    expected = cf.min_variance_weights(cf.rolling_covariances(table, 100, max_gap=0, labelled=True))
    for form in (stacked, stacked.sort_index(ascending=[True, False])):
        found = cf.min_variance_weights(form)
        assert found.index.equals(table.index) and (found[:99] == 0).all(axis=None)
        assert_allclose(found[99:], expected, atol=1e-9)
    assert_allclose(cf.min_variance_weights(stacked.dropna(how="all")), expected, atol=1e-9)
    facts = cf.facts(table.rolling(100).corr())
    assert facts["status"].value_counts().to_dict() == {"ok": 421, "non_finite": 99}


def test_any_other_nan_is_named_by_date_and_asset():
    broken = STACK.copy()
    broken.loc["2021-03-31", "S3", "S5"] = np.nan
    for call in (partial(cf.hrp_weights, vols=1), cf.nearest, cf.eigvalsh, cf.canonical):
        with pytest.raises(ValueError, match=r"matrix of 2021-03-31 .* NaN at \['S3', 'S5'\]"):
            call(broken)
    assert list(cf.facts(broken).query("status != 'ok'").index) == [pd.Timestamp("2021-03-31")]
    only_diagonal = np.eye(3)
    only_diagonal[1, 1] = np.nan
    with pytest.raises(ValueError, match=r"NaN at \[1, 1\]"):
        cf.hrp_weights(only_diagonal, vols=1)
    with pytest.raises(ValueError, match="every asset is absent"):
        cf.hrp_weights(np.full((2, 3, 3), np.nan))


def test_axes_and_names_in_any_order():
    expected = cf.hrp_weights(WHOLE, vols=1)
    for form in (WHOLE.transpose("asset", "date", "other"), WHOLE[:, :, ::-1]):
        pd.testing.assert_frame_equal(cf.hrp_weights(form, vols=1), expected)
    frame = WHOLE[0].to_pandas()
    for form in (
        frame[::-1],
        frame.reset_index(drop=True),
        frame.T.reset_index(drop=True).T,
        pl.from_pandas(frame.reset_index()),
        pl.from_pandas(frame),
        WHOLE[0],
    ):
        assert cf.hrp_weights(form, vols=1).to_dict() == expected.iloc[0].to_dict()
    with pytest.raises(ValueError, match="same names, and 'X' is among only one"):
        cf.nearest(frame.rename(index={"S3": "X"}).rename(columns={"S3": "X"}, index={"X": "Y"}))


def test_numbers_as_tickers_are_matched_with_their_text():
    frame = (
        WHOLE[0, :3, :3]
        .to_pandas()
        .set_axis([7203, 6758, 9984])
        .set_axis(["7203", "6758", "9984"], axis=1)
    )
    assert_array_equal(cf.nearest(frame[::-1]), frame)


def test_volatilities_are_matched_by_date_and_name():
    cov = cf.rolling_covariances(TABLE, 100, "month", labelled=True)
    vols = TABLE.rolling(100, min_periods=50).std().iloc[::-1, ::-1]
    assert_allclose(cf.hrp_weights(STACK, vols=vols), cf.hrp_weights(cov), atol=1e-12)
    with pytest.raises(ValueError, match="vols has no entry for '2020-05-29'"):
        cf.hrp_weights(STACK, vols=vols[:200])
    with pytest.raises(ValueError, match="vols has names, and the matrices have none"):
        cf.hrp_weights(np.eye(2), vols={"A": 1, "B": 2})


def test_several_levels_keep_the_names():
    frame, vols = WHOLE[0].to_pandas(), pd.Series(np.arange(1.0, 7), NAMES)
    stressed = cf.stress(frame, [0.2, 0.7])
    assert stressed.dims == ("mean_corr", "asset", "other")
    weights = cf.hrp_weights(stressed, vols=vols[::-1])
    assert_allclose(weights.loc[0.7], cf.hrp_weights(cf.stress(frame, 0.7), vols=vols))
    levels = pd.Series(np.linspace(0.1, 0.9, len(DATES)), DATES)
    assert_allclose(cf.facts(cf.stress(STACK, levels[::-1]))["mean"], levels)


def test_figures_show_the_names_of_the_present_assets():
    ax = Figure().subplots()
    cf.figures.plot_heatmap(ax, STACK[0])
    assert sorted(label.get_text() for label in ax.get_xticklabels()) == NAMES[1:]
    cf.figures.plot_tree(ax := Figure().subplots(), STACK[0].to_pandas())
    assert sorted(text.get_text() for text in ax.texts) == NAMES[1:]
    cf.figures.plot_facts(ax := Figure().subplots(), cf.facts(STACK))
    assert_array_equal(ax.lines[0].get_xdata(), DATES)


def test_errors_name_the_true_cause_in_a_changing_universe():
    for cov in (TABLE.rolling(60).cov(), STACK * 4):
        with pytest.raises(
            ValueError, match=r"the matrix of 2020-0.* diagonal entry 'S1'.*covariance"
        ):
            cf.facts(cov)
    with pytest.raises(ValueError, match=r"asset 'S0' in the matrix of 2020-12-31 is nan"):
        cf.hrp_weights(STACK, vols=TABLE.rolling(120).std().fillna(dict.fromkeys(NAMES[1:], 1)))


def test_stacks_with_two_levels_of_names_or_a_name_twice():
    table = markets.return_table(40, 3)
    expected = cf.hrp_weights(table.rolling(30).cov())
    table.columns = pd.MultiIndex.from_arrays([["US", "US", "EU"], table.columns])
    found = cf.hrp_weights(table.rolling(30).cov())
    assert found.columns.equals(table.columns)
    assert_array_equal(found, expected)
    with pytest.raises(ValueError, match="several columns have the name 'A'"):
        cf.hrp_weights(table.set_axis(list("ABA"), axis=1).rolling(30).cov())
