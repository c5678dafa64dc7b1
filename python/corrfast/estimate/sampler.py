"""Random windows of random assets."""

import copy

import numpy as np

from corrfast.engine.arguments import Array, Seed, whole_number
from corrfast.engine.estimate import PEGGED, STALE, correlate_draws, usability
from corrfast.engine.wording import counted, examples
from corrfast.estimate.duplicates import SAME_SERIES, duplicate_pairs
from corrfast.estimate.returns import Returns
from corrfast.estimate.windows import fit_window, periods, window_notes
from corrfast.storage.limits import MAX_ASSETS, check_limit, check_matrices

USUAL_ASSETS = 100
_MAX_STALE_SHARE = 0.2  # of zero returns; where there is a choice, only liquid assets are drawn
_FEW_WINDOWS = 4
_MOST_COUNTED = 2000  # assets; finding their duplicates takes their whole matrix


class TooFewAssetsError(ValueError):
    """No window has as many usable assets as were asked for."""


class Sampler:
    """Draws matrices of `assets` assets over `window` days, after fitting defaults to the table."""

    def __init__(
        self,
        returns: Returns,
        assets: int | None,
        window: int | None,
        max_gap: int,
        workers: int | None = None,
    ) -> None:
        self.returns, self.days = returns, returns.days
        self.window = fit_window(window, returns.dates)
        self._notes = window_notes(window, self.window, returns.dates)
        self.assets = USUAL_ASSETS if assets is None else whole_number("assets", assets, 1)
        check_limit(self.assets, MAX_ASSETS, "assets in a matrix")
        gap = whole_number("max_gap", max_gap, 0)
        self._windows = usability(returns.series, self.window, gap, _MAX_STALE_SHARE, True, workers)
        self._available = self._windows.counts(self.days - self.window + 1)
        if assets is None:
            self.assets = self._assets_that_fit()
            if self.assets < USUAL_ASSETS:
                self._notes.append(
                    f"Matrices have {self.assets} assets, which is what fits these returns."
                )
        self._candidates()

    def _assets_that_fit(self) -> int:
        """Few enough that half of the windows have them, and that no matrix is nearly singular."""
        wanted = min(self.assets, max(2, self.window // 2))
        starts = np.flatnonzero(self._available >= 2)
        if not starts.size:
            return min(2, len(self.returns.series))
        starts = starts[np.argsort(self._available[starts], kind="stable")]
        if self._available[starts[-1]] > 2 * wanted or self._distinct(starts[-1]) >= wanted:
            return wanted
        return max(2, self._distinct(starts[len(starts) // 2]))

    def _distinct(self, start: int) -> int:
        size = len(self._windows.assets_at(start))
        if not 1 < size <= _MOST_COUNTED:
            return size
        out, seeds = np.empty((1, size, size)), np.zeros(1, np.uint64)
        return int(self._correlate(np.array([start]), seeds, out, 1)[0])

    def _correlate(self, starts: Array, seeds: Array, out: Array, workers: int | None) -> Array:
        series, usable = self.returns.series, self._windows
        return correlate_draws(
            series, self.window, usable, starts, seeds, SAME_SERIES, out, workers
        )

    def _candidates(self) -> Array:
        starts = np.flatnonzero(self._available >= self.assets)
        if not starts.size:
            raise TooFewAssetsError(
                f"{self.assets} assets were asked for, but the best window of "
                f"{periods(self.window, self.returns.dates)} has only "
                f"{self._distinct(int(self._available.argmax()))} usable ones among the "
                f"{len(self.returns.series)} given (no long gap, not constant, at most "
                f"{_MAX_STALE_SHARE:.0%} zero returns, no duplicate series); lower `assets` or "
                "`window`"
            )
        return starts

    def draw(self, count: int, rng: Seed, workers: int | None = None) -> Array:
        count, assets, dtype = whole_number("count", count, 0), self.assets, self.returns.dtype
        check_matrices(count, assets, dtype.itemsize, "lower `count` or `assets`")
        generator = np.random.default_rng(rng)

        def attempt(size: int) -> tuple[Array, Array]:
            starts = generator.choice(self._candidates(), size)
            seeds = generator.integers(2**64, size=size, dtype=np.uint64)
            drawn = np.empty((size, assets, assets), dtype)
            found = self._correlate(starts, seeds, drawn, workers)
            # Duplicates show only once a window is drawn; one that they leave short is not drawn
            # again.
            short = found < assets
            self._available[starts[short]] = found[short]
            return drawn, short

        out, short = attempt(count)
        pending = np.flatnonzero(short)
        while pending.size:
            out[pending], short = attempt(pending.size)
            pending = pending[short]
        return out

    def alternate_blocks(self, block: int) -> list[Sampler]:
        """One that draws within the even blocks of so many days, and one within the odd."""
        starts = np.arange(len(self._available))
        inside = starts % block + self.window <= block
        sides = [copy.copy(self), copy.copy(self)]
        for parity, side in enumerate(sides):
            side._available = self._available * (inside & (starts // block % 2 == parity))
        return sides

    def separate_windows(self) -> int:
        """How many windows with enough usable assets fit into the history without overlapping."""
        starts, count, at = self._candidates(), 0, 0
        while at < len(starts):
            count, at = count + 1, int(np.searchsorted(starts, starts[at] + self.window))
        return count

    def notes(self) -> list[str]:
        """What the matrices leave out, and why."""
        returns, starts, notes = self.returns, self._candidates(), list(self._notes)
        stale, pegged = (self._windows.having(verdict)[:, 0] for verdict in (STALE, PEGGED))
        never = np.setdiff1d(np.arange(len(returns.series)), self._windows.stretches[:, 0])
        pairs = duplicate_pairs(returns.series, self._windows, self.window)
        kinds = {
            "stale": returns.names_of(np.setdiff1d(stale, pegged)),
            "pegged": returns.names_of(np.unique(pegged)),
            "duplicates": [" of ".join(returns.names_of(np.array(pair[::-1]))) for pair in pairs],
            "always incomplete": returns.names_of(never),
        }
        if found := [f"{kind} ({examples(names)})" for kind, names in kinds.items() if names]:
            notes.append(f"Left out of the windows where they are {'; '.join(found)}.")

        if len(starts) < len(self._available) and (uncovered := self._uncovered(starts)):
            notes.append(f"No window with {self.assets} usable assets covers {uncovered}.")
        if (separate := self.separate_windows()) < _FEW_WINDOWS:
            notes.append(
                f"The history is short: it holds {counted(separate, 'separate window')} of "
                f"{periods(self.window, returns.dates)}, so the matrices will be much alike."
            )
        return notes

    def _uncovered(self, starts: Array) -> str:
        """The years, if the rows have dates, or else the rows."""
        changes = np.zeros(self.days + 1, np.int64)
        changes[starts] += 1
        changes[starts + self.window] -= 1
        covered = changes.cumsum()[:-1] > 0
        years = getattr(self.returns.dates, "year", None)
        units = np.arange(self.days) if years is None else np.asarray(years)
        left = np.setdiff1d(units[~covered], units[covered])
        if not left.size:
            return ""
        runs = np.split(left, np.flatnonzero(np.diff(left) > 1) + 1)
        spans = [f"{run[0]} to {run[-1]}" if len(run) > 1 else str(run[0]) for run in runs]
        return f"rows {examples(spans)}" if years is None else examples(spans)
