import json
import os
import signal
import subprocess
import sys
import threading
from pathlib import Path

import arviz
import numpy as np
import polars  # noqa: F401  (its handler of Ctrl-C must not keep the chains running)
import pytest
from arviz_stats.base import array_stats
from scipy import signal as filters

from corrfast import gp
from corrfast.gp.convergence import Convergence, diagnose


@pytest.mark.parametrize("sampler", ["auto", "nuts"])
def test_the_posterior_is_the_reference_one(sampler):
    reference = json.loads((Path(__file__).parents[1] / "stored/gp_reference.json").read_text())
    posterior = gp.fit(
        *map(reference["data"].get, "xy"), draws=2500, rng=0, sampler=sampler, priors=gp.NAYLOR
    )
    assert "level" not in posterior.draws
    assert ("NUTS" in posterior.verdict) == (sampler == "nuts")
    for name, expected in reference["posterior"].items():
        kind, _, index = name.lower().partition("[")
        draws = posterior.draws[kind][..., *json.loads(f"[{index or ']'}")]
        found = {"mean": draws.mean(), "sd": draws.std()}
        errors = {key: array_stats.mcse(draws, method=key) for key in found}
        for key, level in (("q05", 0.05), ("q50", 0.5), ("q95", 0.95)):
            found[key] = np.quantile(draws, level)
            errors[key] = array_stats.mcse(draws, method="quantile", prob=level)
        for key, value in found.items():
            assert abs(value - expected[key]) < 5 * np.hypot(errors[key], expected[f"mcse_{key}"])
    beta, expected = posterior.summary(beta=True).filter(like="beta", axis=0), reference["beta"]
    error = np.hypot(beta["mcse_mean"], expected["mcse_mean"])
    assert (abs(beta["mean"] - expected["mean"]) < 5 * error).all()
    np.testing.assert_allclose(beta["sd"], expected["sd"], rtol=0.05)


@pytest.mark.parametrize("sampler", ["auto", "nuts"])
def test_the_draws_match_quadrature(sampler):
    """With Sigma given there are two hyperparameters, so a grid gives their posterior."""
    data = gp.simulate(60, rho=2, rng=3)
    posterior = gp.fit(data.x, data.y, 4, 2000, 0, covariance="ewma", half_life=10, sampler=sampler)
    kernels = posterior.model.kernels()
    grid = np.stack(np.meshgrid(np.linspace(-12, 50, 150), np.linspace(-3.5, 6.5, 100)), -1)
    weights = np.exp(kernels.log_densities(grid))
    summary = posterior.summary()
    assert set(posterior.draws) == {"level", "alpha", "rho", "beta"}
    for name, values in kernels.constrain(grid).items():
        mean, error = summary.loc[name, ["mean", "mcse_mean"]]
        assert mean == pytest.approx(np.average(values[..., 0], weights=weights), abs=4 * error)


@pytest.mark.parametrize(
    ("alpha", "rho", "level"), [(0.25, 1.0, 0), (0.4, 15.0, -2), ([0.3, 0.5], [1, 3], [0.5, 0])]
)
def test_the_truth_is_recovered(alpha, rho, level):
    data = gp.simulate(150, 3, alpha, rho, rng=2, level=level)
    posterior = gp.fit(data.x, data.y, draws=400, rng=0)
    assert (abs(np.log2(np.median(posterior.draws["rho"], (0, 1)) / rho)) < 1).all()
    assert posterior.converged
    for name, draws in posterior.draws.items():
        truth = getattr(data, name)
        assert draws.shape == (4, draws.shape[1], *np.shape(truth))
        assert (abs(draws.mean((0, 1)) - truth) <= 5 * draws.std((0, 1))).all()
    assert np.corrcoef(posterior.draws["beta"].mean((0, 1)).ravel(), data.beta.ravel())[0, 1] > 0.8


def test_without_exposures_alpha_and_rho_keep_the_priors_that_were_set():
    y = gp.simulate(30, rng=0).y
    priors = gp.Priors(alpha_location=2, alpha_scale=0.1, rho_shape=11, rho_scale=30)
    summary = gp.fit(0 * y, y, rng=0, priors=priors).summary()
    np.testing.assert_allclose(
        summary.loc[["alpha", "rho"], ["mean", "sd"]], [[2, 0.1], [3, 1]], 0.08
    )


