import dataclasses
import re

import numpy as np
import pandas as pd
import pytest
from matplotlib.figure import Figure

import corrfast as cf
from corrfast.engine.features import FEATURES, SCORED
from corrfast.evaluate.verdicts import PLAIN_NAMES, STYLIZED_FACTS
from tests import markets

REAL = markets.correlations(150, 10)


@pytest.fixture(scope="module")
def failing():
    return cf.compare(cf.profile(REAL, window=40), markets.noisy(REAL, 0.5))


def test_every_feature_has_words_and_a_fact():
    assert sorted(PLAIN_NAMES) == sorted(FEATURES)
    assert sorted(name for names in STYLIZED_FACTS.values() for name in names) == sorted(SCORED)


def test_a_failure_leads_the_page(failing, tmp_path):
    failing.save_html(tmp_path / "report.html")
    page = (tmp_path / "report.html").read_text()
    assert re.search(r'headline bad">[\d.]+% of the generated matrices are not valid', page)
    assert "windows of 40 days; the generated side does not record" in page
    assert page.count('class="badge bad"') >= 6
    assert {source[:14] for source in re.findall(r'(?:src|href)="([^"]*)', page)} == {
        "data:image/png"
    }
    assert failing._repr_html_().startswith('<iframe sandbox srcdoc="&lt;!doctype')


def test_a_handful_of_matrices_is_not_called_a_match():
    few = cf.compare(REAL[:6], REAL[6:12])
    assert "matches" not in set(few.verdicts["verdict"]) and few.headline.tone != "good"


def test_names_stay_text():
    names = ["<script>alert(1)</script>", r"$\frac$", "東京", *"abcdefg"]
    labelled = cf.profile(pd.DataFrame(corr, names, names) for corr in REAL[:20])
    assert labelled.labels == names
    page = cf.compare(REAL, dataclasses.replace(labelled, name="<img src=x>.npy")).to_html()
    assert "&lt;img src=x&gt;.npy" in page and "<img src=x" not in page and "<script" not in page


@pytest.mark.parametrize("generated", [np.eye(2), np.ones((2, 2))])
def test_degenerate_sets_still_get_a_page(generated):
    assert (
        "Statuses"
        in cf.compare(markets.correlations(9, 2), np.tile(generated, (9, 1, 1))).to_html()
    )


def test_figures_draw_the_profile_on_given_axes(failing):
    spectrum, degrees, tree = Figure().subplots(3)
    cf.figures.plot_spectrum(spectrum, failing)
    real, _, edge = spectrum.lines
    np.testing.assert_allclose(real.get_ydata(), np.linalg.eigvalsh(REAL).mean(0)[::-1])
    assert edge.get_ydata()[0] == pytest.approx(2.25)

    cf.figures.plot_degrees(degrees, failing, log=True)
    assert "slope -" in degrees.get_legend().get_texts()[0].get_text()
    cf.figures.plot_tree(tree, REAL[0])
    lengths = [np.linalg.norm(a - b) for a, b in tree.collections[0].get_segments()]
    np.testing.assert_allclose(lengths, np.ones(9))


def test_the_slope_of_an_exact_power_law(failing):
    totals = failing.real.totals | {"degrees": np.r_[0, 1e6 / np.arange(1, 10) ** 2]}
    assert cf.figures.degree_slope(dataclasses.replace(failing.real, totals=totals))[
        0
    ] == pytest.approx(-2)
