import runpy
import sys
from pathlib import Path

from tests import markets

EXAMPLES = Path(__file__).parents[1] / "examples"


def test_the_allocation_study(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    markets.prices(600, 15).to_csv("prices.csv")
    monkeypatch.setattr(sys, "argv", ["study", "prices.csv", "--markets", "60", "--assets", "12"])
    runpy.run_path(str(EXAMPLES / "allocation_study.py"), run_name="__main__")
    rows = [line.rsplit(maxsplit=4) for line in capsys.readouterr().out.splitlines()[-5:]]
    ratios = {name: (float(drawn), float(real)) for name, _, _, drawn, real in rows}
    assert all(0.5 < ratio < 1 for ratio in ratios["HRP"])  # less risk than equal weights
    assert all(abs(drawn - real) < 0.1 for drawn, real in ratios.values())
    assert Path("study.png").stat().st_size > 10_000
