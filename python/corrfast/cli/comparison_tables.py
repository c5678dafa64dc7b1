"""A comparison as tables in the terminal."""

from rich import box
from rich.console import Console
from rich.table import Column, Table
from rich.text import Text

from corrfast.cli.options import status_summary
from corrfast.evaluate.comparison import Comparison
from corrfast.evaluate.ranking import Ranking
from corrfast.market.notes import printable


def print_comparison(comparison: Comparison, features: int | None = None) -> None:
    """With only the most distant `features`, if a number is given."""
    console = Console(markup=False, highlight=False)
    for name, side in (("Real", comparison.real), ("Generated", comparison.generated)):
        statuses = status_summary(side.statuses)
        console.print(f"{name}: {side.count:,} matrices of {side.n} x {side.n} ({statuses})")

    notes = dict.fromkeys([comparison.window_note, *comparison.caveats, comparison.market_note])
    console.print(f"{' '.join(notes)}\n")
    console.print(comparison.headline.text, style="bold")

    scores = _table("score", "value", "real vs real")
    for name, value in comparison.scores.items():
        scores.add_row(
            name,
            f"{value:.3f}",
            _range(*comparison.ranges[name]) if name in comparison.ranges else "about 1",
            _verdict(comparison.differs(name)),
        )
    console.print(scores)

    worst = _table("feature", "real", "generated", "distance", "real vs real")
    for feature, row in comparison.features[:features].iterrows():
        worst.add_row(
            str(feature),
            f"{row['real_mean']:.4g}",
            f"{row['generated_mean']:.4g}",
            f"{row['distance']:.3f}",
            _range(row["noise_low"], row["noise_high"]),
            _verdict(row["differs"]),
        )
    console.print(worst)
    console.print(
        "Distances are in real standard deviations; an AUC of 0.5 means that a classifier cannot "
        f'tell the sets apart. "real vs real" is the 95% range of sampling noise at '
        f"{comparison.size:,} matrices a side, so chance alone marks about one row in 40."
    )


def print_ranking(ranking: Ranking) -> None:
    console, scores = Console(markup=False, highlight=False), ranking.scores
    table = _table("generator", *(name.removeprefix("swd_") for name in scores.columns))
    for name, row in scores.iterrows():
        table.add_row(printable(str(name)), *(f"{value:.3f}" for value in row))
    limits = (ranking.ranges.get(name, (1, 1)) for name in scores.columns)
    table.add_row("real vs real", *(f"{high:.3f}" for _, high in limits), style="dim")
    console.print(table)
    console.print("The best comes first. The last row is the most that sampling noise gives.")
    for name, comparison in ranking.comparisons.items():
        console.print(
            printable(" ".join([f"{name}:", comparison.headline.text, *comparison.caveats]))
        )


def _table(first: str, *numbers: str) -> Table:
    columns = (Column(name, justify="right") for name in numbers)
    return Table(first, *columns, "", box=box.SIMPLE_HEAD, padding=(0, 1, 0, 0))


def _range(low: float, high: float) -> str:
    return f"{low:.3f}-{high:.3f}"


def _verdict(differs: bool) -> Text:
    return Text("differs" if differs else "", style="red")
