import enum
import warnings
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any

import typer

from corrfast.cli.options import SeedOption, Workers, check_output
from corrfast.cli.prices import PriceOptions, takes_prices

_PRIOR_NAMES = "level_scale, alpha_location, alpha_scale, rho_shape, rho_scale, sigma_scale, eta"
_ROWS_SHOWN = 30


class Covariance(enum.StrEnum):
    fitted = "fitted"
    ewma = "ewma"


@takes_prices
def gp(
    returns: Annotated[
        Path | None,
        typer.Argument(
            help="Prices or returns; the model gets log returns.", show_default="simulated data"
        ),
    ] = None,
    exposures: Annotated[
        list[Path] | None,
        typer.Argument(
            help="A file per factor, with a row per date and a column per asset; "
            "or one file with columns named factor.asset."
        ),
    ] = None,
    output: Annotated[
        Path, typer.Option("--output", "-o", help="The summary to write: .csv or .parquet.")
    ] = Path("gp_summary.csv"),
    html: Annotated[Path, typer.Option(help="The report to write.")] = Path("gp_report.html"),
    lag: Annotated[
        int, typer.Option(min=0, help="Periods by which exposures lead returns; 1 to predict.")
    ] = 0,
    constant: Annotated[
        bool, typer.Option("--constant", help="Add a factor whose exposures are 1.")
    ] = False,
    covariance: Annotated[
        Covariance, typer.Option(help="ewma weights earlier returns.")
    ] = Covariance.fitted,
    half_life: Annotated[float, typer.Option(help="Of the ewma covariance, in periods.")] = 52,
    naylor: Annotated[
        bool,
        typer.Option("--naylor", help="Start from the original model's priors, not the data's."),
    ] = False,
    prior: Annotated[
        list[str] | None, typer.Option(help=f"NAME=VALUE, for any of {_PRIOR_NAMES}.")
    ] = None,
    chains: Annotated[int, typer.Option(min=1, help="Chains to run.")] = 4,
    draws: Annotated[int, typer.Option(min=10, help="Draws per chain.")] = 1000,
    max_draws: Annotated[
        int | None,
        typer.Option(
            help="The limit for chains that have not converged.", show_default="8 x draws"
        ),
    ] = None,
    real: Annotated[
        Path | None,
        typer.Option(
            help="Prices or returns whose correlations to draw beside the LKJ priors.",
            show_default="the fitted returns",
        ),
    ] = None,
    seed: SeedOption = 0,
    workers: Workers = None,
    *,
    reading: PriceOptions,
) -> None:
    """Fit a time-varying beta. The exit status is 1 if the fit does not converge."""
    from corrfast.storage.tables import TABLE_SUFFIXES, save_table

    if returns is not None and not exposures:
        raise ValueError("name a file of exposures after the returns")
    if reading.max_gap != PriceOptions.max_gap:
        raise ValueError("--max-gap does not apply: this model takes gaps of any length")
    inputs = returns, real, *(exposures or ())
    check_output(output, TABLE_SUFFIXES, *inputs)
    check_output(html, (".html", ".htm"), *inputs)
    from corrfast import gp as model
    from corrfast.gp.files import read_exposures
    from corrfast.gp.one_step_ahead import HINDSIGHT
    from corrfast.market.notes import tell

    settings = dict(map(_prior_setting, prior or ()))
    priors, truth = replace(model.NAYLOR if naylor else model.Priors(), **settings), None
    histories = {path: reading.read(path) for path in (returns, real) if path is not None}
    tables = {path: history.returns for path, history in histories.items()}
    if returns is not None and exposures:
        y: Any = tables[returns]
        x: Any = read_exposures(exposures, reading.dayfirst)
    elif lag or constant:
        raise ValueError("--lag and --constant need files: the simulated data have neither")
    else:
        truth = model.simulate(rng=seed)
        x, y = truth.x, truth.y
    with warnings.catch_warnings(action="ignore", category=model.ConvergenceWarning):
        posterior = model.fit(
            x,
            y,
            chains,
            draws,
            seed + 1,
            lag=lag,
            constant=constant,
            covariance=covariance.value,
            half_life=half_life,
            priors=priors,
            max_draws=max_draws,
            workers=workers,
        )

    tell(note for history in histories.values() for note in history.notes)
    summary = posterior.summary()
    save_table(output, [summary.assign(converged=posterior.converged).reset_index()])
    posterior.save_html(html, truth, tables[real] if real else None)
    typer.echo(posterior.model.description)
    shown = summary.round({"ess_bulk": 0, "ess_tail": 0}).drop(columns="mcse_mean")
    typer.echo(
        shown.to_string(max_rows=_ROWS_SHOWN, float_format="{:.4g}".format, index_names=False)
    )
    typer.echo(f"{HINDSIGHT}\nWrote {output} and {html}.")
    if not posterior.converged:
        raise RuntimeError(f"{posterior.verdict} Raise --max-draws, or tighten a --prior.")
    typer.echo(posterior.verdict)


def _prior_setting(text: str) -> tuple[str, Any]:
    name, _, values = text.partition("=")
    if name not in _PRIOR_NAMES.split(", "):
        raise ValueError(f"--prior must set one of {_PRIOR_NAMES}, not {name!r}")
    try:
        numbers = [float(value) for value in values.split(",")]
    except ValueError:
        raise ValueError(f"--prior must look like {name}=2.5, not {text!r}") from None
    return name, numbers if len(numbers) > 1 else numbers[0]
