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
    rows = [line.split() for line in capsys.readouterr().out.splitlines()]
    generated, real = (float(row[2]) for row in rows if row[:1] == ["HRP"])
    assert 0.5 < generated < 1 and 0.5 < real < 1  # less risk than equal weights
    assert Path("study.png").stat().st_size > 10_000
