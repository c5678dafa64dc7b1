import re
from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_allclose

import corrfast as cf
from corrfast import forecasting, gan, gp
from corrfast.cli.app import app
from corrfast.engine.features import FEATURES
from corrfast.storage.npy import save_npy
from tests import markets, oracles

ROOT = Path(__file__).parents[1]
PAGES = {path.name: path.read_text() for path in [ROOT / "README.md", *ROOT.glob("docs/*.md")]}


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", PAGES[page], re.DOTALL)


@pytest.mark.parametrize("page", sorted(page for page in PAGES if blocks(page, "python")))
def test_the_examples_run_and_write_their_files(page, corrfast):
    markets.prices(800, 25).to_csv("prices.csv")
    for seed, name in enumerate(("real.npy", "generated.npy")):
        matrices = cf.sample_correlations(cf.read_returns("prices.csv"), 200, 10, rng=seed)
        save_npy(name, matrices.shape, [matrices], 252)
    names = {}
    for code in blocks(page, "python"):
        exec(code, names)
    lines = re.findall(r"^corrfast (.*)", "".join(blocks(page, "sh")), re.MULTILINE)
    for line in lines * (page != "README.md"):  # whose training takes ten minutes
        corrfast(line)
        assert all(Path(name).stat().st_size for name in re.findall(r"-o (\S+)", line))


def test_every_feature_is_defined():
    assert [name for name in FEATURES if f"`{name}`" not in PAGES["facts.md"]] == []


def test_every_public_name_and_command_is_listed():
    commands = [command.callback.__name__ for command in app.registered_commands]
    names = [*cf.__all__, *forecasting.__all__, *gan.__all__, *gp.__all__, *commands]
    assert [name for name in names if f"`{name}`" not in PAGES["api.md"]] == []


@pytest.mark.parametrize("page", PAGES)
def test_links_lead_somewhere(page):
    folder = ROOT if page == "README.md" else ROOT / "docs"
    for name, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", PAGES[page]):
        target = folder / (name or page)
        assert target.exists()
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text().lower(), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", one).replace(" ", "-") for one in headings]


def test_the_walk_forward_equals_a_pandas_loop(corrfast):
    prices = markets.prices(700, 12)
    prices.iloc[:300, 0] = prices.iloc[500:, 1] = prices.iloc[400:403, 2] = np.nan
    prices.iloc[350:420, 3] = prices.iloc[350, 3]
    prices.to_csv("prices.csv")
    exec(blocks("portfolios.md", "python")[0], found := {})
    expected = oracles.walk_forward(found["returns"], "2004")
    assert_allclose(found["weights"], expected, atol=1e-9)
    assert expected["S0"].iloc[0] == expected["S1"].iloc[-1] == 0 < expected["S0"].max()
    day = found["returns"].index.get_loc(expected.index[3]) + 1
    assert found["earned"].iloc[day] == pytest.approx(
        (expected.iloc[3] * found["returns"].iloc[day]).sum()
    )
    assert found["earned"][: expected.index[0]].isna().all()
