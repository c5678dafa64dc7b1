"""Files of matrices, CSV and Excel included. pandas is imported only for those two."""

from pathlib import Path
from typing import Any

from corrfast.storage.sources import TableReader


def _read_table(path: Path, sheet: str | None) -> Any:
    from corrfast.market.read_matrix import read_matrix

    matrix = read_matrix(path, sheet=sheet)
    return matrix if isinstance(matrix.columns[0], str) else matrix.to_numpy()


def _holds_matrix(path: Path) -> bool:
    from corrfast.market.holds_prices import holds_matrix

    return holds_matrix(path)


MATRIX_TABLES = TableReader(_read_table, _holds_matrix)
