"""Features that neither `facts` nor the factor GAN's critic has, for a second opinion."""

import numpy as np
from scipy.stats import kurtosis, skew

PERCENTILES = [1, 10, 50, 90, 99]


def other_features(corr):
    corr = corr.astype(np.float64)
    n = len(corr)
    upper = np.triu_indices(n, 1)
    values, vectors = np.linalg.eigh(corr)

    def unit_diagonal(matrix):
        return matrix / np.sqrt(np.outer(matrix.diagonal(), matrix.diagonal()))

    partial = -unit_diagonal(np.linalg.inv(corr))
    residual = unit_diagonal(corr - values[-1] * np.outer(vectors[:, -1], vectors[:, -1]))
    sector_vectors = vectors[:, -5:-1]

    near = np.zeros((n, n))
    np.put_along_axis(near, np.argsort(-corr)[:, 1:6], 1, axis=1)
    linked = np.maximum(near, near.T)
    degrees = linked.sum(1)
    return [
        *np.percentile(partial[upper], PERCENTILES),
        *np.percentile(residual[upper], PERCENTILES),
        *np.abs(sector_vectors).max(0),
        *np.abs(skew(sector_vectors)),
        np.abs(vectors[:, 0]).max(),
        skew(vectors[:, -1] * np.sign(vectors[:, -1].sum())),
        kurtosis(vectors[:, n // 2]),
        (near * near.T).sum() / near.sum(),
        np.trace(linked @ linked @ linked) / (degrees * (degrees - 1)).sum(),
        near.sum(0).max(),
        np.mean(near.sum(0) == 0),
        (corr * near).sum() / near.sum(),
    ]
