"""A backtest's records, summed up as scores and as a verdict."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from corrfast.engine.wording import counted, when
from corrfast.forecasting.trials import BASELINE, LEVELS, OURS
from corrfast.forecasting.units import Money, Pace

_SIGNIFICANT, _LEAST_COVERAGE, _FEW_DATES = 0.05, 0.8, 20


class Setting(NamedTuple):
    horizon: int
    window: int  # the rows behind the plain estimates
    pace: Pace
    money: Money
    book: str

    def describe(self, records: pd.DataFrame) -> str:
        dates, (fewest, most) = records.index.unique("date"), records["assets"].agg(["min", "max"])
        assets = counted(most, "asset") if fewest == most else f"{fewest:,} to {most:,} assets"
        return (
            f"{counted(len(dates), 'forecast')} of {self.pace.span(self.horizon)} for {assets}, "
            f"made from {when(dates[0])} to {when(dates[-1])}. The book has {self.book}."
        )


class Verdict(NamedTuple):
    text: str
    is_sound: bool | None  # None if there is too little evidence


def kupiec(exceeded: int, trials: int, chance: float) -> float:
    """The p-value of Kupiec's likelihood ratio: is a loss beyond the VaR as rare as promised?"""
    from scipy.special import chdtrc, rel_entr

    counts, expected = [exceeded, trials - exceeded], [trials * chance, trials * (1 - chance)]
    return float(chdtrc(1, max(2 * rel_entr(counts, expected).sum(), 0)))


def scores_of(records: pd.DataFrame, setting: Setting) -> pd.DataFrame:
    baseline = records["log_score"].xs(BASELINE, level="method").to_numpy()
    rows = {}
    for method, own in records.groupby(level="method", sort=False):
        gains = 100 * (own["log_score"] - baseline)
        came = own["min_variance_realised"]
        rows[method] = row = {
            "gain": gains.mean(skipna=False),
            "gain_error": gains.sem(skipna=False),
            "min_variance_risk": setting.pace.yearly((came**2).mean(skipna=False) ** 0.5),
            "surprise": (came / own["min_variance_promised"]).median(skipna=False),
            "book_coverage": _coverage(own, "volatility"),
            "asset_coverage": own["assets_covered"].mean(),
            "correlation_coverage": _coverage(own, "correlation"),
        }
        for level in LEVELS:
            row[f"exceeded_{level}"] = exceeded = int((-own["profit"] > own[f"var_{level}"]).sum())
            row[f"kupiec_{level}"] = kupiec(exceeded, len(own), 1 - level / 100)
    return pd.DataFrame.from_dict(rows, orient="index").rename_axis("method")


def _coverage(own: pd.DataFrame, what: str) -> float:
    sides = own[[f"{what}_low", f"{what}_realised", f"{what}_high"]].dropna().to_numpy()
    return float((np.diff(sides) >= 0).all(1).mean()) if len(sides) else np.nan


def as_text(scores: pd.DataFrame) -> pd.DataFrame:
    """A row for each score in words, and a column for each method."""

    def written(form: str, *columns: str) -> list[str]:
        cells = zip(*(scores[column] for column in columns), strict=True)
        return ["-" if np.isnan(values[0]) else form.format(*values) for values in cells]

    rows = {
        "log score gain": written("{:z.1f}", "gain"),
        "its standard error": written("{:.1f}", "gain_error"),
        "minimum-variance risk": written("{:.1%}", "min_variance_risk"),
        "realised / promised": written("{:.2f}", "surprise"),
        "90% band: book's volatility": written("{:.0%}", "book_coverage"),
        "90% band: assets' volatility": written("{:.0%}", "asset_coverage"),
        "90% band: mean correlation": written("{:.0%}", "correlation_coverage"),
    }
    for level in LEVELS:
        columns = f"exceeded_{level}", f"kupiec_{level}"
        rows[f"losses past {level}% VaR"] = written("{} (p {:.2f})", *columns)
    return pd.DataFrame.from_dict(rows, orient="index", columns=list(scores.index))


def verdict(records: pd.DataFrame, scores: pd.DataFrame) -> Verdict:
    """Against the best plain method, and against what the forecast's own VaR and band promise."""
    logs = records["log_score"].unstack("method")
    if len(logs) < _FEW_DATES:
        return Verdict(f"Too few forecasts to judge by: {len(logs)}, of {_FEW_DATES} needed.", None)
    best = str(logs.drop(columns=OURS).mean(skipna=False).idxmax())
    leads = 100 * (logs[OURS] - logs[best]).to_numpy()
    lead, error = leads.mean(), leads.std(ddof=1) / len(leads) ** 0.5
    standing = "beats" if lead > 2 * error else "loses to" if lead < -2 * error else "ties with"
    ours = scores.loc[[OURS]].to_dict("records")[0]
    counts = [(level, ours[f"exceeded_{level}"], len(logs) * (1 - level / 100)) for level in LEVELS]
    understates = any(
        exceeded > expected and ours[f"kupiec_{level}"] < _SIGNIFICANT
        for level, exceeded, expected in counts
    )
    losses = " and ".join(
        f"its {level}% VaR {counted(exceeded, 'time')} ({expected:.1f} expected)"
        for level, exceeded, expected in counts
    )
    covered, spread = ours["book_coverage"], (0.9 * 0.1 / len(logs)) ** 0.5
    is_narrow = covered < min(_LEAST_COVERAGE, 0.9 - 2 * spread)
    band = f" Its 90% band held the book's volatility only {covered:.0%} of the time."
    return Verdict(
        f"The forecast {standing} the best plain estimator ({best}) in log score, by "
        f"{lead:+.1f} with a standard error of {error:.1f}. Losses passed {losses}"
        f"{', which is too often' if understates else ''}.{band if is_narrow else ''}",
        not (standing == "loses to" or understates or is_narrow),
    )
