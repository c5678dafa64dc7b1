"""What a source is taken for, and the window that it brings."""

import dask.array as da
import numpy as np
import polars as pl
import pytest

import corrfast as cf
from corrfast import gan
from tests import markets

TABLE = markets.return_table(400, 10)
DRAWN = cf.sample_correlations(TABLE, 60, 5, 80, rng=0, labelled=True, quiet=True)
CALLS = {
    "profile": cf.profile,
    "compare": lambda source, **options: cf.compare(source, DRAWN, **options).real,
    "train": lambda source, **options: gan.train(source, steps=1, progress=False, **options),
}


@pytest.mark.parametrize("name", CALLS)
@pytest.mark.parametrize("unit", [1, 100])
def test_a_bare_table_that_may_be_returns_is_refused(name, unit, tmp_path):
    returns = unit * TABLE.to_numpy()
    np.save(tmp_path / "returns.npy", returns)
    for source in (returns, tmp_path / "returns.npy", da.from_array(returns), iter([returns])):
        with pytest.raises(ValueError, match=r"may hold returns.*packed=True"):
            CALLS[name](source)


def test_packed_settles_it():
    flat = cf.pack(cf.lkj(60, 5, rng=0))
    assert cf.profile(flat, packed=True).n == 5
    assert cf.compare(flat, cf.unpack(flat)[:, :5], packed=True).real.count == 60
    assert cf.compare(TABLE.to_numpy(), DRAWN, packed=False).real.market["days"] == 400
    assert cf.profile(cf.pack(DRAWN.values)).n == 5  # a market's correlations are plainly positive


def test_any_table_of_returns_is_a_real_side():
    expected = cf.compare(TABLE, DRAWN).scores
    assert cf.compare(pl.from_pandas(TABLE.reset_index()[::-1]), DRAWN).scores == expected


def test_the_window_travels_with_a_stack():
    assert DRAWN.attrs == {"window": 80} and not DRAWN.coords
    assert cf.unpack(cf.pack(DRAWN)).window == cf.profile(cf.pack(DRAWN)).window == 80
    assert "mp_count" in cf.facts(DRAWN)
    assert cf.profile(DRAWN).window == cf.profile([DRAWN[:30], DRAWN[30:]]).window == 80
    assert gan.train(DRAWN, steps=1, progress=False).window == 80
    with pytest.raises(ValueError, match="windows of 80 and 60"):
        cf.compare(DRAWN, DRAWN.assign_attrs(window=60))


def test_a_printed_comparison_says_when_a_window_is_unknown():
    assert "generated side does not record its window" in str(cf.compare(DRAWN, DRAWN.values))
    assert "window" not in str(cf.compare(DRAWN, DRAWN))
