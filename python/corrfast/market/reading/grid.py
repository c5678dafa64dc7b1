"""A text file or a worksheet as rows and columns of text."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import zip_longest

import numpy as np
import pyarrow as pa

from corrfast.engine.arguments import Array
from corrfast.market.reading.cells import PADDING, TEXT, Labels


@dataclass
class Grid:
    """A cell is null where it is empty. Row i is line i + 1 of the file."""

    cells: pa.Array  # column after column
    height: int
    width: int
    point_is_decimal: bool  # whether 1.234 can only be a fraction
    ragged: dict[int, int] = field(default_factory=dict)  # row -> its own number of cells
    serial_shift: int = 0  # days to add to a serial number for it to count from 1900

    @staticmethod
    def of_rows(rows: list[list[str]], point_is_decimal: bool) -> Grid:
        cells = pa.array([cell or None for column in zip_longest(*rows) for cell in column], TEXT)
        return Grid(cells, len(rows), len(cells) // len(rows), point_is_decimal)

    def take(self, rows: Array | range, columns: Sequence[int]) -> pa.Array:
        """Column after column. The rows ascend."""
        starts = np.multiply(columns, self.height)
        if rows[-1] - rows[0] == len(rows) - 1 > 100:
            return pa.concat_arrays([self.cells.slice(at, len(rows)) for at in starts + rows[0]])
        return self.cells.take((starts[:, None] + rows).ravel())

    def texts(self, rows: Array | range, columns: Sequence[int]) -> list[str]:
        return [(cell or "").strip(PADDING) for cell in self.take(rows, columns).to_pylist()]

    def column(self, index: int) -> Labels:
        return Labels.of(self.cells.slice(index * self.height, self.height))

    def row(self, index: int) -> list[str]:
        return self.texts(range(index, index + 1), range(self.width))
