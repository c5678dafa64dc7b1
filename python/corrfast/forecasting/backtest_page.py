"""The HTML report of a backtest."""

from typing import Any

import numpy as np
import pandas as pd

from corrfast.forecasting import figures
from corrfast.forecasting.backtest_scores import Setting, as_text, verdict
from corrfast.forecasting.trials import BASELINE, HALF_LIFE, OURS
from corrfast.report.page import Badge, Section, Table, Tone, render_page
from corrfast.report.style import BLUE, GREY, ORANGE

_TONES: dict[bool | None, Tone] = {True: "good", False: "bad", None: "neutral"}


def backtest_page(
    records: pd.DataFrame,
    scores: pd.DataFrame,
    notes: list[str],
    setting: Setting,
    name: str | None,
) -> str:
    found, cells = verdict(records, scores), as_text(scores)
    ours, span = pd.DataFrame(records.xs(OURS, level="method")), setting.pace.span(setting.horizon)
    rows = [[str(title), *row] for title, row in cells.iterrows()]
    sections = [
        Section(
            "Scores",
            "The gain is the normal log-likelihood over Ledoit-Wolf's, in hundredths per asset and "
            f"{setting.pace.noun}; higher is better. The risk is the yearly volatility that each "
            "method's minimum-variance portfolio went on to have, which should be low and as "
            "promised. A 90% band should hold 90% of the outcomes. A p-value under 0.05, by "
            "Kupiec's test, means too many or too few losses past the value at risk (VaR).",
            Table(["", *cells.columns], rows, range(1, len(scores) + 1)),
        ),
        Section(
            "Value at risk",
            f"The book's profit over the {span} after each forecast, beside the losses that the "
            "forecast gave a chance of 5% and of 1%.",
            images=[figures.image(lambda ax: _draw_losses(ax, ours, setting), 3.2)],
        ),
        Section(
            "Bands",
            f"Each forecast's 90% band, and what the next {span} realised.",
            images=_bands(ours, setting),
        ),
        Section(
            "Log score through time",
            "The running sum of each method's gain over Ledoit-Wolf. A steady climb is a steady "
            "lead, and a jump is one event.",
            images=[figures.image(lambda ax: _draw_gains(ax, records), 3.2)],
        ),
        Section(
            "Method",
            f"The plain estimators use the last {setting.pace.span(setting.window)}. Exponential "
            f"weights have a half-life of {HALF_LIFE} rows and Ledoit-Wolf's shrinkage. Their "
            "bands and VaR assume normal returns. A dash stands where a method has no band, or had "
            "a singular matrix on some date. If the table holds only assets that survived, the "
            "losses are milder than a real book's were.",
        ),
    ]
    if notes:
        sections.insert(0, Section("Read this first", " ".join(notes)))
    tone = "warning" if notes and found.is_sound else _TONES[found.is_sound]
    title = "Backtest" if name is None else f"Backtest of {name}"
    return render_page(title, setting.describe(records), Badge(found.text, tone), sections)


def _draw_losses(ax: Any, ours: pd.DataFrame, setting: Setting) -> None:
    times, profit = figures.places(ours.index), ours["profit"].to_numpy()
    colors = np.where(-profit > ours["var_95"], ORANGE, GREY)
    ax.vlines(times, 0, profit, colors=colors, linewidth=np.clip(400 / len(ours), 0.5, 5))
    for level, style in ((95, "-"), (99, "--")):
        marker = "_" if len(ours) == 1 else None
        losses = -ours[f"var_{level}"]
        ax.plot(times, losses, style, color=BLUE, lw=1.1, marker=marker, label=f"{level}% VaR")
    ax.yaxis.set_major_formatter(setting.money.tick)
    figures.finish(ax, "Profit of the book")


def _bands(ours: pd.DataFrame, setting: Setting) -> list[str]:
    def image(what: str, title: str, scale: float, form: Any) -> str:
        low, high, came = (
            scale * ours[f"{what}_{side}"].to_numpy() for side in ("low", "high", "realised")
        )
        times, size = figures.places(ours.index), np.clip(1500 / len(ours), 2, 14)

        def draw(ax: Any) -> None:
            if len(ours) > 1:
                ax.fill_between(times, low, high, step="mid", label="90% band", **figures.BAND)
            else:
                ax.vlines(times, low, high, BLUE, label="90% band")
            missed = (came < low) | (came > high)
            for chosen, color, label in ((~missed, BLUE, "inside"), (missed, ORANGE, "outside")):
                ax.scatter(times[chosen], came[chosen], size, color, lw=0, label=label)
            ax.yaxis.set_major_formatter(form)
            figures.finish(ax, title)

        return figures.image(draw, 2.8)

    images = [
        image("volatility", "Yearly volatility", setting.pace.yearly(1.0), setting.money.tick)
    ]
    if ours["correlation_low"].notna().any():
        images.append(image("correlation", "Mean correlation", 1, "{x:zg}"))
    return images


def _draw_gains(ax: Any, records: pd.DataFrame) -> None:
    """The sample matrix is left out, since its losses would flatten the other lines."""
    logs = records["log_score"].unstack("method")
    sums = 100 * logs.sub(logs[BASELINE], axis=0).cumsum()
    colors = {OURS: BLUE, "exponential weights": ORANGE, "nonlinear shrinkage": GREY}
    for method, color in colors.items():
        ax.plot(figures.places(sums.index), sums[method], color=color, label=method)
    ax.axhline(0, color=GREY, linewidth=0.5)
    figures.finish(ax, "Gain over Ledoit-Wolf")
