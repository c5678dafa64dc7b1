from functools import partial

import numpy as np
import pytest

import corrfast as cf
from bench import inputs, peers


def torch_eigvalsh(batch):
    torch = pytest.importorskip("torch")
    return torch.linalg.eigvalsh(torch.from_numpy(batch))


# group -> (our call, {peer: (call, the share of the batch that it gets)})
RACES = {
    "eigvalsh float64": (cf.eigvalsh, {"NumPy": (np.linalg.eigvalsh, 1 / 4)}),
    "eigvalsh float32": (cf.eigvalsh, {"PyTorch": (torch_eigvalsh, 1 / 4)}),
    "eigh": (cf.eigh, {"NumPy": (np.linalg.eigh, 1 / 4)}),
    "perron": (cf.perron, {"25 batched NumPy power steps": (peers.power_steps, 1 / 40)}),
    "mst": (
        cf.mst,
        {
            "fastcluster single": (partial(peers.linkages, method="single"), 1),
            "networkx": (peers.networkx_trees, 1 / 400),
        },
    ),
    "linkage": (cf.linkage, {"fastcluster": (partial(peers.linkages, method="ward"), 1)}),
    "leaf_order": (cf.leaf_order, {"fastcluster + SciPy": (peers.leaf_orders, 1 / 20)}),
    "cophenetic": (cf.cophenetic, {"fastcluster + SciPy": (peers.cophenetics, 1 / 4)}),
    "canonical_permutation": (cf.canonical_permutation, {"NumPy": (peers.permutations, 1)}),
    "pack": (cf.pack, {"numpy.take": (peers.pack, 1)}),
    "facts": (
        cf.facts,
        {
            "NumPy + fastcluster + SciPy": (peers.facts, 1 / 40),
            "loop of eig + networkx + SciPy order": (peers.plain_loop, 1 / 400),
        },
    ),
}
OURS = {"corrfast": 1, "corrfast, 2 threads": 2}


@pytest.mark.parametrize(
    ("group", "contender"),
    [(group, name) for group, (_, rivals) in RACES.items() for name in (*OURS, *rivals)],
)
def test_kernel(race, batch, group, contender):
    call, rivals = RACES[group]
    if contender in OURS:
        call = partial(call, workers=OURS[contender])
    else:
        call, share = rivals[contender]
        batch = batch[: max(1, int(share * len(batch)))]
    if "float32" in group:
        batch = batch.astype(np.float32)
    race(group, contender, partial(call, batch), len(batch))


@pytest.mark.parametrize("group", ["canonical", "permute"])
@pytest.mark.parametrize("contender", [*OURS, "corrfast, into new memory", "numpy.take"])
def test_reordering(race, batch, group, contender):
    """Both sides write into a ready output, unless the row says otherwise."""
    orders, ready = cf.canonical_permutation(batch), np.ones_like(batch)

    def ours():
        options = {"workers": OURS.get(contender, 1), "out": ready if contender in OURS else None}
        return (
            cf.permute(batch, orders, **options)
            if group == "permute"
            else cf.canonical(batch, **options)
        )

    def theirs():
        peers.take(batch, orders if group == "permute" else peers.permutations(batch), ready)

    race(group, contender, theirs if contender == "numpy.take" else ours, len(batch))


@pytest.mark.parametrize("contender", ["corrfast", "numpy.take"])
def test_unpack(race, batch, contender):
    call = partial(cf.unpack, workers=1) if contender in OURS else peers.unpack
    race("unpack", contender, partial(call, cf.pack(batch)), len(batch))


@pytest.mark.parametrize("contender", ["corrfast", "numpy.corrcoef"])
def test_sample_correlations(race, batch, contender):
    ours = partial(cf.sample_correlations, rng=0, workers=1)
    call = ours if contender in OURS else peers.sample_correlations
    count, n = min(2000, len(batch)), min(300, batch.shape[-1])
    race("sample_correlations", contender, partial(call, inputs.returns(), count, n), count, 3)


@pytest.mark.parametrize("contender", ["corrfast", "numpy.corrcoef"])
def test_rolling_correlations(race, batch, contender):
    returns = inputs.complete_returns(batch.shape[-1])
    ours = partial(cf.rolling_correlations, workers=1)
    call = ours if contender in OURS else peers.rolling_correlations
    race("rolling_correlations", contender, partial(call, returns), len(returns) - 251, 3)
