"""What reading found wrong or doubtful in a table, and whether it was mended."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from corrfast.engine.arguments import Array
from corrfast.engine.wording import counted, examples, when


class Finding(NamedTuple):
    asset: Any  # None where it concerns a whole row or file
    date: pd.Timestamp | None
    kind: str
    mended: bool
    detail: str


def runs_of(flags: Array) -> Iterator[tuple[int, int, int]]:
    """The asset, first row and length of each run of true flags in an (assets, rows) array."""
    for asset in np.flatnonzero(flags.any(1)).tolist():
        edges = np.flatnonzero(np.diff(flags[asset], prepend=False, append=False)).tolist()
        for start, stop in zip(edges[::2], edges[1::2], strict=True):
            yield asset, start, stop - start


def made_missing(
    table: pd.DataFrame, flags: Array, kind: str, describe: Callable[[int, int], str]
) -> list[Finding]:
    """A finding for each run of flagged cells. `describe` takes its asset and first row."""
    return [
        Finding(
            table.columns[asset],
            table.index[row],
            kind,
            True,
            describe(asset, row) + (f", and {length - 1:,} more in a row" if length > 1 else ""),
        )
        for asset, row, length in runs_of(flags)
    ]


_SENTENCES = {
    "bad file": "Could not read {}.",
    "bad date": "Passed over {}.",
    "bad cell": "Took {} as missing.",
    "bad price": "Took {} as missing, since prices are positive.",
    "total loss": "Took {} as missing, since -100% has no logarithm.",
    "spike": "Took {} as missing, since the next price undoes the move.",
    "split": "Mended {}; splits='keep' (--keep-splits) keeps them.",
    "jump": "Kept {} as real; `check_returns` (corrfast check) lists them.",
}


def summaries(findings: Sequence[Finding]) -> Iterator[str]:
    """A line for each kind."""
    for kind, sentence in _SENTENCES.items():
        if found := [finding for finding in findings if finding.kind == kind]:
            if kind == "bad file":  # the cause is what the user needs, so it is not cut short
                shown = found[0].detail + (" and others" if len(found) > 1 else "")
            else:
                shown = examples([_place(finding) for finding in found[:3]], len(found))
            yield sentence.format(f"{counted(len(found), kind)} ({shown})")


def _place(finding: Finding) -> str:
    return finding.detail if finding.date is None else f"{finding.asset} on {when(finding.date)}"
