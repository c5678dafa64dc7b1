import dataclasses
from pathlib import Path
from typing import Annotated

import typer

import corrfast as cf
from corrfast.cli.options import check_output


def demo(
    html: Annotated[Path, typer.Option(help="The report to write.")] = Path("corrfast-demo.html"),
) -> None:
    """Generate matrices with the bundled model and judge them against the S&P 500."""
    check_output(html, (".html", ".htm"))
    from corrfast import gan
    from corrfast.cli.comparison_tables import print_comparison

    generated = cf.profile(gan.load("sp500").batches(2000, rng=0))
    comparison = cf.compare("sp500", dataclasses.replace(generated, name="The bundled model"))
    comparison.save_html(html)
    print_comparison(comparison, features=5)
    typer.echo(f"Open {html} for the full report.")
