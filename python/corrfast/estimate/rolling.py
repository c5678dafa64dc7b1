"""What both rolling calls share."""

import math
from numbers import Real
from typing import Any

import numpy as np

from corrfast.engine.arguments import Array
from corrfast.engine.estimate import (
    INCOMPLETE,
    PEGGED,
    STALE,
    USABLE,
    Estimate,
    Windows,
    denoised,
    effective_days,
    rolling_matrices,
)
from corrfast.engine.labels import labelled_stack
from corrfast.engine.matrices import Matrices
from corrfast.engine.wording import counted, examples
from corrfast.estimate.presence import verdicts
from corrfast.estimate.returns import Returns, unwrap_returns
from corrfast.estimate.windows import Step, fit_window, rolling_windows, window_notes
from corrfast.market.notes import tell
from corrfast.storage.limits import check_matrices

_LEAST_HALF_LIFE = 0.25  # below it, one day after a gap outweighs the others beyond rounding
_ENTRIES_AT_ONCE = 1 << 23


def rolling(
    source: Any,
    window: int | None,
    step: Step,
    estimate: Estimate,
    *,
    nonlinear: bool = False,
    half_life: float | None,
    labelled: bool,
    keep_stale: bool,
    max_gap: int,
    quiet: bool,
    workers: int | None,
) -> Any:
    if half_life is not None and not (
        isinstance(half_life, Real) and _LEAST_HALF_LIFE <= half_life <= math.inf
    ):
        raise ValueError(f"half_life must be at least {_LEAST_HALF_LIFE} rows, not {half_life!r}")
    returns = unwrap_returns(source, workers)
    series, days = returns.series, returns.days
    windows = rolling_windows(returns.dates, days, fit_window(window, returns.dates), step)
    remedy = "raise `step` or take fewer assets"
    check_matrices(len(windows.starts), len(series), returns.dtype.itemsize, remedy)

    found = verdicts(series, windows, max_gap, keep_stale, workers)
    if nonlinear:
        matrices = _shrunk(returns, windows, found, half_life, workers)
    else:
        matrices = rolling_matrices(
            series, windows, found, estimate, half_life, returns.dtype, workers
        )
    if not quiet:
        tell(
            window_notes(window, windows.length, returns.dates)
            + _absence_notes(returns, found, estimate)
        )
    if not labelled:
        return matrices
    import pandas as pd

    dates, names = pd.Index(returns.dates)[windows.ends], pd.Index(returns.names)
    stack = labelled_stack(matrices, dates, names, windows.length)
    return stack if half_life is None else stack.assign_attrs(half_life=half_life)


def _shrunk(
    returns: Returns, windows: Windows, found: Array, half_life: float | None, workers: int | None
) -> Array:
    """A part at a time, since the small eigenvalues need float64 whatever the result is."""
    n, days = len(returns.series), effective_days(windows.length, half_life)
    out = np.full((len(found), n, n), np.nan, returns.dtype)
    size = max(2, _ENTRIES_AT_ONCE // n**2)
    for part in (slice(start, start + size) for start in range(0, len(found), size)):
        if (found[part] == USABLE).any():
            some = windows._replace(starts=windows.starts[part])
            sample = rolling_matrices(
                returns.series, some, found[part], "covariance", half_life, workers=workers
            )
            out[part] = denoised(Matrices(sample), "nonlinear", days, False, workers)
    return out


def _absence_notes(returns: Returns, found: Array, estimate: Estimate) -> list[str]:
    if not (flagged := found != USABLE).any():
        return []

    def having(verdict: int) -> str:
        return examples(returns.names_of(np.flatnonzero((found == verdict).any(0))))

    causes = {"missing returns": INCOMPLETE, "stale prices": STALE}
    notes = []
    if estimate == "correlation":
        causes["no variance"] = PEGGED
    elif constant := having(PEGGED):
        flagged &= found != PEGGED
        notes.append(f"Constant in some windows, and so taken as free of risk there: {constant}.")
    if named := [f"{cause} ({names})" for cause, code in causes.items() if (names := having(code))]:
        notes.append(
            f"In {np.count_nonzero(flagged.any(1)):,} of {counted(len(found), 'window')}, assets "
            f"are absent (NaN) for {'; '.join(named)}."
        )
    return notes
