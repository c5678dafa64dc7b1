"""Each kernel beside its peers. conftest.py has the options that choose the inputs."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np
import pytest

import corrfast as cf
from bench import inputs, newton, peers
from tests import markets


def as_given(batch):
    return (batch,)


def as_covariances(batch):
    vols = np.random.default_rng(0).lognormal(-4, 0.3, batch.shape[:2]).astype(batch.dtype)
    return (batch * (vols[:, :, None] * vols[:, None]),)


def with_noise(batch):
    return (markets.noisy(batch[: max(1, len(batch) // 4)], 0.1).astype(batch.dtype),)


def with_a_fixed_block(batch):
    """A tenth of the assets keep their entries."""
    (noisy,), n = with_noise(batch), batch.shape[-1]
    fixed = np.zeros(noisy.shape, bool)
    fixed[:, : max(2, n // 10), : max(2, n // 10)] = True
    return np.where(fixed, batch[: len(noisy)], noisy), fixed


def sides_of(batch):
    size = max(1, batch.shape[-1] // 10)
    return slice(size), slice(size, 2 * size)


def stress_blocks(batch, workers):
    ones, others = (range(side.start or 0, side.stop) for side in sides_of(batch))
    return cf.stress(batch, blocks=[(ones, others, 0.8)], workers=workers)


def newton_blocks(batch):
    fixed = np.zeros(batch.shape, bool)
    fixed[:, *sides_of(batch)] = True
    fixed |= fixed.mT
    return newton.nearest_loop(np.where(fixed, 0.8, batch), fixed)


def capped(call, low, high):
    """With bounds in multiples of the equal weight."""

    def bounded(batch, **options):
        return call(batch, low / batch.shape[-1], high / batch.shape[-1], **options)

    return bounded


def bounded_race(low, high):
    return Race(
        capped(
            lambda cov, *bounds, workers: cf.min_variance_weights(
                cov, bounds=bounds, workers=workers
            ),
            low,
            high,
        ),
        {
            "quadprog": capped(peers.quadprog_loop, low, high),
            "Clarabel": capped(peers.clarabel_loop, low, high),
        },
        prepare=as_covariances,
        most_assets=500,
    )


def with_window(call):
    return lambda batch, **options: call(batch, inputs.window_for(batch.shape[-1]), **options)


class Race(NamedTuple):
    ours: Callable
    rivals: dict[str, Callable]
    slow_rivals: tuple[tuple[str, Callable], ...] = ()  # left out of a sweep
    prepare: Callable = as_given  # arguments, each with a leading axis of matrices
    most_assets: int = 2000  # beyond which the peer takes minutes for one matrix


RACES = {
    "eigvalsh": Race(cf.eigvalsh, {"NumPy": np.linalg.eigvalsh, "PyTorch": peers.torch_eigvalsh}),
    "eigh": Race(cf.eigh, {"NumPy": np.linalg.eigh, "PyTorch": peers.torch_eigh}),
    "perron": Race(cf.perron, {"25 batched NumPy power steps": peers.power_steps}),
    "mst": Race(
        cf.mst,
        {"fastcluster single": partial(peers.linkages, method="single")},
        (("networkx", peers.networkx_trees),),
    ),
    "linkage": Race(cf.linkage, {"fastcluster": partial(peers.linkages, method="ward")}),
    "leaf_order": Race(cf.leaf_order, {"fastcluster + SciPy": peers.leaf_orders}, most_assets=1000),
    "cophenetic": Race(cf.cophenetic, {"fastcluster + SciPy": peers.cophenetics}),
    "canonical_permutation": Race(cf.canonical_permutation, {"NumPy": peers.permutations}),
    "canonical": Race(
        lambda batch, out, workers: cf.canonical(batch, out=out, workers=workers),
        {"numpy.take": lambda batch, out: peers.take(batch, peers.permutations(batch), out)},
        prepare=lambda batch: (batch, np.ones_like(batch)),
    ),
    "permute": Race(
        lambda batch, orders, out, workers: cf.permute(batch, orders, out=out, workers=workers),
        {"numpy.take": peers.take},
        prepare=lambda batch: (batch, cf.canonical_permutation(batch), np.ones_like(batch)),
    ),
    "pack": Race(cf.pack, {"numpy.take": peers.pack}),
    "unpack": Race(
        cf.unpack, {"numpy.take": peers.unpack}, prepare=lambda batch: (cf.pack(batch),)
    ),
    "facts": Race(
        cf.facts,
        {"NumPy + fastcluster + SciPy": peers.facts},
        (("loop of eig + networkx + SciPy order", peers.plain_loop),),
    ),
    "nearest": Race(
        cf.nearest,
        {"Newton in NumPy": newton.nearest_loop},
        prepare=with_noise,
        most_assets=500,
    ),
    "nearest, fixed": Race(
        lambda batch, fixed, workers: cf.nearest(batch, fixed=fixed, workers=workers),
        {"Newton in NumPy": newton.nearest_loop},
        prepare=with_a_fixed_block,
        most_assets=500,
    ),
    "stress, blocks": Race(stress_blocks, {"Newton in NumPy": newton_blocks}, most_assets=500),
    "denoise, clip": Race(with_window(cf.denoise), {"NumPy": with_window(peers.clipped)}),
    "denoise, nonlinear": Race(
        with_window(partial(cf.denoise, method="nonlinear")),
        {"NumPy": with_window(peers.quadratic_inverse)},
    ),
    "bounds, long": bounded_race(0, 5),
    "bounds, long and short": bounded_race(-2, 5),
    "hrp_weights, bounds": Race(
        capped(
            lambda cov, *bounds, workers: cf.hrp_weights(cov, bounds=bounds, workers=workers),
            0.5,
            2,
        ),
        {"NumPy + fastcluster, unbounded": peers.hrp_loop},
        (
            (
                "skfolio",
                capped(
                    lambda cov, low, high: peers.skfolio_loop(
                        cov, min_weights=low, max_weights=high
                    ),
                    0.5,
                    2,
                ),
            ),
        ),
        as_covariances,
    ),
    "hrp_weights": Race(
        cf.hrp_weights,
        {"NumPy + fastcluster": peers.hrp_loop},
        (("skfolio", peers.skfolio_loop),),
        as_covariances,
    ),
    "min_variance_weights": Race(
        cf.min_variance_weights,
        {"LAPACK posv loop": peers.cholesky_loop, "numpy.linalg.solve": peers.batched_solve},
        prepare=as_covariances,
    ),
    "long only": Race(
        partial(cf.min_variance_weights, long_only=True),
        {"Cholesky + SciPy nnls": peers.nnls_loop},
        prepare=as_covariances,
    ),
    "stress": Race(
        partial(cf.stress, mean_corr=0.8), {"NumPy + Cholesky check": peers.checked_mix}
    ),
}
OURS = {"corrfast": 1, "corrfast, 2 threads": 2}
SLOW = ("nearest", "stress, blocks", "denoise", "bounds")  # ours too get a part of the batch
SECONDS = 0.25  # for a round of a slow contender, which gets only a part of the batch


def pytest_generate_tests(metafunc):
    rows = []
    for case in inputs.cases(metafunc.config):
        for name, race in RACES.items():
            contenders = ["corrfast", *race.rivals]
            if not metafunc.config.getoption("--sweep"):
                contenders += ["corrfast, 2 threads", *dict(race.slow_rivals)]
            if case.assets <= race.most_assets:
                rows += [
                    pytest.param(case, name, one, id=f"{case}-{name}-{one}") for one in contenders
                ]
    metafunc.parametrize(("case", "name", "contender"), rows)


def test_kernel(race, case, name, contender, tmp_path_factory):
    entry = RACES[name]
    batch, *others = inputs.prepared(case, entry.prepare)
    batch = inputs.laid_out(batch, case.layout, tmp_path_factory.getbasetemp())
    if contender in OURS:
        call = partial(entry.ours, workers=OURS[contender])
    else:
        call, batch = (entry.rivals | dict(entry.slow_rivals))[contender], np.asarray(batch)

    def on_first(count):
        return partial(call, batch[:count], *(other[:count] for other in others))

    count = len(batch)
    if count > 1 and (contender not in OURS or name.startswith(SLOW)):
        count = inputs.count_for(SECONDS, on_first, count)
    race((name, case), contender, on_first(count), count)
