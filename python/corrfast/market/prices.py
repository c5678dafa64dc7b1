"""From a file or a table to returns: the one path on which a number may change."""

import os
from dataclasses import dataclass

import numpy as np
import pandas as pd

from corrfast.engine.arguments import Array
from corrfast.engine.wording import counted, examples, when
from corrfast.market.calendars import (
    closing_levels,
    common_days,
    has_weekends,
    period_ends,
    rest_days,
)
from corrfast.market.errors import naming
from corrfast.market.findings import Finding, made_missing, summaries
from corrfast.market.known_kind import mark_kind
from corrfast.market.levels import levels_of, listed, steps_of, with_bases_first
from corrfast.market.mending import mend
from corrfast.market.notes import row_noun
from corrfast.market.reading.files import read_panel
from corrfast.market.reading.options import ReadOptions
from corrfast.market.reading.panel import Panel
from corrfast.market.values import settle_values

_TOTAL_LOSS = -700.0  # a finite logarithm that turns back into exactly -100%
_ADJECTIVES = {"week": "weekly ", "month": "monthly ", "quarter": "quarterly ", "year": "yearly "}


@dataclass
class Reading:
    returns: pd.DataFrame
    notes: list[str]
    findings: list[Finding]


def read_with_notes(
    source: object, log: bool | None, options: ReadOptions
) -> tuple[pd.DataFrame, list[str]]:
    reading = read(source, log, options)
    return reading.returns, reading.notes


def read(source: object, log: bool | None, options: ReadOptions) -> Reading:
    panel = read_panel(source, options)
    with naming(source if isinstance(source, str | os.PathLike) else panel.name):
        kind = settle_values(panel, options)
        if kind == "returns" and log is not None:
            kind = "simple returns"
        log = None if kind == "returns" else log is None or bool(log)
        returns = _returns_of(panel, kind, log, options)
    returns.columns = panel.labels
    if log is not None:
        mark_kind(returns, log)
    labels = dict(zip(panel.table.columns, panel.labels, strict=True))
    findings = [one._replace(asset=labels.get(one.asset, one.asset)) for one in panel.findings]
    return Reading(returns, _notes(panel, kind, returns), findings)


def _returns_of(panel: Panel, kind: str, log: bool | None, options: ReadOptions) -> pd.DataFrame:
    """`log` is None for returns of an unknown kind, which can be neither compounded nor mended."""
    if log is None and (options.freq or options.calendar == "common" or options.splits == "mend"):
        raise ValueError(
            "it does not say whether its returns are simple or logarithms, which compound "
            "differently; pass values='returns' for simple ones, or 'log-returns' (--values)"
        )
    levels, dates = _levels(panel, kind, log)
    kept = _trading_rows(levels, dates, kind, options.calendar, panel.left_out)
    if not kept.all():
        levels, dates = levels[:, kept], dates[kept]
    splits = "keep" if log is None else options.splits
    steps, jumps = mend(levels, dates, list(panel.table.columns), splits, panel.adjusted)
    panel.findings += jumps

    rows = np.arange(len(dates))
    if options.calendar == "common":
        rows = np.flatnonzero(common_days(~np.isnan(levels)))
        if lost := len(dates) - len(rows):
            panel.left_out.append(f"{counted(lost, 'date')} on which some asset has no value")
        levels = levels[:, rows]
    if options.freq is not None and len(rows) > 1:
        start = int(kind != "prices")  # the row before the first return is a period of its own
        if start:
            levels = with_bases_first(levels)
        ends = np.concatenate(
            [np.arange(start), start + period_ends(dates[rows[start:]], options.freq)]
        )
        levels, rows = closing_levels(levels, ends), rows[ends]
    if len(rows) < 2:
        raise ValueError("under two dates are left, so it has no returns; drop freq= or calendar=")

    if kind != "prices" and (
        log is None or (len(rows) == len(kept) and not any(jump.mended for jump in jumps))
    ):
        values = _converted(panel.table.to_numpy().T[:, kept[1:]], kind, log)
    else:
        values = (steps_of(levels) if options.freq or options.calendar else steps)[:, 1:]
        values = values if log else np.expm1(values)
    return pd.DataFrame(values.T, index=dates[rows[1:]], copy=False)


def _levels(panel: Panel, kind: str, log: bool | None) -> tuple[Array, pd.DatetimeIndex]:
    """Log prices. Returns compound to them from a row put in front."""
    series, dates = panel.table.to_numpy().T, pd.DatetimeIndex(panel.table.index)
    if kind == "prices":
        return np.log(series), dates
    if kind == "simple returns" and log and (ruined := series == -1).any():
        panel.findings += made_missing(panel.table, ruined, "total loss", lambda *_: "-100%")
        panel.table = panel.table.mask(ruined.T)
        series = panel.table.to_numpy().T
    with np.errstate(divide="ignore"):
        steps = series if kind == "log returns" else np.maximum(np.log1p(series), _TOTAL_LOSS)
    return levels_of(steps), dates.insert(0, dates[0] - (dates[1] - dates[0]))


def _converted(series: Array, kind: str, log: bool | None) -> Array:
    """Returns that stay on their rows do not go through prices, which would round them."""
    if log is None or log == (kind == "log returns"):
        return series
    return np.log1p(series) if log else np.expm1(series)


def _trading_rows(
    levels: Array, dates: pd.DatetimeIndex, kind: str, calendar: str | None, left_out: list[str]
) -> Array:
    kept = np.ones(len(dates), bool)
    if calendar == "all" or not has_weekends(dates):
        return kept
    closed, weekends = rest_days(steps_of(levels), ~np.isnan(levels), dates)
    if kind == "returns":  # of an unknown kind, so a weekend's moves cannot be added to Monday's
        weekends = ~kept
    kept = ~(closed | weekends)
    kept[0] |= kind != "prices"
    if count := np.count_nonzero(~kept):
        whose = "some markets are" if weekends.any() else "the market is"
        left_out.append(f"{counted(int(count), 'day')} on which {whose} closed, such as weekends")
    return kept


def _notes(panel: Panel, kind: str, returns: pd.DataFrame) -> list[str]:
    held = kind + panel.unit_note + (f" from {examples(panel.fields)}" if panel.fields else "")
    if kind == "returns":
        held += ", left as written"
    each = counted(len(returns), _ADJECTIVES.get(row_noun(returns.index), "") + "return")
    order = f", written {panel.order}" if panel.order else ""
    notes = [
        f"Read {panel.name}: {held}, {counted(returns.shape[1], 'asset')}, {each} each, "
        f"{when(returns.index[0])} to {when(returns.index[-1])}{order}."
    ]
    if panel.left_out:
        notes.append(f"Passed over {'; '.join(panel.left_out)}.")
    return [*notes, *summaries(panel.findings), *_missing_note(returns)]


def _missing_note(returns: pd.DataFrame) -> list[str]:
    known = ~np.isnan(returns.to_numpy().T)
    if known.all():
        return []
    gaps, causes = (listed(known) & ~known).sum(1), []
    missing, inside = int(np.count_nonzero(~known)), int(gaps.sum())
    if missing > inside:
        causes.append(f"{missing - inside:,} before an asset's first or after its last")
    if inside:
        worst = np.argsort(-gaps, kind="stable")[: np.count_nonzero(gaps)]
        causes.append(f"{inside:,} in gaps ({examples(list(returns.columns[worst]))})")
    if (empty := ~known.any(1)).any():
        causes.append(f"all those of {examples(list(returns.columns[empty]))}")
    return [
        f"Missing: {counted(missing, 'return')} ({missing / known.size:.1%}); {'; '.join(causes)}."
    ]
