"""R-hat and effective sample sizes of Vehtari, Gelman, Simpson, Carpenter and Bürkner (2021).

ArviZ has the same numbers, but takes longer over them than a small fit takes to sample.
"""

import numpy as np
import pandas as pd
from scipy import fft, special

from corrfast.engine.arguments import Array

_VALUES_PER_BLOCK = 1 << 18


def diagnose(draws: Array) -> pd.DataFrame:
    """A row of diagnostics for each quantity of (chain, draw, quantity)."""
    step = max(1, _VALUES_PER_BLOCK // draws[..., 0].size)
    with np.errstate(divide="ignore", invalid="ignore"):  # a quantity that never moves gets NaN
        blocks = [
            _diagnose(np.ascontiguousarray(draws[..., first : first + step].transpose(2, 0, 1)))
            for first in range(0, draws.shape[2], step)
        ]
    return pd.DataFrame(np.hstack(blocks).T, columns=["mcse_mean", "ess_bulk", "ess_tail", "r_hat"])


def _diagnose(series: Array) -> Array:
    """From here on, the axes are quantity, chain and draw."""
    half = series.shape[2] // 2
    split = np.hstack([series[..., :half], series[..., -half:]])
    low, high = np.quantile(series, [0.05, 0.95], axis=(1, 2), keepdims=True)
    bulk = _normal_scores(split)
    spread = _normal_scores(np.abs(split - np.median(split, axis=(1, 2), keepdims=True)))
    return np.array(
        [
            series.std((1, 2), ddof=1) / np.sqrt(_ess(split)),
            _ess(bulk),
            np.minimum(_ess(1.0 * (split <= low)), _ess(1.0 * (split <= high))),
            np.maximum(_r_hat(bulk), _r_hat(spread)),
        ]
    )


def _normal_scores(series: Array) -> Array:
    """Normal quantiles of the ranks; ties share their mean rank."""
    size = series[0].size
    by_double_rank = special.ndtri((np.arange(2 * size + 1) / 2 - 3 / 8).clip(0) / (size + 1 / 4))
    scores = np.empty((len(series), size))
    for row, out in zip(series.reshape(scores.shape), scores, strict=True):
        _, inverse, counts = np.unique(row, return_inverse=True, return_counts=True)
        out[:] = by_double_rank[2 * counts.cumsum() - counts + 1][inverse]
    return scores.reshape(series.shape)


def _variances(series: Array) -> tuple[Array, Array]:
    """Within a chain, and over all of them."""
    within = series.var(2, ddof=1).mean(1)
    return within, within * (1 - 1 / series.shape[2]) + series.mean(2).var(1, ddof=1)


def _r_hat(series: Array) -> Array:
    within, overall = _variances(series)
    return np.sqrt(overall / within)


def _ess(series: Array) -> Array:
    """Geyer's initial monotone sequence."""
    length, size = series.shape[2], series[0].size
    padded = fft.next_fast_len(2 * length, real=True)
    spectrum = fft.rfft(series - series.mean(2, keepdims=True), padded)
    covariances = fft.irfft((spectrum.real**2 + spectrum.imag**2).mean(1), padded) / length
    within, overall = _variances(series)
    correlations = (
        1 - (within[:, None] - covariances[:, : (length - 1) // 2 * 2]) / overall[:, None]
    )
    correlations[:, 0] = 1
    pairs = correlations[:, ::2] + correlations[:, 1::2]
    pairs[:, -1] = 0
    last = np.take_along_axis(correlations, 2 * (pairs <= 0).argmax(1, keepdims=True), 1)[:, 0]
    time = 2 * np.minimum.accumulate(pairs.clip(0), axis=1).sum(1) - 1 + last.clip(0)
    return size / np.maximum(time, 1 / np.log10(size))
