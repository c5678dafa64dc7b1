"""Takes bad ticks and splits out of log prices, and names the jumps that stay."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from corrfast.engine.arguments import Array
from corrfast.market.findings import Finding
from corrfast.market.jumps import Jumps, find_jumps
from corrfast.market.levels import steps_of
from corrfast.market.notes import row_noun
from corrfast.market.spikes import are_spikes
from corrfast.market.splits import SMALLEST_JUMP, are_evident, ratio_name, split_moves


def mend(
    levels: Array,
    dates: pd.DatetimeIndex,
    names: Sequence[str],
    splits: str | None,
    adjusted: Array,
) -> tuple[Array, list[Finding]]:
    """Changes `levels` in place, and gives their steps. `adjusted` flags assets said to be so."""
    steps = steps_of(levels)
    jumps, findings = find_jumps(steps), list[Finding]()
    rows_are_days = row_noun(dates) in ("day", "row")

    def record(found: Jumps, kind: str, mended: bool, moves: Array | None = None) -> None:
        with np.errstate(over="ignore"):
            changes = np.expm1(found.move)
        for i, date in enumerate(dates[found.row]):
            detail = f"{changes[i]:+,.1%}"
            if moves is not None and not np.isnan(moves[i]):
                detail += f", as in a {ratio_name(moves[i])} split"
            findings.append(Finding(names[found.asset[i]], date, kind, mended, detail))

    if splits != "keep":
        spikes = jumps.only(are_spikes(jumps, rows_are_days))
        if len(spikes.row):
            record(spikes, "spike", True)
            levels[spikes.asset, spikes.row] = np.nan
            steps = steps_of(levels)
            jumps = find_jumps(steps)

    moves = split_moves(jumps)
    is_split = ~np.isnan(moves) & (splits != "keep")
    if splits is None:
        doubted = ~adjusted[jumps.asset]
        returns = int(np.count_nonzero(~np.isnan(steps), axis=1)[~adjusted].sum())
        is_split &= doubted
        is_split[doubted] &= are_evident(jumps.only(doubted), returns, rows_are_days)
    record(jumps.only(is_split), "split", True, moves[is_split])
    for asset, row, move in zip(
        *(a[is_split] for a in (jumps.asset, jumps.row, moves)), strict=True
    ):
        levels[asset, row:] -= move
        steps[asset, row] -= move

    size = np.abs(jumps.move)
    suspect = ~is_split & (~np.isnan(moves) | ((size > SMALLEST_JUMP) & ~(size < 8 * jumps.noise)))
    record(jumps.only(suspect), "jump", False, moves[suspect])
    return steps, findings
