"""What the gap in a stylized fact usually means."""

from corrfast.evaluate.scorecard import Scorecard
from corrfast.evaluate.verdicts import PLAIN_NAMES, STYLIZED_FACTS

# By feature: what it means if the generated mean is too low, and if it is too high. Every stylized
# fact has at least one.
MEANINGS = {
    "mean": (
        "Correlations are too low: the market factor is weak or missing.",
        "Correlations are too high: the market factor is too strong, as in a lasting crisis.",
    ),
    "std": (
        "Pairs are too much alike: loadings vary too little, or sectors are missing.",
        "Pairs differ too much: loadings are too uneven, or the window is too short.",
    ),
    "entry_max": (
        "There are no close pairs, such as two banks or two classes of one share.",
        "Some assets are near copies of each other more often than real ones are.",
    ),
    "eigen_max": (
        "No factor dominates as the market does.",
        "One factor explains too much.",
    ),
    "eigen_second": (
        "There are too few sector factors, or they are too weak.",
        "A second factor rivals the market, as if the assets fell into two camps.",
    ),
    "eigen_q5": (
        "The smallest eigenvalues are too near zero, as after repair, or with too few days or too "
        "little residual noise.",
        "The smallest eigenvalues are too large: the matrices lack the noise of a finite window, "
        "or close pairs.",
    ),
    "eigen_q50": (
        "Too little variance is left in the bulk: common factors explain too much.",
        "Too much variance is left in the bulk: common factors explain too little.",
    ),
    "perron_std": (
        "All assets load alike on the market; real ones differ in their betas.",
        "Market loadings are too uneven, or the first factor is not a market at all.",
    ),
    "perron_min": (
        "Some assets move against the first factor, which few real ones do.",
        "No asset is detached from the market, as a few real ones are.",
    ),
    "cophenetic_ward": (
        "The assets form no nested clusters: sectors and industries are missing.",
        "The clusters are too clean, like blocks without overlap.",
    ),
    "cophenetic_average": (
        "A tree describes the distances badly: sectors are missing, or loadings are too even.",
        "A tree describes the distances too well: one factor or clean blocks order them.",
    ),
    "mst_leaf_share": (
        "The trees are chains: no assets are central enough to be hubs.",
        "The trees are stars: one factor ties all assets to a few hubs, for lack of sectors.",
    ),
    "mst_mean_corr": (
        "Nearest neighbours are too far apart: industries are missing.",
        "Nearest neighbours are too close: residual noise is too small.",
    ),
    "leverage": (
        "Minimum variance needs too few short positions, so a backtest would look too calm.",
        "Minimum variance takes extreme positions, since the matrices are nearly singular.",
    ),
    "volatility": (
        "Risk is too easy to hedge away, which would flatter an optimiser.",
        "Risk is too hard to diversify: assets depend on the market too evenly.",
    ),
}


def diagnoses(card: Scorecard) -> list[tuple[str, float, str]]:
    """(fact, gap, sentence) for each stylized fact that differs, the widest gap first."""
    failing = card.verdicts[card.verdicts["verdict"] == "differs"]
    gaps = failing["distance"].sort_values(ascending=False, kind="stable")
    return [(str(fact), gap, _sentence(card, str(fact))) for fact, gap in gaps.items()]


def _sentence(card: Scorecard, fact: str) -> str:
    telling = [name for name in STYLIZED_FACTS[fact] if name in MEANINGS]
    name = str(card.features.loc[telling, "distance"].idxmax())
    real, generated = card.real.sample[name], card.generated.sample[name]
    shift = generated.median() - real.median()
    narrowing = (
        real.quantile(0.84)
        - real.quantile(0.16)
        - generated.quantile(0.84)
        + generated.quantile(0.16)
    )
    if abs(narrowing) / 2 <= abs(shift) or not abs(narrowing) > 0:
        return MEANINGS[name][int(shift > 0)]
    if narrowing > 0:
        return f"The {PLAIN_NAMES[name]} varies too little between matrices: regimes are missing."
    return f"The {PLAIN_NAMES[name]} varies too much between matrices."
