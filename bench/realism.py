"""Score a model against fresh real matrices: python -m bench.realism MODEL [options]."""

import argparse

import numpy as np

import corrfast as cf
from bench.other_features import other_features
from corrfast import gan
from corrfast.evaluate.scores import classifier_auc
from tests import markets

COUNT = 2000


def second_opinion(real, generated):
    real, generated = (np.array(list(map(other_features, side))) for side in (real, generated))
    centre, scale = real.mean(0), real.std(0)
    return classifier_auc(*(((side - centre) / scale).clip(-5, 5) for side in (real, generated)))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model")
    parser.add_argument("--prices", default=markets.SP500)
    parser.add_argument("--start", default="2000")
    parser.add_argument("--end")
    parser.add_argument("--assets", type=int)
    parser.add_argument("--mean-corr", type=float, help="against real matrices within 0.02 of it")
    parser.add_argument("--train", help="the training matrices, for novelty")
    parser.add_argument("--raw", action="store_true", help="leave an MLP's output unrepaired")
    args = parser.parse_args()

    model, rng = gan.load(args.model), np.random.default_rng(2)
    returns = cf.read_returns(args.prices).loc[args.start : args.end]
    real = []
    while len(real) < COUNT:
        drawn = cf.sample_correlations(returns, COUNT, args.assets or model.assets, rng=rng)
        if args.mean_corr is not None:
            drawn = drawn[np.abs(cf.pack(drawn).mean(1) - args.mean_corr) <= 0.02]
        real += list(drawn)
    real = np.stack(real[:COUNT])
    levels = None if args.mean_corr is None else cf.pack(real).mean(1).clip(*model.mean_corr_range)
    generated = model.sample(COUNT, args.assets, mean_corr=levels, repair=not args.raw, rng=rng)

    scores = cf.compare(real, generated, train=args.train).scores
    if not args.raw:  # an indefinite matrix has no partial correlations
        scores["other_auc"] = second_opinion(real, generated)
    print("  ".join(f"{name} {value:.3f}" for name, value in scores.items()))


if __name__ == "__main__":
    main()
