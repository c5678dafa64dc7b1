"""The HTML report of a forecast."""

import math
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
import pandas as pd
from numpy.lib.stride_tricks import sliding_window_view

from corrfast.engine.arguments import USUAL_WINDOW, Array, Seed
from corrfast.engine.wording import clipped, counted, when
from corrfast.forecasting import figures, realised
from corrfast.forecasting.book import asset_names
from corrfast.forecasting.inputs import LogReturns
from corrfast.forecasting.risk import Risk
from corrfast.forecasting.scenarios import Scenarios
from corrfast.forecasting.units import percent
from corrfast.report.page import Badge, Section, Table, render_page

_BAND_PATHS, _BAND_CELLS = (1000, 10_000), 2_000_000
_MOST_CONTRIBUTORS, _NAMED_OF_MANY, _MOST_POINTS = 15, 40, 400
_LIMITS = (
    "The forecast reads past returns alone. It has no view on mean returns, and gives no warning "
    "of a crash that has not begun. The bundled model learned mostly from assets that survived, so "
    "its scenarios hold no bankruptcy. Positions are opened today and left alone, without costs. "
    "The command corrfast backtest shows how such forecasts have fared on these assets."
)


class OutlookPage:
    """Its arrays have the assets that are present, in the table's order."""

    def __init__(
        self, history: LogReturns, scenarios: Scenarios, correlation: Array, risk: Risk, rng: Seed
    ) -> None:
        self.history, self.risk, self.pace = history, risk, risk.pace
        self.columns = np.sort(scenarios.estimate.columns)
        self.names = asset_names(history).to_flat_index()
        self.span = self.pace.span(risk.horizon)
        names = self.names[self.columns]
        self.corr = pd.DataFrame(correlation[np.ix_(self.columns, self.columns)], names, names)
        order = np.argsort(scenarios.estimate.columns)
        self.vols = np.sqrt(scenarios.estimate.covariance.diagonal()[order])
        self.weights = risk.contributions["weight"].to_numpy()[self.columns]
        self.past = history.values[:, self.columns]
        count = int(np.clip(_BAND_CELLS // (risk.horizon * len(names)), *_BAND_PATHS))
        batches = (batch.take(self.columns, 2) for batch in scenarios.batches(count, rng))
        parts = [(realised.volatilities(x), realised.mean_correlation(x)) for x in batches]
        self.drawn_vols, self.drawn_levels = map(np.concatenate, zip(*parts, strict=True))

    def render(self, name: str | None, book: str, stresses: Sequence[str]) -> str:
        risk, dates = self.risk, self.history.dates
        sections = [self._risk(book), self._contributors(), self._bands(), *self._matrices()]
        sections += [self._absent(), Section("Limits", _LIMITS), self._assets()]
        title = "Stressed forecast" if stresses else "Forecast"
        start = "the last row" if dates is None else when(dates[-1])
        stress = f" Stressed: {'; '.join(stresses)}." if stresses else ""
        return render_page(
            title if name is None else f"{title} for {name}",
            f"{counted(len(self.columns), 'asset')}, over the {self.span} after {start}.{stress}",
            Badge(
                f"The book has a {percent(1 - risk.level)} chance of losing "
                f"{risk.money(risk.value_at_risk)} or more in {self.span}. Its yearly volatility "
                f"is forecast at {risk.money(risk.yearly_volatility)}.",
                "warning" if stresses else "neutral",
            ),
            [section for section in sections if section is not None],
        )

    def _risk(self, book: str) -> Section:
        risk = self.risk
        unit = "shares of today's capital" if risk.money.is_share else "in the unit of the weights"
        return Section(
            "The book's risk",
            f"The book has {book} on {risk.exposure()}. Figures are {unit}, from "
            f"{len(risk.profits):,} scenarios.",
            Table(["measure", "value", "meaning"], risk.summary(), [1]),
            [figures.image(lambda ax: figures.plot_profits(ax, risk), 2.4)],
        )

    def _contributors(self) -> Section | None:
        risk, money = self.risk, self.risk.money
        parts = risk.contributions.set_axis(self.names).query("weight != 0")
        if len(parts) < 2:
            return None
        ranked = parts.sort_values("expected_shortfall", key=np.abs, ascending=False)
        shown = ranked[:_MOST_CONTRIBUTORS].sort_values("expected_shortfall", ascending=False)
        shares = shown / [money.gross, risk.volatility, risk.expected_shortfall]
        lines = [(clipped(str(name)), row) for name, row in shown.iterrows()]
        if len(rest := ranked[_MOST_CONTRIBUTORS:]):
            lines.append((counted(len(rest), "other"), rest.sum()))
        rows = [
            [name, *map(money.part, row.to_numpy() * [1, self.pace.yearly(1.0), 1])]
            for name, row in [*lines, ("whole book", parts.sum())]
        ]
        height = 0.9 + 0.24 * len(shown)
        return Section(
            "Who contributes",
            "The parts sum to the book's figure, and a hedge's are negative.",
            Table(["asset", "weight", "yearly volatility", "expected shortfall"], rows, [1, 2, 3]),
            [figures.image(lambda ax: figures.plot_shares(ax, shares), height)],
        )

    def _bands(self) -> Section:
        risk, held = self.risk, self.weights != 0
        known = ~np.isnan(self.past[:, held])
        # The book's history starts once nine tenths of it, by size, have a return.
        first = int((known @ np.abs(self.weights[held]) >= 0.9 * risk.money.gross).argmax())
        vols = self._history(lambda past: realised.book_volatility(past, self.weights), first)
        low, high = (risk.money(self.pace.yearly(side)) for side in risk.volatility_band)
        text = f"In 90% of the scenarios the book realises a yearly volatility of {low} to {high}"
        draws = self.pace.yearly(risk.volatilities)
        images = [self._band(self.pace.yearly(vols), draws, "Yearly volatility", risk.money.tick)]
        if len(self.columns) > 1 and risk.horizon >= realised.LEAST_CORRELATED_DAYS:
            levels, draws = self._history(realised.mean_correlation, 0), self.drawn_levels
            images.append(self._band(levels, draws, "Mean correlation", "{x:z.2f}"))
            low, high = (f"{side:z.2f}" for side in np.quantile(draws, realised.BAND))
            text += f", and the assets a mean correlation of {low} to {high}"
        return Section(
            "Against history",
            f"{text}. The line shows the same measure for today's weights, over the "
            f"{self.pace.span(self._window(first))} up to each date.",
            images=images,
        )

    def _window(self, first: int) -> int:
        return max(min(self.risk.horizon, (len(self.past) - first) // 2), 1)

    def _history(self, measure: Callable[[Array], Array], first: int) -> pd.Series[float]:
        window, rows = self._window(first), len(self.past)
        step = min(math.ceil(rows / _MOST_POINTS), math.ceil(window / 5))
        ends = np.arange(rows - 1, first + window - 2, -step)[::-1]
        windows = sliding_window_view(np.nan_to_num(self.past), window, axis=0).mT
        values = [float(measure(windows[end + 1 - window])) for end in ends]
        dates = self.history.dates
        return pd.Series(values, pd.Index(ends - (rows - 1)) if dates is None else dates[ends])

    def _band(self, past: pd.Series[float], draws: Array, title: str, form: Any) -> str:
        def draw(ax: Any) -> None:
            figures.plot_outlook(ax, past, self.risk.horizon / len(self.past), draws, title)
            ax.yaxis.set_major_formatter(form)

        return figures.image(draw, 2.8)

    def _matrices(self) -> list[Section]:
        corr, n = self.corr, len(self.corr)
        if n < 2:
            return []
        pairs, (one, other) = corr.to_numpy()[np.triu_indices(n, 1)], np.triu_indices(n, 1)
        text = f"Similar assets stand side by side. The mean is {pairs.mean():z.2f}."
        for word, at in (("highest", pairs.argmax()), ("lowest", pairs.argmin())) if n > 2 else ():
            names = (clipped(str(corr.index[side[at]])) for side in (one, other))
            text += f" The {word} is {pairs[at]:z.2f}, of {' and '.join(names)}."
        sections = [Section("The coming correlations", text, images=[_heatmap(corr)])]
        if n > figures.MOST_NAMES and (held := np.count_nonzero(self.weights)) > 1:
            sizes = self.risk.contributions["expected_shortfall"].abs().to_numpy()[self.columns]
            chosen = np.argsort(-sizes)[: min(held, _NAMED_OF_MANY)]
            title = f"Those of the {len(chosen)} largest contributors"
            sections.append(Section(title, images=[_heatmap(corr.iloc[chosen, chosen])]))
        return sections

    def _absent(self) -> Section | None:
        if not len(names := self.names.delete(self.columns.tolist())):
            return None
        listed = ", ".join(clipped(str(name)) for name in names)
        return Section("Absent assets", f"These have hardly traded of late: {listed}.")

    def _assets(self) -> Section:
        year = self.past[-USUAL_WINDOW:]
        low, high = np.quantile(self.drawn_vols, realised.BAND, axis=0)
        vols = self.pace.yearly(np.array([self.vols, low, high, np.nanmean(year**2, 0) ** 0.5]))
        rows = []
        for name, weight, own in zip(self.corr.index, self.weights, vols.T, strict=True):
            coming, least, most, past = (f"{vol:.1%}" for vol in own)
            held = self.risk.money.part(weight)
            rows.append([clipped(str(name)), held, coming, f"{least} to {most}", past])
        columns = ["asset", "weight", "forecast", "90% band", f"last {self.pace.span(len(year))}"]
        return Section("Each asset's yearly volatility", table=Table(columns, rows, range(1, 5)))


def _heatmap(corr: pd.DataFrame) -> str:
    return figures.image(lambda ax: figures.plot_matrix(ax, corr), min(2 + len(corr) / 3, 8.5))
