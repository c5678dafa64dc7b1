"""The mark on a table that says whether it holds log returns."""

import zlib

import numpy as np
import pandas as pd


def mark_kind(returns: pd.DataFrame, log: bool) -> None:
    returns.attrs |= {"log": log, "checksum": _checksum(returns)}


def known_kind(table: pd.DataFrame) -> bool | None:
    """pandas passes the mark on through any arithmetic, so ours holds only for the same numbers."""
    log = table.attrs.get("log")
    if not isinstance(log, bool):
        return None
    return (
        log
        if "checksum" not in table.attrs or table.attrs["checksum"] == _checksum(table)
        else None
    )


def _checksum(table: pd.DataFrame) -> int:
    """Of a hundred rows or so, which any conversion changes."""
    rows = table.iloc[:: len(table) // 100 + 1].select_dtypes("number").to_numpy(np.float64)
    return zlib.crc32(np.nan_to_num(rows).tobytes())
