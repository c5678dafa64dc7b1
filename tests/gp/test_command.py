from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from corrfast import gp
from examples import currencies

ASSETS = ["<script>", "$\\bad{$", "=1+1"]
DATA = gp.simulate(80, 3, alpha=[0.003, 0.005], sigma=0.003, rng=0)
DATES = pd.date_range("2020-01-03", periods=81, freq="W-FRI")
RETURNS = pd.DataFrame(DATA.y, DATES[1:], ASSETS)
FACTORS = {
    name: pd.DataFrame(DATA.x[..., i], DATES[:-1], ASSETS)
    for i, name in enumerate(["carry", "value"])
}


@pytest.fixture
def files(corrfast):
    np.exp(RETURNS.reindex(DATES, fill_value=0).cumsum()).to_csv("prices.csv")
    for name, table in FACTORS.items():
        table.to_csv(f"{name}.csv")
    pd.concat([table.add_prefix(f"{name}.") for name, table in FACTORS.items()], axis=1).to_parquet(
        "factors.parquet"
    )


def test_the_simulated_experiment_writes_a_summary_and_a_report(corrfast, files):
    assert "Converged" in corrfast("gp --real prices.csv --prior eta=5 --prior sigma_scale=1,2,3")
    summary, page = pd.read_csv("gp_summary.csv", index_col=0), Path("gp_report.html").read_text()
    assert summary.loc["sigma[0]", "mean"] == pytest.approx(0.05**0.5, rel=0.2)
    assert summary["converged"].all()
    for text in ("headline good", "cannot be traded", "of the true path", "Traces", "fit used 5"):
        assert text in page


@pytest.mark.parametrize(
    "exposures", ["carry.csv value.csv", "factors.parquet --covariance ewma --half-life 20"]
)
def test_files_are_aligned_and_their_names_stay_text(corrfast, files, exposures):
    assert "a lag of 1" in corrfast(f"gp prices.csv {exposures} --lag 1 -o s.parquet --html r.html")
    summary = pd.read_parquet("s.parquet").set_index("parameter")
    assert summary.loc["alpha[value]", "mean"] == pytest.approx(0.005, rel=0.4)
    assert "<script>" not in Path("r.html").read_text()


def test_the_original_priors_have_no_level_unless_one_is_set(corrfast):
    assert "level" not in corrfast("gp --naylor --draws 400")
    assert "level" in corrfast("gp --naylor --prior level_scale=1 --draws 400")


def test_a_fit_that_has_not_converged_fails_and_its_files_say_so(corrfast):
    assert "Not converged" in corrfast("gp --draws 10 --max-draws 10", fails=True)
    assert not pd.read_csv("gp_summary.csv")["converged"].any()
    assert "headline bad" in Path("gp_report.html").read_text()


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("prices.csv", "name a file of exposures"),
        ("prices.csv absent.csv", "absent.csv: No such file"),
        ("prices.csv carry.csv carry.csv", "different names"),
        ("prices.csv carry.csv -o carry.csv", "would replace the input"),
        ("prices.csv undated.csv", "undated.csv: "),
        ("prices.csv prices.csv --lag 90", "at least 2 periods"),
        ("prices.csv closes.csv", "'close' marks prices"),
        ("--prior tau=1", "must set one of"),
        ("--prior eta=big", "must look like eta=2.5"),
        ("--lag 1", "need files"),
    ],
)
def test_a_mistake_gets_one_line(corrfast, files, line, cause):
    Path("undated.csv").write_text("day,a\nMonday,1\n")
    FACTORS["carry"].add_prefix("close.").to_csv("closes.csv")
    assert cause in corrfast(f"gp {line}", fails=True)
    assert not Path("gp_report.html").exists()


def test_the_example_finds_betas_that_are_there(files, capsys):
    RETURNS.to_parquet("returns.parquet")
    scores = currencies.compare(
        pd.read_parquet("factors.parquet"), RETURNS, "fitted", 50, draws=400
    )
    assert scores["difference"] > 2 * scores["standard error"]
    hindsight, honest = currencies.sharpe_ratios(FACTORS["value"], RETURNS)
    assert hindsight > honest > 0
