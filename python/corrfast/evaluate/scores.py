"""Distances between two samples of facts. docs/comparing.md explains them."""

from functools import cache

import numpy as np
import sklearn
from scipy.stats import rankdata
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import StratifiedKFold

from corrfast.engine.arguments import Array
from corrfast.engine.features import GROUPS, SCORED

FOLDS = 5
DISTANCES = (*(f"swd_{group}" for group in GROUPS), "auc")

_DIRECTIONS = 512
_MAX_DEVIATIONS = 5  # so that no single matrix decides a score
_COLUMNS = {group: [SCORED.index(name) for name in names] for group, names in GROUPS.items()}


class Standardiser:
    """Puts facts in units of the real standard deviation."""

    def __init__(self, real: Array) -> None:
        real = self._linearised(real)
        self._centre, self._scale = real.mean(0), np.maximum(real.std(0, ddof=1), 1e-6)

    def __call__(self, table: Array) -> Array:
        deviations = (self._linearised(table) - self._centre) / self._scale
        return np.clip(deviations, -_MAX_DEVIATIONS, _MAX_DEVIATIONS)

    @staticmethod
    def _linearised(table: Array) -> Array:
        """Undefined facts count as 0. Portfolio facts are multiplicative and heavy-tailed."""
        table = np.nan_to_num(table)
        table[:, _COLUMNS["portfolio"]] = np.log(table[:, _COLUMNS["portfolio"]])
        return table


def distances(a: Array, b: Array) -> Array:
    """DISTANCES between standardised samples of one size."""
    groups = (sliced_wasserstein(a[:, columns], b[:, columns]) for columns in _COLUMNS.values())
    return np.array([*groups, classifier_auc(a[:, : len(SCORED)], b[:, : len(SCORED)])])


def feature_gaps(a: Array, b: Array) -> Array:
    """The Wasserstein-1 distance of each column."""
    return np.abs(np.sort(a.T) - np.sort(b.T)).mean(1)


@cache
def _axes(dimensions: int) -> Array:
    axes = np.random.default_rng(0).standard_normal((dimensions, _DIRECTIONS))
    return (axes / np.linalg.norm(axes, axis=0)).T.astype(np.float32)


def sliced_wasserstein(a: Array, b: Array) -> float:
    """The mean over fixed random directions of the one-dimensional Wasserstein-2 distance."""
    gaps, others = (_axes(a.shape[1]) @ side.T.astype(np.float32) for side in (a, b))
    gaps.sort()
    others.sort()
    gaps -= others
    return float(np.sqrt(np.vecdot(gaps, gaps) / len(a)).mean(dtype=np.float64))


def classifier_auc(a: Array, b: Array) -> float:
    """Cross-validated AUC of a logistic regression that tells a from b; 0.5 means it cannot."""
    features, labels = np.vstack([a, b]), np.repeat([False, True], [len(a), len(b)])
    areas = []
    with sklearn.config_context(assume_finite=True, skip_parameter_validation=True):
        for train, test in StratifiedKFold(FOLDS, shuffle=True, random_state=0).split(
            features, labels
        ):
            known = features[train]
            centre, scale = known.mean(0), known.std(0)
            scale[scale < 1e-12] = 1
            model = LogisticRegression(solver="newton-cholesky")
            model.fit((known - centre) / scale, labels[train])
            areas.append(
                area_under_curve((features[test] - centre) / scale @ model.coef_[0], labels[test])
            )
    return float(np.mean(areas))


def area_under_curve(scores: Array, positive: Array) -> float:
    """The Mann-Whitney form of the area under the ROC curve."""
    count = positive.sum()
    return float((rankdata(scores)[positive].mean() - (count + 1) / 2) / (len(scores) - count))
