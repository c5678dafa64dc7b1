"""Fixed-size summaries of any number of matrices, and their files."""

from __future__ import annotations

import os
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from corrfast.engine.arguments import Array, agreed_window
from corrfast.engine.defects import STATUSES
from corrfast.engine.features import feature_names
from corrfast.engine.unpack import unpack
from corrfast.evaluate.reservoir import Reservoir
from corrfast.storage.tensors import load_tensors, save_tensors

FORMAT_VERSION = 1
SAMPLE_SIZES = {"facts": 5000, "signatures": 2000, "examples": 8}
_HEADER = ("n", "window", "name", "labels", "market")


@dataclass(frozen=True, eq=False, repr=False)
class Profile:
    """What `compare` needs to know about a set of n x n matrices. `a + b` covers both sets.

    Attributes
    ----------
    n : int
    window : int or None
        The number of days behind each matrix.
    name : str or None
        That of the file.
    labels : list of str or None
        The names of the assets.
    market : dict or None
        What is known of the price history, if the matrices were drawn from one.

    Examples
    --------
    >>> cf.profile(cf.lkj(100, 5, rng=0)).save("lkj.profile")
    >>> cf.Profile.load("lkj.profile").count
    100
    """

    n: int
    window: int | None
    totals: dict[str, Array]  # sums over all matrices
    samples: dict[str, Reservoir]
    name: str | None = None
    labels: list[str] | None = None
    market: dict[str, Any] | None = None

    @property
    def count(self) -> int:
        """How many matrices were seen, measured or not."""
        return int(self.totals["statuses"].sum())

    @property
    def measured(self) -> int:
        """How many of them are in the means, histograms and samples."""
        return int(self.totals["degrees"].sum()) // self.n

    @property
    def statuses(self) -> dict[str, int]:
        """How many matrices have each status that occurred."""
        counts = zip(STATUSES, self.totals["statuses"].tolist(), strict=True)
        return {status: count for status, count in counts if count}

    @property
    def _feature_names(self) -> tuple[str, ...]:
        """Those that need a window count only if every matrix was measured with it."""
        complete = self.totals["feature_counts"][-1] == self.measured
        return feature_names(self.window if complete else None)

    @property
    def means(self) -> pd.Series[float]:
        """Each feature's mean, over all the matrices where it is defined."""
        names, counts = self._feature_names, self.totals["feature_counts"]
        return pd.Series(
            (self.totals["features"] / np.where(counts, counts, np.nan))[: len(names)], names
        )

    @property
    def sample(self) -> pd.DataFrame:
        """The facts of up to 5,000 measured matrices, drawn uniformly, in their original order."""
        names = self._feature_names
        return pd.DataFrame(self.samples["facts"].rows[:, : len(names)], columns=names)

    @property
    def entry_histogram(self) -> tuple[Array, Array]:
        """Counts and edges, as `numpy.histogram`. Entries past -1 or 1 fall in the end bins."""
        counts = self.totals["entries"]
        return counts, np.linspace(-1, 1, len(counts) + 1)

    @property
    def mean_spectrum(self) -> Array:
        """The mean of each eigenvalue, ascending."""
        return self.totals["spectrum"] / max(self.measured, 1)

    @property
    def mean_perron(self) -> Array:
        """The mean Perron-Frobenius vector, with each matrix in canonical order."""
        return self.totals["perron"] / max(self.measured, 1)

    @property
    def degree_frequencies(self) -> Array:
        """At [d], the mean count of assets with d edges in the spanning tree, over n - 1."""
        return self.totals["degrees"] / max(self.measured * (self.n - 1), 1)

    @property
    def examples(self) -> Array:
        """Up to eight of the matrices, drawn uniformly, in float32."""
        return np.asarray(unpack(self.samples["examples"].rows))

    @property
    def typical_example(self) -> Array:
        """The example whose mean correlation is nearest the overall mean."""
        gaps = np.abs(self.samples["examples"].rows.mean(1) - self.means["mean"])
        return self.examples[gaps.argmin()]

    def __add__(self, other: Profile) -> Profile:
        if not isinstance(other, Profile):
            return NotImplemented
        check_alike(self, other)
        return Profile(
            self.n,
            self.window or other.window,
            {name: total + other.totals[name] for name, total in self.totals.items()},
            {
                name: own.joined(other.samples[name]).cut_to(SAMPLE_SIZES[name])
                for name, own in self.samples.items()
            },
            self.name if self.name == other.name else None,
            self.labels if self.labels == other.labels else None,
        )

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write a safetensors file, which `compare` and `Profile.load` read."""
        arrays = {f"totals.{name}": total for name, total in self.totals.items()}
        for name, sample in self.samples.items():
            arrays |= {f"{name}.keys": sample.keys, f"{name}.rows": sample.rows}
        save_tensors(
            path, "profile", FORMAT_VERSION, {name: getattr(self, name) for name in _HEADER}, arrays
        )

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> Profile:
        """Read a file that `save` or `corrfast profile` wrote."""
        header, arrays = load_tensors(path, "profile", FORMAT_VERSION)
        totals = {
            name.removeprefix("totals."): arrays[name]
            for name in arrays
            if name.startswith("totals.")
        }
        samples = {
            name: Reservoir(arrays[f"{name}.keys"], arrays[f"{name}.rows"]) for name in SAMPLE_SIZES
        }
        return cls(totals=totals, samples=samples, **header)

    def __repr__(self) -> str:
        return f"Profile({self.count} matrices of {self.n} x {self.n}, {self.statuses})"


def check_alike(a: Profile, b: Profile) -> None:
    """Refuse sets that would differ whatever market they came from."""
    if a.n != b.n:
        raise ValueError(
            f"these matrices have different sizes, {a.n} and {b.n} assets, and the facts depend on "
            "the size; estimate or generate both sets with the same number of assets"
        )
    agreed_window(a.window, b.window)
