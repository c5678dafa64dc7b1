import re
from pathlib import Path

import pytest

import corrfast as cf
from corrfast.engine.features import FEATURES
from corrfast.storage.npy import save_npy
from tests import markets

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
    for code in blocks(page, "python"):
        exec(code, {})
    lines = re.findall(r"^corrfast (.*)", "".join(blocks(page, "sh")), re.MULTILINE)
    for line in lines * (page != "README.md"):  # whose training takes ten minutes
        corrfast(line)
        assert all(Path(name).stat().st_size for name in re.findall(r"-o (\S+)", line))


def test_every_feature_is_defined():
    assert [name for name in FEATURES if f"`{name}`" not in PAGES["facts.md"]] == []
