import runpy
import sys
from pathlib import Path

import pytest

from tests import markets

EXAMPLES = Path(__file__).parents[1] / "examples"


def test_the_allocation_study(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    markets.prices(600, 15).to_csv("prices.csv")
    monkeypatch.setattr(sys, "argv", ["study", "prices.csv", "--markets", "60", "--assets", "12"])
    runpy.run_path(str(EXAMPLES / "allocation_study.py"), run_name="__main__")
    ratios = [float(line.split()[-2]) for line in capsys.readouterr().out.splitlines()[-10:]]
    drawn, real = ratios[:5], ratios[5:]
    assert 0.5 < drawn[1] < 1 and 0.5 < real[1] < 1  # HRP has less risk than equal weights
    assert drawn == pytest.approx(real, abs=0.1)
    assert Path("study.png").stat().st_size > 10_000
