"""The real matrices of a training run, and the scores of a model against them."""

import zlib
from typing import Any

import numpy as np

from corrfast.engine import native
from corrfast.engine.arguments import USUAL_WINDOW, Array
from corrfast.engine.defects import STATUSES
from corrfast.engine.features import SCORED, is_measured, measure
from corrfast.engine.matrices import Matrices
from corrfast.engine.unpack import unpack
from corrfast.estimate.history import History
from corrfast.evaluate.open_source import open_source
from corrfast.evaluate.scores import DISTANCES, Standardiser, distances
from corrfast.evaluate.summary import Profile
from corrfast.gan.models import Model
from corrfast.storage.sources import Source

LEAST_MATRICES = 8
_SCORED_MATRICES = 2000
_MOST_DRAWN = 20_000
_DRAWN_ENTRIES = 100_000_000


def is_definite(corr: Array) -> Array:
    return measure(Matrices(corr), None, None)[1] == STATUSES.index("ok")


class TrainingData:
    """float32 correlation matrices; with `definite`, only the positive definite ones.

    `history` holds the returns that they were drawn from, if any. The draw is the same each time,
    so that a run can be resumed.
    """

    def __init__(
        self, real: Any, assets: int | None, window: int | None, packed: bool | None, definite: bool
    ) -> None:
        source, triangles = open_source(real, window, packed), []
        if isinstance(source, Profile):
            raise ValueError(
                "training needs the matrices themselves; a profile keeps only a sample"
            )
        self.history = source if isinstance(source, History) else None
        if isinstance(source, History):
            sampler = source.sampler(assets, window)
            count = max(LEAST_MATRICES, min(_MOST_DRAWN, _DRAWN_ENTRIES // sampler.assets**2))
            source = Source(sampler.draw(count, 0), window=sampler.window)
        elif assets is not None:
            raise ValueError("`assets` is for returns; these matrices have their own size")
        for chunk in source:
            if chunk.n < 2:
                raise ValueError("training needs matrices of at least 2 assets")
            triangles.append(chunk.allocate(chunk.n * (chunk.n - 1) // 2, dtype=np.float32))
            chunk.run(native.kernels.pack, None, triangles[-1:])  # which names a bad matrix
        flat = np.concatenate(triangles)
        self.window = source.window or USUAL_WINDOW
        self.matrices: Array = np.asarray(unpack(flat))
        table, codes = measure(Matrices(self.matrices), None, None)
        kept = codes == STATUSES.index("ok") if definite else is_measured(codes)
        self.left_out = int((~kept).sum())
        if self.left_out:
            self.matrices, table = self.matrices[kept], table[kept]
        if len(table) < LEAST_MATRICES:
            remedy = "; estimate them from more days than assets" if self.left_out else ""
            raise ValueError(
                f"training needs at least {LEAST_MATRICES} valid matrices, and {len(table)} of the "
                f"{len(flat)} given are{remedy}"
            )
        self.fingerprint = zlib.crc32(flat.data)
        shuffled = np.random.default_rng(0).permutation(len(table))[:_SCORED_MATRICES]
        self._standardise = Standardiser(table[:, : len(SCORED)])
        self._reference = self._standardise(table[shuffled, : len(SCORED)])

    @property
    def score_noise(self) -> float:
        """About how much the sum of the distances moves by chance."""
        return 2 / len(self._reference) ** 0.5

    def score(self, model: Model) -> dict[str, float]:
        """The distances of `compare`, for unrepaired samples from fixed noise."""
        drawn = model.sample(len(self._reference), repair=False, rng=0)
        table, _ = measure(Matrices(drawn), None, None)
        if not np.isfinite(table[:, 0]).all():
            raise FloatingPointError
        found = distances(self._reference, self._standardise(table[:, : len(SCORED)]))
        return dict(zip(DISTANCES, found.tolist(), strict=True))