@pytest.mark.parametrize("sampler", ["auto", "nuts"])
def test_the_seed_alone_decides(sampler):
    data = gp.simulate(300, 2, rng=0)
    one, two = (gp.fit(data.x, data.y, 2, 600, 7, workers=n, sampler=sampler) for n in (1, 2))
    np.testing.assert_equal(one.draws, two.draws)


def test_sampling_goes_on_until_the_chains_converge():
    data = gp.simulate(rng=0)
    posterior = gp.fit(data.x, data.y, draws=60, rng=0, max_draws=2000)
    assert posterior.converged
    assert posterior.draws["beta"].shape[1] in (240, 480, 960)
    assert posterior.summary()[["ess_bulk", "ess_tail"]].min(axis=None) >= 400


def test_a_fit_that_reaches_its_limit_says_so(tmp_path):
    data = gp.simulate(rng=0)
    with pytest.warns(gp.ConvergenceWarning, match="Not converged.* 30 draws.*ESS of .* under 400"):
        posterior = gp.fit(data.x, data.y, draws=10, rng=0, max_draws=30)
    assert not posterior.converged
    assert "Do not rely" in repr(posterior)
    assert "Not converged" in posterior.to_arviz().posterior.attrs["verdict"]


def test_each_fault_fails_a_fit():
    good = np.random.default_rng(0).normal(size=(4, 500, 1))
    calm = np.zeros((4, 500), bool)

    def faults(draws, diverging=calm):
        return " ".join(Convergence(diagnose(draws), diverging, "NUTS").faults)

    assert faults(good) == faults(good.reshape(1, -1, 1)) == ""
    assert "R-hat" in faults(np.sort(good.reshape(1, -1, 1), 1))
    assert "R-hat" in faults(good + np.arange(4)[:, None, None])
    assert "R-hat" in faults(good * np.array([1, 1, 1, 3])[:, None, None])
    assert "ESS" in faults(good[:, :50])
    assert "never moved" in faults(0 * good)
    assert "diverged" in faults(good, good[..., 0] > 2)


@pytest.mark.parametrize("unit", [1, 1e-20])
def test_the_diagnostics_are_arviz_s_in_any_units(unit):
    draws = filters.lfilter([1], [1, -0.6], np.random.default_rng(0).normal(size=(3, 201)))
    expected = {
        "mcse_mean": unit * np.squeeze(arviz.mcse(draws)),
        "ess_bulk": arviz.ess(draws),
        "ess_tail": arviz.ess(draws, method="tail", prob=(0.05, 0.95)),
        "r_hat": arviz.rhat(draws),
    }
    found = diagnose(unit * draws[..., None]).iloc[0].to_dict()
    assert found == pytest.approx(
        {name: float(expected[name]) for name in expected}, rel=1e-9, abs=0
    )


def test_ctrl_c_stops_the_chains_quietly(capfd):
    data = gp.simulate(400, rng=0)
    threads = threading.active_count()
    timer = threading.Timer(0.5, os.kill, (os.getpid(), signal.SIGINT))
    timer.start()
    with pytest.raises(KeyboardInterrupt):
        gp.fit(data.x, data.y, draws=200_000, sampler="nuts", workers=2)
    timer.join()
    assert threading.active_count() == threads
    assert capfd.readouterr().err == ""


def test_a_missing_extra_gives_the_install_command():
    code = "import sys; sys.modules['nutpie'] = None; from corrfast import gp"
    assert (
        b'pip install ".[gp]"'
        in subprocess.run([sys.executable, "-c", code], capture_output=True).stderr
    )


def test_a_simulation_has_the_stated_moments():
    data = gp.simulate(40_000, 3, alpha=0.5, rho=2, rng=0)
    noise = data.y - data.beta[:, None] * data.x
    np.testing.assert_allclose(noise.var(0), [0.05, 0.1, 0.15], rtol=0.03)
    np.testing.assert_allclose(np.corrcoef(noise.T), data.omega, atol=0.02)
    for lag in range(6):
        covariance = np.mean(data.beta * np.roll(data.beta, lag))
        assert covariance == pytest.approx(0.25 * np.exp(-(lag**2) / 8), abs=0.015)
