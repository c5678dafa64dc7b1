"""A text file or a worksheet as rows and columns of text."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np
import pyarrow as pa

from corrfast.engine.arguments import Array
from corrfast.market.reading.cells import PADDING, Labels


@dataclass
class Grid:
    """A cell is null where it is empty. Row i is line i + 1 of the file."""

    cells: pa.Array  # column after column
    order: Array  # where each row is stored within a column
    regular: int  # how many rows are stored in their own order, before the others
    width: int
    point_is_decimal: bool  # whether 1.234 can only be a fraction
    ragged: dict[int, int] = field(default_factory=dict)  # row -> its own number of cells

    @property
    def height(self) -> int:
        return len(self.order)

    def take(self, rows: Array | range, columns: Sequence[int]) -> pa.Array:
        """Column after column. The rows ascend."""
        starts, first, last = (
            np.multiply(columns, self.height),
            self.order[rows[0]],
            self.order[rows[-1]],
        )
        is_run = last - first == rows[-1] - rows[0] == len(rows) - 1 and last < self.regular
        if is_run and len(rows) > 100:
            parts = [self.cells.slice(start, len(rows)) for start in (starts + first).tolist()]
            return pa.concat_arrays(parts) if len(parts) > 1 else parts[0]
        return self.cells.take((starts[:, None] + self.order[rows]).ravel())

    def texts(self, rows: Array | range, columns: Sequence[int]) -> list[str]:
        return [(cell or "").strip(PADDING) for cell in self.take(rows, columns).to_pylist()]

    def column(self, index: int) -> Labels:
        stored = Labels.of(self.cells.slice(index * self.height, self.height))
        return (
            Labels(stored.codes[self.order], stored.texts) if self.regular < self.height else stored
        )

    def row(self, index: int) -> list[str]:
        return self.texts(range(index, index + 1), range(self.width))
