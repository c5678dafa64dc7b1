from pathlib import Path
from typing import Annotated

import typer

from corrfast.cli.options import check_output
from corrfast.cli.prices import PriceOptions, takes_prices

_MOST_SHOWN = 40


@takes_prices
def check(
    prices: Annotated[
        Path, typer.Argument(help="Prices or returns: CSV, Excel, Parquet, or a folder of those.")
    ],
    output: Annotated[
        Path | None, typer.Option("--output", "-o", help="Write them all to this .csv or .parquet.")
    ] = None,
    *,
    reading: PriceOptions,
) -> None:
    """List the splits, bad ticks, jumps, gaps and stale prices of a price file."""
    from corrfast.engine.wording import counted
    from corrfast.market.check_returns import findings_table
    from corrfast.market.notes import printable, tell
    from corrfast.market.prices import read
    from corrfast.storage.tables import TABLE_SUFFIXES, save_table

    if output is not None:
        check_output(output, TABLE_SUFFIXES, prices)
    found = read(prices, None, reading.options())
    findings = findings_table(found)
    dates = reading.between(found.returns).index
    if reading.start:
        findings = findings[~(findings["date"] < dates[0])]
    if reading.end:
        findings = findings[~(findings["date"] > dates[-1])]
    tell(found.notes[:1])
    if output is not None:
        save_table(output, [findings])
        typer.echo(f"Wrote {counted(len(findings), 'finding')} to {output}.")
    elif len(findings):
        # Gaps are many and harmless, so they give way first, and then stale prices.
        importance = findings["kind"].map({"stale": 1, "gap": 2}).fillna(0)
        shown = findings.loc[
            importance.sort_values(kind="stable").index[:_MOST_SHOWN].sort_values()
        ]
        cells = shown.astype(str).where(shown.notna(), "").map(printable)
        typer.echo(cells.to_string(index=False))
        if len(shown) < len(findings):
            typer.echo(f"... and {len(findings) - len(shown):,} more; -o FILE writes them all.")
    kinds = ", ".join(
        f"{kind} {count:,}" for kind, count in findings["kind"].value_counts().items()
    )
    typer.echo(
        f"Mended {findings['mended'].sum():,} of {len(findings):,}: {kinds}."
        if kinds
        else "No findings."
    )
