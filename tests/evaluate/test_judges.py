"""The trees, the headline, the bundled sizes, rankings and diagnoses."""

import json
from pathlib import Path

import numpy as np
import pytest
from sklearn.ensemble import HistGradientBoostingClassifier
from sklearn.model_selection import StratifiedKFold, cross_val_score

import corrfast as cf
from corrfast.evaluate import bundled, verdicts
from corrfast.evaluate.auc_trees import auc_trees, chance_range
from corrfast.evaluate.diagnoses import MEANINGS, diagnoses
from tests import markets

REAL = markets.correlations(150, 12)
RIVALS = {
    "<b>$lkj^$": cf.lkj(120, 12, 5, rng=0),
    "invalid": markets.noisy(REAL, 0.15),
    "same": markets.correlations(130, 12, seed=1),
    "calm": markets.correlations(150, 12, seed=2, market=0.6),
}


@pytest.fixture(scope="module")
def ranking():
    return cf.compare(REAL, RIVALS, train=markets.correlations(50, 12, seed=3))


def test_the_trees_are_scikit_learns_on_every_fact():
    sides = [cf.facts(side, 46).drop(columns="status") for side in (REAL, RIVALS["calm"])]
    expected = cross_val_score(
        HistGradientBoostingClassifier(max_iter=200),
        np.vstack(sides),
        np.repeat([0, 1], 150),
        cv=StratifiedKFold(3, shuffle=True, random_state=0),
        scoring="roc_auc",
    )
    found = cf.compare(REAL, RIVALS["calm"], window=46).scores["auc_trees"]
    assert found == pytest.approx(expected.mean(), abs=1e-9)


def test_chance_stays_in_its_range_and_a_narrower_spread_does_not():
    low, high = chance_range(100)
    samples = np.random.default_rng(0).standard_normal((8, 2, 100, 5))
    assert all(low < auc_trees(a, b, 1) < high for a, b in samples)
    assert auc_trees(samples[0, 0], 0.5 * samples[0, 1], 1) > high


@pytest.mark.parametrize(
    ("auc", "trees", "periods", "words", "tone"),
    [
        (0.5, 0.5, None, "cannot tell", "good"),
        (0.5, 0.58, None, "hard to tell", "good"),
        (0.58, 0.5, None, "hard to tell", "good"),
        (0.5, 0.7, None, "can often tell", "warning"),
        (0.5, 0.9, 0.8, "easily tells", "bad"),
        (0.5, 0.9, 0.97, "as they do one real period from another (0.97)", "warning"),
        (0.9, 0.9, 0.97, "easily tells", "bad"),
    ],
)
def test_the_headline_gives_both_classifiers(auc, trees, periods, words, tone):
    scores = {"auc": auc, "auc_trees": trees}
    found = verdicts.headline(scores, dict.fromkeys(scores, (0.47, 0.53)), ["matches"], 0, periods)
    assert words in found.text and found.tone == tone
    assert f"{auc:.2f} by regression and {trees:.2f} by trees" in found.text


def test_generators_are_ranked_at_one_size(ranking):
    assert list(ranking.scores.index) == ["same", "calm", "<b>$lkj^$", "invalid"]
    assert list(ranking.scores)[-2:] == ["auc_trees", "novelty"]
    assert {one.size for one in ranking.comparisons.values()} == {120}
    alone = cf.compare(REAL, RIVALS["<b>$lkj^$"]).scores
    assert alone.items() <= ranking["<b>$lkj^$"].scores.items()
    assert list(json.loads(json.dumps(ranking.to_dict(), allow_nan=False))) == list(
        ranking.comparisons
    )
    page = ranking.to_html()
    assert "same ranks first" in page and "&lt;b&gt;$lkj^$" in page and "<b>" not in page


def test_a_copier_comes_last_and_a_fault_names_its_generator():
    train = RIVALS["same"]
    found = cf.compare(REAL, {"copier": train, "calm": RIVALS["calm"]}, train={"copier": train})
    assert list(found.scores.index) == ["calm", "copier"]
    with pytest.raises(ValueError, match=r"on the scaled side.*covariance"):
        cf.compare(REAL, {"same": train, "scaled": train / 100})
    with pytest.raises(ValueError, match="empty"):
        cf.compare(REAL, {})


def test_a_copy_of_the_real_side_is_no_match():
    found = cf.compare(REAL, {1: REAL, 2: RIVALS["calm"]})
    assert list(found.scores.index) == [2, 1] and "repeat the real ones" in found[1].headline.text
    assert "2 ranks first" in found.to_html()


def test_several_files_on_the_command_line(corrfast):
    for name, batch in {"real": REAL, "a": RIVALS["calm"], "b": RIVALS["same"]}.items():
        np.save(f"{name}.npy", batch[:100])
    told = corrfast("compare real.npy a.npy b.npy --html ranking.html")
    assert 0 < told.index("b.npy") < told.index("a.npy")
    assert "b.npy ranks first" in Path("ranking.html").read_text()


def test_gaps_are_ranked_and_explained(ranking):
    assert all(MEANINGS.keys() & names for names in verdicts.STYLIZED_FACTS.values())
    found = diagnoses(ranking["<b>$lkj^$"])
    assert len(found) >= 6 and [gap for _, gap, _ in found] == sorted(
        (gap for _, gap, _ in found), reverse=True
    )
    assert "market factor is weak or missing" in " ".join(sentence for *_, sentence in found)
    assert diagnoses(ranking["same"]) == []


def test_one_regime_is_called_that():
    found = diagnoses(
        cf.compare(markets.regimes(150, 12), markets.correlations(150, 12, days=60, market=0.8))
    )
    assert "regimes are missing" in " ".join(sentence for *_, sentence in found)


@pytest.mark.parametrize("n", bundled.SIZES)
def test_every_bundled_size_opens(n):
    summary = bundled.bundled_profile(n)
    assert (summary.n, summary.window, summary.statuses) == (n, 252, {"ok": summary.count})
    assert summary.market["period_scores"]["auc_trees"] > 0.6


def test_real_matrices_of_another_size_match_the_reference():
    real = markets.referee().draw(markets.sp500_prices().loc["2000":], 400, assets=33, seed=7)
    found = cf.compare("sp500", cf.canonical(real))  # the first 20 of these would not match
    assert (found.cut_from, found.real.n) == (33, 20)
    assert not found.differs("auc") and not found.differs("auc_trees")


def test_cutting_down_is_told_and_hides_no_invalid_matrix():
    batch = markets.correlations(20, 15)
    batch[:5] = markets.equicorrelated(15, -0.1)  # any ten of its assets are valid
    batch[5, 0, 1] = np.nan
    found = cf.compare("sp500", iter([batch[:9], batch[9:]]))
    assert found.generated.statuses == {"ok": 14, "indefinite": 5, "non_finite": 1}
    assert found.scores["valid"] == 0.7 and found.size == 19
    assert "15 assets were cut down to 10" in str(found)
    with pytest.raises(ValueError, match="10 assets or more, and these have 9"):
        cf.compare("sp500", batch[:, :9, :9])
    with pytest.raises(ValueError, match="a profile of 15 assets cannot be cut down"):
        cf.compare("sp500", cf.profile(batch))
    with pytest.raises(ValueError, match="cannot recognise a copy"):
        cf.compare("sp500", batch, train=batch)
