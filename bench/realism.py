"""Score a model against fresh real matrices: python -m bench.realism MODEL [options]."""

import argparse

import numpy as np

import corrfast as cf
from bench.other_features import other_features
from corrfast import gan
from corrfast.evaluate.scores import classifier_auc
from tests import markets

COUNT = 2000
# Assets, days, and the bounds of the real matrices' mean correlation, which the model is given.
TABLE = [
    *((assets, 252, None) for assets in (20, 50, 100, 200)),
    *((*shape, None) for shape in ((50, 63), (50, 126), (300, 756))),
    *((*shape, None) for shape in ((30, 35), (70, 190), (150, 440))),  # never trained at
    *((100, 252, bounds) for bounds in ((0.1, 0.2), (0.28, 0.36), (0.48, 0.6))),
]


def second_opinion(real, generated):
    real, generated = (np.array(list(map(other_features, side))) for side in (real, generated))
    centre, scale = real.mean(0), real.std(0)
    return classifier_auc(*(((side - centre) / scale).clip(-5, 5) for side in (real, generated)))


def draw_real(returns, assets, window, bounds, rng):
    real = []
    while len(real) < COUNT:
        drawn = cf.sample_correlations(returns, COUNT, assets, window, rng=rng, quiet=True)
        means = cf.pack(drawn).mean(1)
        real += list(drawn[(bounds[0] <= means) & (means <= bounds[1])] if bounds else drawn)
    return np.stack(real[:COUNT])


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model")
    parser.add_argument("--prices", default=markets.SP500)
    parser.add_argument("--start", default="2000")
    parser.add_argument("--end")
    parser.add_argument("--assets", type=int)
    parser.add_argument("--window", type=int)
    parser.add_argument("--mean-corr", type=float, nargs=2, metavar=("LOW", "HIGH"))
    parser.add_argument("--table", action="store_true", help="every row of the manual's table")
    parser.add_argument("--flip", action="store_true", help="every other asset's sign")
    parser.add_argument("--train", help="the training matrices, for novelty")
    parser.add_argument("--other", action="store_true", help="add a classifier on other features")
    parser.add_argument("--raw", action="store_true", help="leave an MLP's output unrepaired")
    args = parser.parse_args()

    model = gan.load(args.model)
    returns = cf.read_returns(args.prices).loc[args.start : args.end]
    if args.flip:
        returns = returns * np.resize([1, -1], returns.shape[1])
    own = args.assets or model.assets, args.window or model.window, args.mean_corr
    for assets, window, bounds in TABLE if args.table else [own]:
        rng = np.random.default_rng(2)
        real = draw_real(returns, assets, window, bounds, rng)
        levels = cf.pack(real).mean(1).clip(*model.mean_corr_range) if bounds else None
        generated = model.sample(COUNT, assets, window, levels, repair=not args.raw, rng=rng)
        scores = cf.compare(real, generated, train=args.train, window=window).scores
        if args.other:
            scores["other_auc"] = second_opinion(real, generated)
        figures = "  ".join(f"{name} {value:.3f}" for name, value in scores.items())
        print(f"{assets} x {window}", *(bounds or ()), figures, flush=True)


if __name__ == "__main__":
    main()
