"""How well gradient-boosted trees tell two samples of facts apart."""

import math
from concurrent.futures import ThreadPoolExecutor

import numpy as np
from sklearn.ensemble import HistGradientBoostingClassifier
from sklearn.model_selection import StratifiedKFold
from threadpoolctl import threadpool_limits

from corrfast.engine.arguments import Array
from corrfast.evaluate.scores import area_under_curve

_FOLDS = 3
# Each fold trains on the others, which widens the spread of their mean by at most this factor.
_SHARED_FOLDS = math.sqrt(2)


def auc_trees(a: Array, b: Array, threads: int) -> float:
    """The mean AUC over shuffled folds; 0.5 means that the trees cannot tell a from b."""
    features, labels = np.vstack([a, b]), np.repeat([False, True], [len(a), len(b)])

    def area(fold: tuple[Array, Array]) -> float:
        train, test = fold
        defined = features[:, ~np.isnan(features[train]).all(0)]
        # The limit holds for this thread alone. OpenMP's own threads could hang after a fork.
        with threadpool_limits(1, "openmp"):
            model = HistGradientBoostingClassifier(max_iter=200).fit(defined[train], labels[train])
            return area_under_curve(model.decision_function(defined[test]), labels[test])

    folds = StratifiedKFold(_FOLDS, shuffle=True, random_state=0).split(features, labels)
    with ThreadPoolExecutor(threads) as pool:
        return float(np.mean(list(pool.map(area, folds))))


def chance_range(size: int) -> tuple[float, float]:
    """What two samples of this size from one population score, at least 95% of the time.

    It is that of Mann and Whitney's statistic. A bootstrap would repeat rows, which trees remember.
    """
    reach = 1.96 * _SHARED_FOLDS * math.sqrt((2 * size + 1) / 12) / size
    return max(0.5 - reach, 0), min(0.5 + reach, 1)
